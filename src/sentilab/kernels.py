"""How hot loops are compiled and spread over cores.

A kernel that takes numbers and contiguous arrays, allocates nothing, raises nothing and returns at
most a number runs without Numba once it is compiled. Any other makes its process start Numba.

The cache misses an edit to a helper in another file, so a kernel calls only kernels of its own
module.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar, overload

import numpy as np

from sentilab.compiled.kernel import Kernel

Array: TypeAlias = np.ndarray[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, fastmath: bool | set[str]) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, fastmath: bool | set[str] = False) -> Any:
    """Compile on first use, keep the machine code on disk, and release the GIL."""
    if function is None:
        return partial(Kernel, fastmath=fastmath)
    return Kernel(function, fastmath)


def thread_count() -> int:
    """The cores this process may use; `NUMBA_NUM_THREADS` lowers it."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(os.environ.get("NUMBA_NUM_THREADS") or cores or 1)


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map`, in threads. Results come in order, so they do not depend on the number of cores."""
    items = list(items)
    if (threads := min(thread_count(), len(items))) <= 1:
        return list(map(function, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


def streamed(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`in_threads` for items that need not all be in memory at once."""
    threads = thread_count()
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(pool.submit(function, item))
            while running and (len(running) > 2 * threads or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def meanwhile(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    """Starts a short piece of work in a thread of its own."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(function, *arguments)
    pool.shutdown(wait=False)
    return future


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
