"""A corpus's split, as the jobs after it see it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sentilab.corpora.splits import can_keep_whole, hold_out
from sentilab.kernels import Array
from sentilab.pipeline.artifacts import read_rows


@dataclass(frozen=True)
class Fold:
    """`train` and `test` are review ids. `positive` and `groups` are those of the training rows.

    The test rows' labels are not here, so nothing that is fitted can see them.
    """

    number: int
    train: Array
    test: Array
    positive: Array
    groups: Array

    def validation(self, share: float, seed: int) -> Array:
        """A mask over the training rows, of whole products where there are enough."""
        labels = self.positive.astype(int)
        groups = self.groups if can_keep_whole(labels, self.groups) else np.arange(len(labels))
        return hold_out(labels, groups, share, seed)

    def sides(self, held: Array | None) -> tuple[Array, Array]:
        """The ids to fit on and to score: the validation rows of a mask, or else the test rows."""
        return (self.train, self.test) if held is None else (self.train[~held], self.train[held])

    def path(self, folder: Path, part: str) -> Path:
        return folder / f"fold{self.number}-{part}"


def read_folds(split: Path) -> list[Fold]:
    rows = read_rows(split / "split.parquet")

    def fold(number: int) -> Fold:
        train = rows["fold"] != number
        ids = rows["id"][train], rows["id"][~train]
        return Fold(number, *ids, rows["label"][train] == 1, rows["group"][train])

    return [fold(number) for number in range(rows["fold"].max() + 1)]
