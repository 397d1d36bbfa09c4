"""A classifier on the n-grams up to some order, or the `top` of those by χ²."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.classifiers.online import OnlineClassifier
from sentilab.features.chi_square import top_columns
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.pipeline.cells import Cell
from sentilab.pipeline.components import component
from sentilab.pipeline.estimators import run_cell
from sentilab.pipeline.folds import Fold


def run(
    out: Path, classifier: str, order: int | None = None, top: int | None = None, **settings: Any
) -> None:
    def sides(features: Path, fold: Fold) -> tuple[Any, Any]:
        def load(part: str) -> BinaryRows:
            return BinaryRows.load(fold.path(features, part))

        ngrams = Ngrams.load(fold.path(features, "ngrams.npz"))
        eligible = ngrams.orders <= (order or ngrams.depth)
        everyone = np.arange(len(fold.train))
        columns = top_columns(load("train"), fold.positive, everyone, top, eligible)
        train, test = (load(part).select(columns=columns) for part in ("train", "test"))
        if issubclass(component(classifier), OnlineClassifier):
            return train, test
        return train.to_scipy(), test.to_scipy()

    run_cell(out, Cell(**settings), classifier, sides)
