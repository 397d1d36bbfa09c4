"""Squared Euclidean distances between many rows, a block at a time, for the SVM and KNN.

|q - x|² is |q|² + |x|² - 2 q·x. Columns that many rows use go through one dense matrix product. The
others go through an inverted index, which meets only the pairs of rows that share a word.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.extmath import row_norms
from sklearn.utils.validation import validate_data
from threadpoolctl import ThreadpoolController

from sentilab.errors import SentilabError
from sentilab.kernels import Array, kernel
from sentilab.threads import in_threads

Matrix = Any  # float64, as a NumPy array or as CSR without repeated entries

COMMON = 0.2  # the share of rows above which a column is cheaper to multiply as dense
BLOCK_CELLS = 2**17  # so that a block stays in the processor's cache
BLOCK_ROWS = 64  # at least, or the dense product is slow
LARGEST = 1e100  # sums of squares must stay finite


def as_matrix(estimator: BaseEstimator, X: Any, reset: bool) -> Matrix:
    """Check an estimator's input. `reset` is true in `fit`, which records the number of columns."""
    X = validate_data(estimator, X, reset=reset, accept_sparse="csr", dtype=np.float64, order="C")
    if sparse.issparse(X):
        X = sparse.csr_array(X, copy=True)
        X.sum_duplicates()
    if max(X.max(), -X.min()) > LARGEST:
        raise SentilabError(f"Some features are beyond ±{LARGEST:g}. Scale them first.")
    return X


def serial_blas() -> Any:
    """A context in which BLAS uses one thread, since its rounding varies with their number."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


@dataclass(frozen=True)
class Points:
    """Rows in two parts: their common columns followed by |x|² and 1, and their rare columns."""

    padded: Array
    rare: sparse.csr_array

    def __len__(self) -> int:
        return len(self.padded)

    def __getitem__(self, rows: Array) -> "Points":
        return Points(self.padded[rows], self.rare[rows])

    @property
    def common(self) -> Array:
        return self.padded[:, :-2]

    @property
    def norms(self) -> Array:
        return self.padded[:, -2]


class Frame:
    """A frame of reference: the training rows' common columns, and an origin amid those rows.

    Distances are the same from any origin, and a near one loses the fewest digits.
    """

    def __init__(self, X: Matrix) -> None:
        count, width = X.shape
        self.common = np.ones(width, bool)
        if sparse.issparse(X):
            self.common = np.bincount(X.indices, minlength=width) > COMMON * count
        self.origin = _dense(X[:, self.common]).mean(axis=0)

    def points(self, X: Matrix) -> Points:
        common = _dense(X[:, self.common]) - self.origin
        rare = sparse.csr_array(X[:, ~self.common])
        norms = row_norms(common, squared=True) + row_norms(rare, squared=True)
        padded = np.column_stack([common, norms, np.ones(len(norms))])
        return Points(np.ascontiguousarray(padded), rare)


def map_distances(
    function: Callable[[Array, slice], Array], rows: Points, queries: Points, scale: float = 1.0
) -> Array:
    """Join the results of `function(distances, span)` on consecutive spans of the queries.

    `distances` holds `scale` times the squared distance from each query to each of `rows`, and may
    be overwritten. Its rounding error grows with the queries' squared lengths.
    """
    # Against a padded query, the last two rows add |q|² and |x|².
    factors = scale * np.vstack([-2 * rows.common.T, np.ones(len(rows)), rows.norms])
    index = _arrays(-2 * scale * rows.rare.tocsc())
    bounds, columns, values = _arrays(queries.rare)
    size = max(BLOCK_ROWS, BLOCK_CELLS // max(len(rows), 1))

    def block(start: int) -> Array:
        span = slice(start, start + size)
        distances = queries.padded[span] @ factors
        if len(values):
            _add_products(bounds[start:], columns, values, *index, distances)
        return function(distances, span)

    with serial_blas():
        return np.concatenate(in_threads(block, range(0, len(queries), size)))


def _dense(rows: Matrix) -> Array:
    return rows.toarray() if sparse.issparse(rows) else rows


def _arrays(matrix: Matrix) -> tuple[Array, Array, Array]:
    """Unsigned, which spares the kernel a test for negative indices at every step."""
    return matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), matrix.data


@kernel
def _add_products(
    bounds: Array,
    columns: Array,
    values: Array,
    index_bounds: Array,
    index_rows: Array,
    index_values: Array,
    out: Array,
) -> None:
    for query in range(len(out)):
        sums = out[query]
        for entry in range(bounds[query], bounds[query + 1]):
            column, value = columns[entry], values[entry]
            for other in range(index_bounds[column], index_bounds[column + 1]):
                sums[index_rows[other]] += value * index_values[other]
