"""A fold's frequent n-grams, and where they are in its reviews."""

from typing import NamedTuple

import numpy as np

from sentilab.experiment.folds import Fold
from sentilab.features.min_df import CUI_MIN_DF, CUI_ORDER, cui_min_df
from sentilab.features.miner import mine
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array
from sentilab.text.tokens import Tokens


def mine_as_cui(
    tokens: Tokens, order: int = CUI_ORDER, min_df: int | str = CUI_MIN_DF
) -> tuple[Ngrams, BinaryRows, int]:
    """Also gives the `min_df`, which may have been "auto"."""
    fewest = min_df if isinstance(min_df, int) else cui_min_df(len(tokens))
    return *mine(tokens, order, fewest), fewest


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
