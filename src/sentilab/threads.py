"""How work is spread over cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def allowed_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def thread_count() -> int:
    """The cores this process may use; `NUMBA_NUM_THREADS` lowers it."""
    return int(os.environ.get("NUMBA_NUM_THREADS") or allowed_cores())


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map`, in threads. Results come in order, so they do not depend on the number of cores."""
    items = list(items)
    if (threads := min(thread_count(), len(items))) <= 1:
        return list(map(function, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


def streamed(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`in_threads` for items that need not all be in memory at once."""
    first, threads = list(islice(rest := iter(items), 2)), thread_count()
    if len(first) < 2:  # a thread takes longer to start than a small item does
        yield from map(function, first)
        return
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Result]] = deque()
        for item in chain(first, rest):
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
