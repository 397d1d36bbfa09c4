"""A corpus's split, as whatever is fitted sees it."""

from dataclasses import dataclass

import numpy as np

from sentilab.corpora.splits import can_keep_whole, hold_out
from sentilab.kernels import Array


@dataclass(frozen=True, eq=False)
class Fold:
    """`train` and `test` are review ids, rising. `labels` and `groups` go with `train`.

    The test rows' labels are not here, so nothing that is fitted can see them.
    """

    number: int
    train: Array
    test: Array
    labels: Array
    groups: Array

    def inner(self, share: float, seed: int) -> "Fold":
        """A fold within the training rows, whose test rows are the validation rows."""
        whole = can_keep_whole(self.labels, self.groups)
        groups = self.groups if whole else np.arange(len(self.labels))
        kept = ~hold_out(self.labels, groups, share, seed)
        ids = self.train[kept], self.train[~kept]
        return Fold(self.number, *ids, self.labels[kept], self.groups[kept])

    def labels_of(self, ids: Array) -> Array:
        return self.labels[np.searchsorted(self.train, ids)]


def folds_of(ids: Array, labels: Array, groups: Array, tested_in: Array) -> list[Fold]:
    """Each review is tested in one fold at most, and trains in all others."""

    def fold(number: int) -> Fold:
        train = tested_in != number
        return Fold(number, ids[train], ids[~train], labels[train].astype(int), groups[train])

    return [fold(number) for number in range(tested_in.max() + 1)]
