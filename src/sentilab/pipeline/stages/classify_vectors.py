"""A classifier on TF-IDF or Doc2Vec vectors."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import load_npz

from sentilab.kernels import Array
from sentilab.pipeline.cells import Cell
from sentilab.pipeline.estimators import run_cell
from sentilab.pipeline.folds import Fold


def run(out: Path, classifier: str, **settings: Any) -> None:
    cell = Cell(**settings)

    def load(fold: Fold, part: str) -> Any:
        dense = fold.path(cell.features, f"{part}.npy")
        return np.load(dense) if dense.exists() else load_npz(dense.with_suffix(".npz"))

    def sides(fold: Fold, held: Array | None) -> tuple[Any, Any]:
        train = load(fold, "train")
        return (train, load(fold, "test")) if held is None else (train[~held], train[held])

    run_cell(out, cell, classifier, sides)
