"""How hot loops are compiled and spread over cores.

Numba's cache misses an edit to a helper in another file, so a kernel calls only kernels of its own
module.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

import numba
import numpy as np

Array = np.ndarray[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and release the GIL."""
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def thread_count() -> int:
    """The cores this process may use; `NUMBA_NUM_THREADS` lowers it."""
    return int(os.environ.get("NUMBA_NUM_THREADS", numba.config.NUMBA_DEFAULT_NUM_THREADS))


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map`, in threads. Results come in order, so they do not depend on the number of cores."""
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(function, items))


def shares(offsets: Array) -> list[tuple[int, int]]:
    """Cut the segments that `offsets` bounds into a range of about equal work for each thread."""
    targets = np.linspace(offsets[0], offsets[-1], thread_count() + 1)[1:-1]
    cuts = np.searchsorted(offsets, targets).tolist()
    return list(pairwise([0, *cuts, len(offsets) - 1]))


def offsets_of(lengths: Any) -> Array:
    """The bounds of consecutive segments with these lengths."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
