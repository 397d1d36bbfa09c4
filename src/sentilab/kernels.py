"""How hot loops are compiled and spread over cores.

Numba's cache misses an edit to a helper in another file, so a kernel calls only kernels of its own
module.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

Array = np.ndarray[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")


class _QuickCache(FunctionCache):
    """Numba imports its whole compiler before it looks in the cache, which takes a fifth of a
    second. Cached code needs only the run-time library; a miss still loads the rest."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        return self._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full disk costs only another compilation
            super().save_overload(sig, data)


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and release the GIL."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # neither the package nor the user's cache folder is writable
        compiled._cache = _QuickCache(function)
    return compiled


def thread_count() -> int:
    """The cores this process may use; `NUMBA_NUM_THREADS` lowers it."""
    return int(os.environ.get("NUMBA_NUM_THREADS") or vars(numba.config)["NUMBA_NUM_THREADS"])


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map`, in threads. Results come in order, so they do not depend on the number of cores."""
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(function, items))


def ahead(items: Iterable[Item]) -> Iterator[Item]:
    """Makes the next item in a thread, while the caller's kernels work on this one."""
    rest, end = iter(items), object()
    with ThreadPoolExecutor(1) as pool:
        coming: Any = pool.submit(next, rest, end)
        while (item := coming.result()) is not end:
            coming = pool.submit(next, rest, end)
            yield item


def shares(offsets: Array) -> list[tuple[int, int]]:
    """Cut the segments that `offsets` bounds into a range of about equal work for each thread."""
    targets = np.linspace(offsets[0], offsets[-1], thread_count() + 1)[1:-1]
    cuts = np.searchsorted(offsets, targets).tolist()
    return list(pairwise([0, *cuts, len(offsets) - 1]))


def offsets_of(lengths: Any) -> Array:
    """The bounds of consecutive segments with these lengths."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
