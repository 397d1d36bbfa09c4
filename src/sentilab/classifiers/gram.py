"""The SVM's kernels, and their matrix on the training rows."""

from dataclasses import dataclass

import numpy as np

from sentilab.classifiers.distances import Points, map_distances
from sentilab.classifiers.exponential import exp
from sentilab.kernels import Array, kernel

CACHE_CELLS = 2**28  # in single precision, as in LIBSVM


@dataclass(frozen=True)
class Radial:
    gamma: float

    def matrix(self, rows: Points) -> Array:
        return map_distances(lambda block, _: exp(block), rows, rows, -self.gamma)

    def sums(
        self, rows: Points, weights: Array, queries: Points, keep: Array | None = None
    ) -> Array:
        """Σ weightᵢ K(rowᵢ, query), for each query. `keep` is filled with K for the first rows."""

        def weighted(block: Array, span: slice) -> Array:
            values = exp(block)
            if keep is not None:
                keep[:, span] = values[:, : len(keep)].T
            return values @ weights

        return map_distances(weighted, rows, queries, -self.gamma)


@dataclass(frozen=True)
class Linear:
    def matrix(self, rows: Points) -> Array:
        """-|a - b|² / 2, which gives the same steps as a·b because the β sum to zero."""
        return map_distances(lambda block, _: block, rows, rows, -0.5)

    def sums(self, rows: Points, weights: Array, queries: Points) -> Array:
        return queries.common @ (weights @ rows.common) + queries.rare @ (weights @ rows.rare)


@dataclass
class Gram:
    """The kernel matrix K of the training rows, which is never held whole."""

    function: Radial | Linear
    points: Points

    def among(self, rows: Array) -> Array:
        """K between each pair of these rows."""
        return self.function.matrix(self.points[rows])

    def sums(self, rows: Array, weights: Array, needed_again: Array) -> Array:
        """These rows of K, weighted and added."""
        return self.function.sums(self.points[rows], weights, self.points)


class CachedGram(Gram):
    """Rows of a radial kernel that will be needed again are kept, while there is room."""

    function: Radial

    def __init__(self, function: Radial, points: Points) -> None:
        super().__init__(function, points)
        count = len(points)
        self.cache = np.empty((min(count, CACHE_CELLS // count), count), np.float32)
        self.slots, self.filled = np.full(count, -1), 0

    def sums(self, rows: Array, weights: Array, needed_again: Array) -> Array:
        total, cached = np.zeros(len(self.points)), self.slots[rows] >= 0
        _add_rows(self.cache, self.slots[rows[cached]], weights[cached], total)
        if cached.all():
            return total
        wanted = np.flatnonzero(~cached & needed_again)
        order = np.append(wanted, np.flatnonzero(~cached & ~needed_again))
        keep = self.cache[self.filled : self.filled + len(wanted)]
        self.slots[rows[wanted[: len(keep)]]] = self.filled + np.arange(len(keep))
        self.filled += len(keep)
        new = self.points[rows[order]]
        return total + self.function.sums(new, weights[order], self.points, keep)


@kernel
def _add_rows(matrix: Array, rows: Array, weights: Array, total: Array) -> None:
    for i in range(len(rows)):
        row, weight = matrix[rows[i]], weights[i]
        for column in range(len(total)):
            total[column] += weight * row[column]
