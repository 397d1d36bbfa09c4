"""A classifier that makes its own features from tokens."""

from pathlib import Path

from sentilab.experiment.estimators import fit_estimator
from sentilab.experiment.fitting import Fit
from sentilab.workflow.tokens import load_tokens


def fitter(features: Path, classifier: str, seed: int) -> Fit:
    corpus = load_tokens(features)
    return lambda fold, options: fit_estimator(
        classifier, options, seed, corpus[fold.train], fold.labels, corpus[fold.test]
    )
