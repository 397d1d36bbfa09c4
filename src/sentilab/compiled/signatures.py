"""A kernel's arguments as those of a C function: an array is its address and then its shape."""

import ctypes
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np


class Parameter(NamedTuple):
    """A number has no dimensions, and None has no dtype either."""

    dtype: np.dtype[Any] | None
    ndim: int = 0
    writeable: bool = False


Signature: TypeAlias = tuple[Parameter, ...]


def signature_of(arguments: Sequence[Any]) -> Signature | None:
    """None if an argument is anything but a number, None, or a contiguous array of numbers."""
    parameters = []
    for argument in arguments:
        if argument is None:
            parameters.append(Parameter(None))
        elif isinstance(argument, int | float | np.integer | np.floating | np.bool_):
            parameters.append(Parameter(np.asarray(argument).dtype))
        elif isinstance(argument, np.ndarray) and _is_plain(argument):
            parameters.append(Parameter(argument.dtype, argument.ndim, argument.flags.writeable))
        else:
            return None
    return tuple(parameters)


def _is_plain(array: np.ndarray[Any, Any]) -> bool:
    numeric = array.dtype.kind in "biuf" and array.dtype.isnative
    return numeric and array.ndim > 0 and array.flags.c_contiguous and array.flags.aligned


def caller(address: int, signature: Signature, result: str | None) -> Callable[..., Any]:
    """A Python function that calls the C function at an address. It releases the GIL meanwhile."""
    types: list[Any] = []
    for dtype, ndim, _ in signature:
        if ndim:
            types += [ctypes.c_void_p, *[ctypes.c_ssize_t] * ndim]
        elif dtype is not None:
            types.append(np.ctypeslib.as_ctypes_type(dtype))
    returned = np.ctypeslib.as_ctypes_type(np.dtype(result)) if result else None
    function = ctypes.CFUNCTYPE(returned, *types)(address)

    def call(*arguments: Any) -> Any:
        values: list[Any] = []
        for argument in arguments:
            if isinstance(argument, np.ndarray):
                values += [argument.ctypes.data, *argument.shape]
            elif argument is not None:
                values.append(argument)
        return function(*values)

    return call
