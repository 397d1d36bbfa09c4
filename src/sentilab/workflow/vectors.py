"""A fold's training and test rows as matrices, sparse or dense."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, issparse

from sentilab.experiment.folds import Fold
from sentilab.workflow.arrays import load_arrays, save_arrays
from sentilab.workflow.folds import part_of


def save_vectors(features: Path, fold: Fold, train: Any, test: Any) -> None:
    for side, rows in ("train", train), ("test", test):
        if issparse(rows):
            rows = rows.tocsr()
            arrays = {name: getattr(rows, name) for name in ("data", "indices", "indptr", "shape")}
        else:
            arrays = {"dense": np.asarray(rows)}
        save_arrays(part_of(features, fold, side), **arrays)


def load_vectors(features: Path, fold: Fold, side: str) -> Any:
    stored = load_arrays(part_of(features, fold, side))
    if "dense" in stored:
        return stored["dense"]
    return csr_matrix((stored["data"], stored["indices"], stored["indptr"]), stored["shape"])
