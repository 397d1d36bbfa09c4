"""How hot loops are compiled, and how their arrays are cut up.

A kernel that takes numbers and contiguous arrays, allocates nothing, raises nothing and returns at
most a number runs without Numba once it is compiled. Any other makes its process start Numba.

The cache misses an edit to a helper in another file, so a kernel calls only kernels of its own
module.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar, overload

import numpy as np

from sentilab.compiled.kernel import Kernel
from sentilab.threads import thread_count

Array: TypeAlias = np.ndarray[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, fastmath: bool | set[str]) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, fastmath: bool | set[str] = False) -> Any:
    """Compile on first use, keep the machine code on disk, and release the GIL."""
    if function is None:
        return partial(Kernel, fastmath=fastmath)
    return Kernel(function, fastmath)


def shares(offsets: Array) -> list[tuple[int, int]]:
    """Cut the segments that `offsets` bounds into a range of about equal work for each thread."""
    targets = np.linspace(offsets[0], offsets[-1], thread_count() + 1)[1:-1]
    cuts = np.searchsorted(offsets, targets).tolist()
    return list(pairwise([0, *cuts, len(offsets) - 1]))


def offsets_of(lengths: Any) -> Array:
    """The bounds of consecutive segments with these lengths."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def places_in(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Every index of these segments, one segment after another, and their bounds in that list."""
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths), offsets
