"""Object files for this processor: where they are kept, and how they are loaded."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding as llvm

from sentilab.atomic import replacing


class ObjectFile(NamedTuple):
    """`result` is the dtype that its function returns. Without `code`, only Numba can run it."""

    code: bytes = b""
    result: str | None = None


@cache
def _processor() -> tuple[str, str]:
    features = ""
    with suppress(RuntimeError):  # LLVM cannot tell on every system
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_host_cpu_name(), features


def target() -> str:
    """All that an object file needs of the machine that loads it."""
    return " ".join([llvmlite.__version__, llvm.get_process_triple(), *_processor()])


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _processor()
    native = llvm.Target.from_triple(llvm.get_process_triple())
    return native.create_target_machine(name, features, opt=3, jit=True)


def find(name: str, source: Path) -> ObjectFile | None:
    """A file that is damaged or cut short counts as absent."""
    for folder in _folders(source):
        with suppress(OSError, ValueError):
            checksum, result, code = (folder / f"{name}.o").read_bytes().split(b"\n", 2)
            if int(checksum) == zlib.crc32(result + code):
                return ObjectFile(code, json.loads(result))
    return None


def keep(name: str, source: Path, file: ObjectFile) -> None:
    """If no folder can be written, the next process compiles it again."""
    result = json.dumps(file.result).encode()
    for folder in _folders(source):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with replacing(folder / f"{name}.o") as draft:
                draft.write_bytes(
                    b"%d\n%b\n%b" % (zlib.crc32(result + file.code), result, file.code)
                )
            return


def _folders(source: Path) -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield source.parent / "__pycache__"
    from platformdirs import user_cache_path

    yield user_cache_path("sentilab") / "kernels"


def load(name: str, file: ObjectFile) -> int:
    """The address of the file's function."""
    engine = _engine()
    engine.add_object_file(llvm.ObjectFileRef.from_data(file.code))
    engine.finalize_object()
    return engine.get_function_address(name)


@cache
def _engine() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
