"""A classifier on each fold's own vectors: TF-IDF, Doc2Vec or a transformer's."""

from pathlib import Path

from sentilab.experiment.estimators import fit_estimator
from sentilab.experiment.fitting import Fit, Fitted, Options
from sentilab.experiment.folds import Fold
from sentilab.workflow.vectors import load_vectors


def fitter(features: Path, classifier: str, seed: int) -> Fit:
    def fit(fold: Fold, options: Options) -> Fitted:
        train, test = (load_vectors(features, fold, side) for side in ("train", "test"))
        return fit_estimator(classifier, options, seed, train, fold.labels, test)

    return fit
