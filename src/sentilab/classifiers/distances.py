"""Squared Euclidean distances between many rows, a block at a time, for the SVM and KNN.

|q - x|² is |q|² + |x|² - 2 q·x. Columns that many rows use go through one dense matrix product. The
others go through an inverted index, which meets only the pairs of rows that share a word.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.extmath import row_norms
from sklearn.utils.validation import validate_data
from threadpoolctl import ThreadpoolController

from sentilab.errors import SentilabError
from sentilab.kernels import Array, in_threads, kernel

Matrix = Any  # float64, as a NumPy array or as CSR without repeated entries

COMMON = 0.3  # the share of rows above which a column is cheaper to multiply as dense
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


class Distances:
    """`scale` times the squared distance from any query to each of `rows`."""

    def __init__(self, rows: Matrix, scale: float = 1.0) -> None:
        count, width = rows.shape
        self._common = np.ones(width, bool)
        if sparse.issparse(rows):
            self._common = np.bincount(rows.indices, minlength=width) > COMMON * count
        # Distances are the same from any origin, and one amid the rows loses the fewest digits.
        self._origin = _dense(rows[:, self._common]).mean(axis=0)
        dense, rare, norms = self._split(rows)
        # Two more columns make the product add |q|² and |x|² as well.
        self._dense = scale * np.column_stack([-2 * dense, np.ones(count), norms])
        self._index = _arrays(-2 * scale * rare.tocsc())

    def map(self, function: Callable[[Array, Array], Array], queries: Matrix) -> Array:
        """Join the results of `function(distances, norms)` on consecutive blocks of queries.

        `distances` has a row for each query, and may be overwritten. Its rounding error is in
        proportion to `norms`, the queries' squared distances from the origin in use.
        """
        dense, rare, norms = self._split(queries)
        dense = np.column_stack([dense, norms, np.ones(len(norms))])
        bounds, columns, values = _arrays(rare)
        size = max(BLOCK_ROWS, BLOCK_CELLS // len(self._dense))

        def block(start: int) -> Array:
            distances = dense[start : start + size] @ self._dense.T
            if len(values):
                _add_products(bounds[start:], columns, values, *self._index, distances)
            return function(distances, norms[start : start + size])

        with serial_blas():
            return np.concatenate(in_threads(block, range(0, len(norms), size)))

    def _split(self, rows: Matrix) -> tuple[Array, Matrix, Array]:
        """The common columns, the rare ones, and the squared lengths of the two together."""
        dense = _dense(rows[:, self._common]) - self._origin
        rare = sparse.csr_array(rows[:, ~self._common])
        return dense, rare, row_norms(dense, squared=True) + row_norms(rare, squared=True)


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
