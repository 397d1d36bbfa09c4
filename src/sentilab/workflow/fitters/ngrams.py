"""A classifier on the n-grams up to some order, or on the `top` of those by χ²."""

from functools import lru_cache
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
    @lru_cache(maxsize=1)  # each setting that is tried on a fold has the same rows
    def selected(fold: Fold) -> tuple[Any, Any, int]:
        ngrams, train, test, *_ = load_mined(features, fold).within(fold)
        columns = cui_columns(ngrams, train, fold.labels, order, top)
        candidates = int((ngrams.orders <= (order or ngrams.depth)).sum())
        return train.select(columns=columns), test.select(columns=columns), candidates

    def fit(fold: Fold, options: Options) -> Fitted:
        train, test, candidates = selected(fold)
        if not issubclass(component(classifier), OnlineClassifier):
            train, test = train.to_scipy(), test.to_scipy()
        fitted = fit_estimator(classifier, options, seed, train, fold.labels, test)
        return fitted._replace(candidates=candidates)

    return fit
