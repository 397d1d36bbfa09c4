"""What a kernel is compiled from."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any


class Source:
    """`version` changes with any edit to the function's module, or to how it is compiled."""

    def __init__(self, function: Callable[..., Any], fastmath: bool | set[str]) -> None:
        self.function, self.fastmath = function, fastmath
        self.path = Path(function.__code__.co_filename)
        self.version = _checksum(self.path) + _compiler_checksum()


@cache
def _checksum(*paths: Path) -> str:
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in paths)):08x}"


@cache
def _compiler_checksum() -> str:
    return _checksum(*sorted(Path(__file__).parent.glob("*.py")))
