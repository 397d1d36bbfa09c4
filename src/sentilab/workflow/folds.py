"""A stored split's folds, and where each fold's features lie in their folder."""

from pathlib import Path
from typing import TypedDict

from sentilab.experiment.folds import Fold, folds_of
from sentilab.workflow.artifacts import read_rows


class Validation(TypedDict):
    share: float
    seed: int


def read_folds(split: Path, validation: Validation | None = None) -> list[Fold]:
    """The split's folds or, with `validation`, the inner fold of each."""
    rows = read_rows(split)
    folds = folds_of(rows["id"], rows["label"], rows["group"], rows["fold"])
    return [fold.inner(**validation) for fold in folds] if validation else folds


def part_of(features: Path, fold: Fold, part: str) -> Path:
    return features / f"fold{fold.number}-{part}"
