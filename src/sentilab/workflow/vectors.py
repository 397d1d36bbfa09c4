"""A fold's training and test rows as matrices, sparse or dense."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import issparse, load_npz, save_npz

from sentilab.experiment.folds import Fold
from sentilab.workflow.folds import part_of


def save_vectors(features: Path, fold: Fold, train: Any, test: Any) -> None:
    features.mkdir(exist_ok=True)
    for side, rows in ("train", train), ("test", test):
        if issparse(rows):
            save_npz(part_of(features, fold, f"{side}.npz"), rows.tocsr(), compressed=False)
        else:
            np.save(part_of(features, fold, f"{side}.npy"), np.asarray(rows), allow_pickle=False)


def load_vectors(features: Path, fold: Fold, side: str) -> Any:
    dense = part_of(features, fold, f"{side}.npy")
    return np.load(dense) if dense.exists() else load_npz(dense.with_suffix(".npz"))
