"""A classifier on TF-IDF or Doc2Vec vectors."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import load_npz

from sentilab.pipeline.cells import Cell
from sentilab.pipeline.estimators import run_cell
from sentilab.pipeline.folds import Fold


def run(out: Path, classifier: str, **settings: Any) -> None:
    run_cell(out, Cell(**settings), classifier, _sides)


def _sides(features: Path, fold: Fold) -> tuple[Any, Any]:
    load, suffix = (np.load, "npy") if any(features.glob("*.npy")) else (load_npz, "npz")
    train, test = (load(fold.path(features, f"{part}.{suffix}")) for part in ("train", "test"))
    return train, test
