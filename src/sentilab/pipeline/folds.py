"""A corpus's split, as the jobs after it see it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import numpy as np

from sentilab.corpora.splits import can_keep_whole, hold_out
from sentilab.kernels import Array
from sentilab.pipeline.artifacts import read_rows


class Validation(TypedDict):
    share: float
    seed: int


@dataclass(frozen=True)
class Fold:
    """`train` and `test` are review ids, rising. `positive` and `groups` go with `train`.

    The test rows' labels are not here, so nothing that is fitted can see them.
    """

    number: int
    train: Array
    test: Array
    positive: Array
    groups: Array

    def inner(self, share: float, seed: int) -> "Fold":
        """A fold within the training rows, whose test rows are the validation rows."""
        labels = self.positive.astype(int)
        groups = self.groups if can_keep_whole(labels, self.groups) else np.arange(len(labels))
        kept = ~hold_out(labels, groups, share, seed)
        ids = self.train[kept], self.train[~kept]
        return Fold(self.number, *ids, self.positive[kept], self.groups[kept])

    def labels_of(self, ids: Array) -> Array:
        return self.positive[np.searchsorted(self.train, ids)]

    def path(self, folder: Path, part: str) -> Path:
        return folder / f"fold{self.number}-{part}"


def read_folds(split: Path, validation: Validation | None = None) -> list[Fold]:
    """The split's folds or, with `validation`, the inner fold of each."""
    rows = read_rows(split / "split.parquet")

    def fold(number: int) -> Fold:
        train = rows["fold"] != number
        ids = rows["id"][train], rows["id"][~train]
        whole = Fold(number, *ids, rows["label"][train] == 1, rows["group"][train])
        return whole.inner(**validation) if validation else whole

    return [fold(number) for number in range(rows["fold"].max() + 1)]
