"""What updates add to a model's log-odds: a logistic regression of its errors on hashed n-grams.

The trained classifier is never touched, so any can be updated, and what was measured of it holds.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from sentilab.classifiers.calibration import positions
from sentilab.classifiers.nbsvm import NbsvmOptions, log_count_ratio
from sentilab.features.hashing import NO_COLUMN, HashedNgrams, all_rows
from sentilab.kernels import Array, kernel
from sentilab.models.hashed import checked_ngrams, frequent_ngrams
from sentilab.models.scoring import Members, require
from sentilab.models.vocabulary import Vocabulary
from sentilab.text.tokens import HashedTokens

ORDER, PASSES = 2, 8
PLAIN, TELLING = 20.0, 30.0  # a new n-gram's prior variance, and what each unit of its r² adds
SETTLED = 2.0  # so many uses halve it
ELSEWHERE = 0.1  # the least share of it that is left in another source
PAIR = 0.25  # a pair's uses, as a share of its rarer word's


@dataclass(frozen=True)
class Correction:
    """Adds Σ weights / √(tokens + 4) to a text's logits, along each of `directions`."""

    ngrams: HashedNgrams
    weights: Array  # directions × n-grams

    def logits(self, tokens: HashedTokens, classes: int) -> Array:
        rows = self.ngrams.rows(tokens)
        sums = np.column_stack([rows.dot(weights) for weights in self.weights])
        return sums * shrink(tokens.lengths)[:, None] @ directions(classes)

    def evidence(self, tokens: HashedTokens) -> Array:
        """What each n-gram adds to the log-odds of the best class against the worst."""
        columns = self.ngrams.columns(tokens)
        weights = np.append(self.weights[0], [np.nan] * -NO_COLUMN)[columns]
        return weights * np.repeat(shrink(tokens.lengths), tokens.lengths)

    def times(self, factor: float) -> "Correction":
        return Correction(self.ngrams, self.weights * np.float32(factor))

    def __add__(self, other: "Correction") -> "Correction":
        buckets = np.union1d(self.ngrams.buckets, other.ngrams.buckets)
        weights = np.zeros((len(self.weights), len(buckets)), np.float32)
        for each in self, other:
            weights[:, np.searchsorted(buckets, each.ngrams.buckets)] += each.weights
        return Correction(HashedNgrams(buckets, self.ngrams.order), weights)

    def to_members(self) -> Members:
        return {"order": self.ngrams.order}, {
            "buckets": self.ngrams.buckets,
            "weights": self.weights,
        }

    @classmethod
    def from_members(cls, about: dict[str, Any], arrays: dict[str, Array]) -> Self:
        ngrams, weights = checked_ngrams(about, arrays), arrays["weights"]
        require(weights.shape[1:] == (len(ngrams),) and weights.dtype == np.float32)
        return cls(ngrams, weights)


def directions(classes: int) -> Array:
    """Towards the better classes and, if there are more than two, towards the middle ones."""
    line = positions(classes)
    return np.array([line, line.var() * 4 - 4 * line**2][: classes - 1])


def shrink(lengths: Array) -> Array:
    return 1 / np.sqrt(lengths + 4.0)


class CorrectionLearner:
    def __init__(
        self,
        pieces: list[HashedTokens],
        labels: Array,
        classes: int,
        known: Vocabulary,
        elsewhere: bool,
    ) -> None:
        """In reviews from `elsewhere`, even a well-known word may mean something new."""
        self.labels, self.directions = labels, directions(classes)
        self.shrink = shrink(np.concatenate([piece.lengths for piece in pieces]))
        self.ngrams, self.min_df = frequent_ngrams(pieces, ORDER)
        self.rows = all_rows(self.ngrams, list(pieces))
        self.novelty = SETTLED / (SETTLED + self._uses(pieces, known))
        self.novelty = np.maximum(self.novelty, ELSEWHERE * elsewhere)

    def _uses(self, pieces: list[HashedTokens], known: Vocabulary) -> Array:
        """About how often the model has met each n-gram."""
        most = np.zeros(len(self.ngrams) + 1, np.float32)  # the last is for NO_COLUMN
        for piece in pieces:
            (words, pairs), uses = self.ngrams.columns(piece), known.uses_of(piece)
            np.maximum.at(most, words, uses)
            np.maximum.at(most, pairs, np.minimum(uses, np.roll(uses, 1)) * PAIR)
        return most[:-1]

    def fit(self, train: Array, logits: Array) -> tuple[Correction, Array]:
        """The most probable correction of these logits, and what it adds to those of every row.

        An n-gram's weight is the freer to move, the newer it is, and the more it goes with a side.
        """
        above = positions(logits.shape[1])[self.labels[train]] > 0
        p, q = self.rows.column_counts(train[above]), self.rows.column_counts(train[~above])
        r = log_count_ratio(p, q, NbsvmOptions.alpha) * (above.any() and not above.all())
        variances = (PLAIN + TELLING * r**2) * self.novelty * (p + q >= self.min_df)
        weights = np.zeros((len(self.directions), len(self.ngrams)), np.float32)
        duals, rng = np.zeros((len(logits), len(weights))), np.random.default_rng(0)
        rows, sizes = self.rows, self.rows.dot(variances) * self.shrink**2
        for _ in range(PASSES):
            order = rng.permutation(train)
            _ascend(
                rows.indptr,
                rows.indices,
                order,
                self.labels,
                logits,
                self.shrink,
                sizes,
                self.directions,
                variances,
                duals,
                np.empty(logits.shape[1]),
                weights,
            )
        added = np.column_stack([rows.dot(each) for each in weights]) * self.shrink[:, None]
        kept = np.flatnonzero(weights.any(axis=0))
        ngrams = HashedNgrams(self.ngrams.buckets[kept], ORDER)
        return Correction(ngrams, weights.take(kept, axis=1)), added @ self.directions


@kernel
def _ascend(
    indptr: Array,
    indices: Array,
    order: Array,
    labels: Array,
    logits: Array,
    shrink: Array,
    sizes: Array,
    directions: Array,
    variances: Array,
    duals: Array,
    now: Array,
    weights: Array,
) -> None:
    """A pass of dual coordinate ascent (Shalev-Shwartz and Zhang, 2013).

    The weights are Σ variance · shrink · dual over the rows that hold an n-gram, and at the optimum
    a row's dual is its residual: where its class lies, less where the model expects it.
    """
    classes = logits.shape[1]
    for row in order:
        ngrams = indices[indptr[row] : indptr[row + 1]]
        for k in range(classes):
            now[k] = logits[row, k]
        for d in range(len(directions)):
            total = 0.0
            for ngram in ngrams:
                total += weights[d, np.uint32(ngram)]
            for k in range(classes):
                now[k] += total * shrink[row] * directions[d, k]
        highest = -np.inf
        for k in range(classes):
            highest = max(highest, now[k])
        for d in range(len(directions)):
            mass = mean = square = 0.0
            for k in range(classes):
                power = np.exp(now[k] - highest)
                mass += power
                mean += power * directions[d, k]
                square += power * directions[d, k] ** 2
            mean /= mass
            residual = directions[d, labels[row]] - mean
            # The curvature here, or more if the step may carry the row to where it is steeper.
            curvature = max(square / mass - mean**2, min(abs(residual - duals[row, d]), 1.0) / 4)
            change = (residual - duals[row, d]) / (1 + curvature * sizes[row])
            duals[row, d] += change
            for ngram in ngrams:
                weights[d, np.uint32(ngram)] += change * shrink[row] * variances[np.uint32(ngram)]
