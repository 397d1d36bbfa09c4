"""A fold's frequent n-grams, and where they are in its reviews."""

from typing import NamedTuple

import numpy as np

from sentilab.experiment.folds import Fold
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array


class Mined(NamedTuple):
    """The n-grams in at least `min_df` of the training reviews, whose ids are `ids`."""

    ngrams: Ngrams
    train: BinaryRows
    test: BinaryRows
    ids: Array
    min_df: int

    def within(self, fold: Fold) -> "Mined":
        """What mining would find in an inner fold: an n-gram frequent there is frequent here."""
        if len(fold.train) == len(self.ids):
            return self
        kept, held = (np.searchsorted(self.ids, ids) for ids in (fold.train, fold.test))
        columns = np.flatnonzero(self.train.column_counts(kept) >= self.min_df)
        train, test = (self.train.select(rows, columns) for rows in (kept, held))
        return Mined(self.ngrams.select(columns), train, test, fold.train, self.min_df)
