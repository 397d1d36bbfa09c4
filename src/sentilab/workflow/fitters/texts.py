"""A classifier that takes lists of raw texts."""

from pathlib import Path

from sentilab.experiment.estimators import fit_estimator
from sentilab.experiment.fitting import Fit, Fitted, Options
from sentilab.experiment.folds import Fold
from sentilab.workflow.artifacts import all_texts


def fitter(features: Path, classifier: str, seed: int) -> Fit:
    texts = all_texts(features)

    def fit(fold: Fold, options: Options) -> Fitted:
        train, test = (texts.take(ids).to_pylist() for ids in (fold.train, fold.test))
        return fit_estimator(classifier, options, seed, train, fold.labels, test)

    return fit
