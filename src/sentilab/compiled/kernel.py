"""A function that runs as machine code, compiled for each signature with which it is called."""

import threading
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from sentilab.compiled.signatures import Signature, caller, signature_of
from sentilab.compiled.source import Source

_LOADING = threading.Lock()


class Kernel(Source):
    def __init__(self, function: Callable[..., Any], fastmath: bool | set[str]) -> None:
        super().__init__(function, fastmath)
        self._callers: dict[Signature | None, Callable[..., Any]] = {None: self._through_numba}

    def __call__(self, *arguments: Any) -> Any:
        signature = signature_of(arguments)
        if signature is not None and signature not in self._callers:
            with _LOADING:
                if signature not in self._callers:
                    self._callers[signature] = self._loaded(signature, arguments)
        return self._callers[signature](*arguments)

    def _loaded(self, signature: Signature, arguments: Sequence[Any]) -> Callable[..., Any]:
        from sentilab.compiled import objects

        needs = zlib.crc32(f"{signature} {objects.target()}".encode())
        name = f"{self.path.stem}.{self.function.__name__}_{self.version}_{needs:08x}"
        if not (file := objects.find(name, self.path)):
            from sentilab.compiled.compiler import object_file

            file = object_file(self, name, signature, arguments)
            objects.keep(name, self.path, file)
        if not file.code:
            return self._through_numba
        return caller(objects.load(name, file), signature, file.result)

    def _through_numba(self, *arguments: Any) -> Any:
        from sentilab.compiled.compiler import run

        return run(self, arguments)
