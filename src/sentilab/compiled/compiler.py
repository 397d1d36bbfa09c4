"""All that needs Numba: compiling a kernel, and running one that cannot do without it."""

import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numba
from llvmlite import binding as llvm
from numba import types
from numba.core import event
from numba.extending import typeof_impl

from sentilab.compiled.objects import ObjectFile, target_machine
from sentilab.compiled.signatures import Signature
from sentilab.compiled.source import Source


def object_file(source: Source, name: str, signature: Signature, arguments: Any) -> ObjectFile:
    """The kernel as a C function of this name, unless it allocates, raises or returns an array."""
    if os.name != "posix":  # elsewhere, code finds the C library only through Numba
        return ObjectFile()
    compiled = _jit(source, tuple(map(numba.typeof, arguments)))
    result = types.unliteral(compiled.nopython_signatures[0].return_type)
    if not isinstance(result, types.Integer | types.Float | types.NoneType):
        return ObjectFile()
    entry = _c_function(compiled, signature, result)
    module, machine = llvm.parse_assembly(entry.inspect_llvm()), target_machine()
    # With no other caller to serve, LLVM drops the counting of references and the error handling.
    for value in [*module.functions, *module.global_variables]:
        if value.name == entry.native_name:
            value.name = name
        elif not value.is_declaration:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    if not _stands_alone(module):
        return ObjectFile()
    return ObjectFile(machine.emit_object(module), None if result == types.none else str(result))


def _c_function(compiled: Any, signature: Signature, result: Any) -> Any:
    """Numba takes no *args here, so the function that puts the arrays together is spelt out."""
    parameters: dict[str, Any] = {}
    arguments = []
    for place, (dtype, ndim, _) in enumerate(signature):
        name, shape = f"x{place}", [f"x{place}_{axis}" for axis in range(ndim)]
        if dtype is None:
            arguments.append("None")
        elif ndim:
            parameters[name] = types.CPointer(numba.from_dtype(dtype))
            parameters |= dict.fromkeys(shape, types.intp)
            arguments.append(f"carray({name}, ({', '.join(shape)},))")
        else:
            parameters[name] = numba.from_dtype(dtype)
            arguments.append(name)
    text = f"lambda {', '.join(parameters)}: compiled({', '.join(arguments)})"
    function = eval(text, {"__name__": __name__, "compiled": compiled, "carray": numba.carray})
    return numba.cfunc(result(*parameters.values()))(function)


def _stands_alone(module: Any) -> bool:
    """Whether it names nothing but LLVM's own functions, and holds no address in this process."""
    needed = (v.name for v in [*module.functions, *module.global_variables] if v.is_declaration)
    return all(name.startswith("llvm.") for name in needed) and "inttoptr (" not in str(module)


def run(source: Source, arguments: Sequence[Any]) -> Any:
    return _cached(source, tuple(map(numba.typeof, arguments)))(*arguments)


@cache
def _cached(source: Source, argument_types: tuple[Any, ...]) -> Any:
    """Through Numba's own cache, whose faults cost only a compilation."""
    try:
        return _jit(source, argument_types, cache=True)
    except Exception:  # a damaged file can raise anything, as can a full or read-only disk
        with suppress(Exception):
            _jit(source, cache=True).recompile()  # which empties its cache
        return _jit(source, argument_types)


def _jit(source: Source, argument_types: Any = None, cache: bool = False) -> Any:
    # Numba names its files after the function, and writes their index before their content. Were
    # two versions to share a name, a write cut short would pass the old code off as the new.
    release = numba.__version__.replace(".", "_")
    source.function.__qualname__ = f"{source.function.__name__}_{source.version}_{release}"
    decorate = numba.njit(
        argument_types, nogil=True, error_model="numpy", fastmath=source.fastmath, cache=cache
    )
    return decorate(source.function)


@cache
def _helper(source: Source) -> Any:
    return _jit(source)


@typeof_impl.register(Source)
def _type_of_kernel(source: Source, context: Any) -> Any:
    """Lets one kernel call another."""
    return numba.typeof(_helper(source))


class _CompilationNotice(event.Listener):
    given = False

    def on_start(self, event: Any) -> None:
        if not self.given and event.data["dispatcher"].py_func.__module__.startswith("sentilab."):
            self.given = True
            logging.getLogger("sentilab").warning("Compiling for this machine, on first use only.")

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _CompilationNotice())
