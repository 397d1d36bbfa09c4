"""Fits any scikit-learn classifier in a cell."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.utils import get_tags

from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.pipeline.cells import Cell, Fitted
from sentilab.pipeline.components import component
from sentilab.pipeline.folds import Fold

LARGEST_DENSE = 125_000_000  # numbers: a gigabyte

# A fold's training and test rows, from a folder of features.
Sides = Callable[[Path, Fold], tuple[Any, Any]]


def run_cell(out: Path, cell: Cell, classifier: str, sides: Sides) -> None:
    kind = component(classifier)
    seeded = (
        {"random_state": cell.seed} if "random_state" in inspect.signature(kind).parameters else {}
    )

    def learn(features: Path, fold: Fold, options: dict[str, Any]) -> Fitted:
        estimator = kind(**seeded | options)
        train, test = (_as_accepted(rows, estimator) for rows in sides(features, fold))
        labels = fold.positive.astype(int)
        if train.shape[1:] == (0,):  # an empty vocabulary leaves only the majority to go by
            return Fitted(lambda: np.full(test.shape[0], labels.mean() - 0.5), 0)
        estimator.fit(train, labels)
        width = train.shape[1] if train.shape[1:] else getattr(estimator, "n_ngrams_", None)
        return Fitted(lambda: _scores(estimator, test, graded=cell.validation is not None), width)

    cell.run(out, learn)


def _as_accepted(rows: Any, estimator: Any) -> Any:
    if not issparse(rows) or not hasattr(estimator, "__sklearn_tags__"):
        return rows
    if get_tags(estimator).input_tags.sparse:
        return rows
    if rows.shape[0] * rows.shape[1] > LARGEST_DENSE:
        raise SentilabError(
            f"{type(estimator).__name__} needs dense rows, and {rows.shape[0]:,} × "
            f"{rows.shape[1]:,} are too many. Give it fewer features, or Doc2Vec's."
        )
    return rows.toarray()


def _scores(estimator: Any, rows: Any, graded: bool) -> Array:
    if graded and hasattr(estimator, "decision_function"):
        return estimator.decision_function(rows)
    if graded and hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(rows)[:, 1] - 0.5
    return estimator.predict(rows) - 0.5
