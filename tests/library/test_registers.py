import numba
import numpy as np
import pytest

from sentilab.compiled.registers import dot, load, packed, prefetch, store, unpacked


@numba.njit
def project(table):
    """Takes from the second row its part along the first."""
    prefetch(table, 1)
    first, second = load(table, 0), load(table, 1)
    store(table, 1, second + -dot(first, second) / dot(first, first) * first)


@pytest.mark.parametrize("size", [1, 16, 100])
def test_arithmetic_agrees_with_numpy_and_keeps_to_its_row(size):
    rows = np.random.default_rng(size).normal(size=(3, size)).astype(np.float32)
    table = packed(rows)
    assert table.ctypes.data % 64 == 0
    project(table)
    rows[1] -= rows[0] @ rows[1] / (rows[0] @ rows[0]) * rows[0]
    np.testing.assert_allclose(unpacked(table, size), rows, atol=1e-5)
    assert not table["numbers"][:, size:].any()
