"""A classifier on the n-grams up to some order, or the `top` of those by χ²."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.classifiers.online import OnlineClassifier
from sentilab.features.chi_square import top_columns
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array
from sentilab.pipeline.cells import Cell
from sentilab.pipeline.components import component
from sentilab.pipeline.estimators import run_cell
from sentilab.pipeline.folds import Fold


def run(
    out: Path, classifier: str, order: int | None = None, top: int | None = None, **settings: Any
) -> None:
    cell = Cell(**settings)

    def sides(fold: Fold, held: Array | None) -> tuple[Any, Any]:
        ngrams = Ngrams.load(fold.path(cell.features, "ngrams.npz"))
        rows = BinaryRows.load(fold.path(cell.features, "train"))
        fitted = np.arange(len(fold.train)) if held is None else np.flatnonzero(~held)
        eligible = ngrams.orders <= (order or ngrams.depth)
        columns = top_columns(rows, fold.positive, fitted, top, eligible)
        train = rows.select(fitted, columns)
        if held is None:
            rows = BinaryRows.load(fold.path(cell.features, "test"))
        test = rows.select(
            np.arange(len(fold.test)) if held is None else np.flatnonzero(held), columns
        )
        if issubclass(component(classifier), OnlineClassifier):
            return train, test
        return train.to_scipy(), test.to_scipy()

    run_cell(out, cell, classifier, sides)
