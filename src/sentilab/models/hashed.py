"""The default classifier: NBSVM on hashed n-grams."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from sentilab.classifiers import ordinal
from sentilab.classifiers.calibration import Belief
from sentilab.classifiers.nbsvm import NbsvmOptions
from sentilab.features.hashing import BUCKETS, NO_COLUMN, HashedNgrams, all_rows, sample_of
from sentilab.features.min_df import nbsvm_min_df
from sentilab.kernels import Array, kernel
from sentilab.models.scoring import Evidence, Members, Scores, require, share_known
from sentilab.models.texts import Piece
from sentilab.text.contractions import spell_out
from sentilab.text.tokenizer import tokenize_batches
from sentilab.text.tokens import HashedTokens

OPTIONS = NbsvmOptions(tol=0.04)  # further passes gain no accuracy
MOST_FOR_TRIGRAMS = 16_000_000  # tokens: beyond, trigrams cost half as much again and add little
LONGEST_NGRAM = 32


@dataclass(frozen=True)
class HashedScorer:
    KIND: ClassVar[str] = "hashed"

    ngrams: HashedNgrams
    thresholds: ordinal.Thresholds

    @property
    def size(self) -> int:
        return len(self.ngrams)

    def scores(self, piece: Piece) -> Scores:
        signals, known = self.thresholds.signals(self.ngrams.rows(piece.hashed))
        return Scores(signals, share_known(known, piece.hashed.lengths, self.ngrams.order))

    def evidence(self, piece: Piece, slopes: Array) -> Evidence:
        shares = self.thresholds.shares(self.ngrams.rows(piece.hashed), slopes)
        columns = self.ngrams.columns(piece.hashed)
        weights = np.full(columns.shape, np.nan)
        _weigh(columns, piece.hashed.offsets, self.thresholds.weights, shares, weights)
        return Evidence(spell_out(tokenize_batches([piece.utf8])), weights)

    def to_members(self) -> Members:
        about = {"order": self.ngrams.order, "halfway": self.thresholds.halfway.tolist()}
        return about, {"buckets": self.ngrams.buckets, "weights": self.thresholds.weights}

    @classmethod
    def from_members(cls, about: dict[str, Any], arrays: dict[str, Array]) -> Self:
        ngrams, halfway = checked_ngrams(about, arrays), np.array(about["halfway"], float)
        weights = arrays["weights"]
        require(weights.shape == (len(ngrams), len(halfway), 2) and weights.dtype == np.float32)
        require(halfway.ndim == 1 and (halfway > 0).all() and np.isfinite(halfway).all())
        return cls(ngrams, ordinal.Thresholds(weights, halfway))


def checked_ngrams(about: dict[str, Any], arrays: dict[str, Array]) -> HashedNgrams:
    buckets, order = arrays["buckets"], about["order"]
    require(buckets.dtype == np.uint32 and buckets.ndim == 1 and type(order) is int)
    require((buckets[1:] > buckets[:-1]).all() and (buckets[-1:] < BUCKETS).all())
    require(1 <= order <= LONGEST_NGRAM)
    return HashedNgrams(buckets, order)


def frequent_ngrams(pieces: list[HashedTokens], order: int) -> tuple[HashedNgrams, Array]:
    """The columns of a corpus, and in how many reviews each must be to get a weight.

    A phrase or number must be in two. From one review alone, it could be guessed from the model.
    """
    sample = sample_of(pieces)
    least = nbsvm_min_df(sum(len(piece.hashes) for piece in sample))
    ngrams = HashedNgrams.repeated(sample, order, lone_words=least == 1)
    min_df = np.full(len(ngrams), max(least, 2), np.int32)
    min_df[: ngrams.word_columns] = least
    return ngrams, min_df


class HashedLearner:
    def __init__(self, pieces: list[HashedTokens], labels: Array, classes: int) -> None:
        """Takes the pieces out of the list, to free their memory."""
        self.labels, self.classes = labels, classes
        self.lengths = np.concatenate([piece.lengths for piece in pieces])
        order = OPTIONS.order if self.lengths.sum() <= MOST_FOR_TRIGRAMS else 2
        self.ngrams, self.min_df = frequent_ngrams(pieces, order)
        self.rows = all_rows(self.ngrams, pieces)

    def fit(self, train: Array, test: Array) -> tuple[HashedScorer | None, Scores]:
        fitted = ordinal.Thresholds.fit(
            self.rows, self.labels, self.classes, train, self.min_df, OPTIONS
        )
        signals, known = fitted.signals(self.rows, test)
        scores = Scores(signals, share_known(known, self.lengths[test], self.ngrams.order))
        if len(test):
            return None, scores
        kept = np.flatnonzero(fitted.weights[:, 0, 1] != 0)
        ngrams = HashedNgrams(self.ngrams.buckets[kept], self.ngrams.order)
        thresholds = ordinal.Thresholds(fitted.weights.take(kept, axis=0), fitted.halfway)
        return HashedScorer(ngrams, thresholds), scores

    def belief(self, signals: Array) -> Belief:
        return ordinal.belief(self.classes)


@kernel
def _weigh(columns: Array, offsets: Array, weights: Array, shares: Array, out: Array) -> None:
    """For each known n-gram of each text, its weights times the text's shares."""
    for n in range(len(columns)):
        for text in range(len(shares)):
            for end in range(offsets[text], offsets[text + 1]):
                column, total = columns[n, end], 0.0
                if column != NO_COLUMN:
                    for threshold in range(weights.shape[1]):
                        total += weights[column, threshold, 0] * shares[text, threshold, 0]
                        total += weights[column, threshold, 1] * shares[text, threshold, 1]
                    out[n, end] = total
