"""A classifier that makes its own features from tokens."""

from pathlib import Path

from sentilab.experiment.estimators import fit_estimator
from sentilab.experiment.fitting import Fit
from sentilab.text.tokens import Tokens


def fitter(features: Path, classifier: str, seed: int) -> Fit:
    corpus = Tokens.load(features)
    return lambda fold, options: fit_estimator(
        classifier, options, seed, corpus[fold.train], fold.labels, corpus[fold.test]
    )
