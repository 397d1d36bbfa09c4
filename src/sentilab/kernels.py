"""How hot loops are compiled and spread over cores.

Numba's cache misses an edit to a helper in another file, so a kernel calls only kernels of its own
module.
"""

import inspect
import logging
import os
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, overload

import numba
import numpy as np
from numba.core import event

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
        return partial(_compiled, fastmath=fastmath)
    return _compiled(function, fastmath)


def _compiled(function: Any, fastmath: bool | set[str]) -> Any:
    # Numba names its files after the function, and writes their index before their content. Were
    # two versions to share a name, a write cut short would pass the old code off as the new.
    function.__qualname__ += f"_{_version(inspect.getfile(function))}"
    compiled: Any = numba.njit(nogil=True, error_model="numpy", fastmath=fastmath)(function)
    with suppress(RuntimeError):  # neither the package nor the user's cache folder is writable
        if quick := _quick_cache():
            compiled._cache = quick(function)
        else:
            compiled.enable_caching()
    return compiled


@cache
def _version(source: str) -> str:
    return f"{zlib.crc32(Path(source).read_bytes() + numba.__version__.encode()):08x}"


@cache
def _quick_cache() -> type | None:
    """A cache that starts sooner than Numba's own and survives a full disk.

    Numba imports its whole compiler before it looks in the cache, though cached code needs only the
    run-time library. Sparing that takes private names, so a Numba without them gets None.
    """
    try:
        from numba.core.caching import FunctionCache
        from numba.core.runtime import rtsys

        start_runtime, load = rtsys.initialize, FunctionCache._load_overload
    except (ImportError, AttributeError):
        return None

    class QuickCache(FunctionCache):
        def load_overload(self, sig: Any, target_context: Any) -> Any:
            try:
                start_runtime(target_context)
                return load(self, sig, target_context)
            except Exception:  # a damaged file can raise anything, and costs only a compilation
                with suppress(OSError):
                    self.flush()
                return None

        def save_overload(self, sig: Any, data: Any) -> None:
            with suppress(OSError):
                super().save_overload(sig, data)

    return QuickCache


class _CompilationNotice(event.Listener):
    given = False

    def on_start(self, event: Any) -> None:
        if not self.given and event.data["dispatcher"].py_func.__module__.startswith("sentilab."):
            self.given = True
            logging.getLogger("sentilab").warning("Compiling for this machine, on first use only.")

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _CompilationNotice())


def thread_count() -> int:
    """The cores this process may use; `NUMBA_NUM_THREADS` lowers it."""
    return int(os.environ.get("NUMBA_NUM_THREADS") or vars(numba.config)["NUMBA_NUM_THREADS"])


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map`, in threads. Results come in order, so they do not depend on the number of cores."""
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(function, items))


def streamed(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`in_threads` for items that need not all be in memory at once."""
    threads = thread_count()
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(pool.submit(function, item))
            while running and (len(running) > threads or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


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
