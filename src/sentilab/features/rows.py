"""Sparse rows of zeros and ones, which need no array of values."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sentilab.kernels import Array, kernel, offsets_of


@dataclass(frozen=True)
class BinaryRows:
    """Row i has ones in the columns `indices[indptr[i]:indptr[i + 1]]`, as in SciPy's CSR."""

    indptr: Array
    indices: Array
    width: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.indptr) - 1, self.width

    def column_counts(self, rows: Array) -> Array:
        """How many of these rows have a one in each column."""
        counts = np.zeros(self.width, np.int32)
        _count(self.indptr, self.indices, rows, counts)
        return counts

    def dot(self, weights: Array) -> Array:
        """The sum of the weights of each row's columns."""
        sums = np.empty(self.shape[0])
        _dot(self.indptr, self.indices, weights, sums)
        return sums

    def select(self, rows: Array | None = None, columns: Array | None = None) -> "BinaryRows":
        """These rows, and these rising columns; None is all."""
        columns = np.arange(self.width) if columns is None else columns
        if rows is None and len(columns) == self.width:
            return self
        rows = np.arange(self.shape[0]) if rows is None else rows
        renumber = np.full(self.width, -1, np.int32)
        renumber[columns] = np.arange(len(columns))
        indptr = offsets_of(np.diff(self.indptr)[rows])
        indices = np.empty(indptr[-1] + 1, np.int32)  # pages that stay unwritten cost no memory
        _select(self.indptr, self.indices, rows, renumber, indptr, indices)
        indices.resize(indptr[-1], refcheck=False)
        return BinaryRows(indptr, indices, len(columns))

    def to_scipy(self, dtype: Any = np.float64) -> Any:
        from scipy.sparse import csr_matrix

        ones = np.ones(len(self.indices), dtype)
        return csr_matrix((ones, self.indices, self.indptr), shape=self.shape)


@kernel
def _count(indptr: Array, indices: Array, rows: Array, counts: Array) -> None:
    for row in rows:
        for column in indices[indptr[row] : indptr[row + 1]]:
            counts[np.uint32(column)] += 1


@kernel
def _dot(indptr: Array, indices: Array, weights: Array, sums: Array) -> None:
    for row in range(len(sums)):
        total = 0.0
        for column in indices[indptr[row] : indptr[row + 1]]:
            total += weights[np.uint32(column)]
        sums[row] = total


@kernel
def _select(
    indptr: Array, indices: Array, rows: Array, renumber: Array, out_indptr: Array, out: Array
) -> None:
    filled = 0
    for number, row in enumerate(rows):
        for column in indices[indptr[row] : indptr[row + 1]]:
            out[filled] = renumber[np.uint32(column)]
            filled += out[filled] >= 0
        out_indptr[number + 1] = filled
