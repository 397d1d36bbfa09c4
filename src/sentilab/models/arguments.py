"""Checks of what Python callers pass, so that a mistake is named where it is made."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import Any

from sentilab.errors import SentilabError, suggestion


def as_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike):
        raise SentilabError(f"path must be the name of a file, not {type(path).__name__}.")
    return Path(path)


def refuse_unknown(given: Collection[str], known: Collection[str], kind: str) -> None:
    for name in given:
        if name not in known:
            raise SentilabError(f"{name} is not an option for {kind}.{suggestion(name, known)}")
