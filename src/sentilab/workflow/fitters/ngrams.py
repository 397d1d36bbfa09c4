"""A classifier on the n-grams up to some order, or on the `top` of those by χ²."""

from pathlib import Path
from typing import Any

from sentilab.classifiers.online import OnlineClassifier
from sentilab.experiment.components import component
from sentilab.experiment.estimators import fit_estimator
from sentilab.experiment.fitting import Fit, Fitted, Options
from sentilab.experiment.folds import Fold
from sentilab.features.selection import cui_columns
from sentilab.workflow.mined import load_mined


def fitter(
    features: Path, classifier: str, seed: int, order: int | None = None, top: int | None = None
) -> Fit:
    def fit(fold: Fold, options: Options) -> Fitted:
        ngrams, *sides = load_mined(features, fold)
        columns = cui_columns(ngrams, sides[0], fold.labels, order, top)
        rows: list[Any] = [side.select(columns=columns) for side in sides]
        if not issubclass(component(classifier), OnlineClassifier):
            rows = [side.to_scipy() for side in rows]
        fitted = fit_estimator(classifier, options, seed, rows[0], fold.labels, rows[1])
        return fitted._replace(candidates=int((ngrams.orders <= (order or ngrams.depth)).sum()))

    return fit
