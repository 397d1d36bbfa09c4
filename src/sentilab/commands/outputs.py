"""Refuses an output before the work, and not after it."""

import os
from contextlib import suppress
from pathlib import Path

from sentilab.errors import SentilabError
from sentilab.files.writers import open_writer, refuse_overwrite
from sentilab.models.format_2 import refuse_to_replace


class _AbandonedError(Exception):
    """A writer that fails leaves no file."""


def check_table(path: Path | None, *inputs: Path) -> None:
    """By beginning to write it, unless that cannot be taken back, as with a pipe or a device."""
    refuse_overwrite(path, *inputs)
    if not path or str(path) == "-" or path.is_fifo() or (path.exists() and not path.suffix):
        return
    with suppress(_AbandonedError), open_writer(path, ["text"]):
        raise _AbandonedError


def check_page(path: Path, *inputs: Path) -> None:
    refuse_overwrite(path, *inputs)
    _check_folder(path)


def check_model(path: Path, file: Path) -> None:
    refuse_overwrite(path, file)
    if str(path) == "-":
        raise SentilabError("A model is one plain file, which - is not.")
    refuse_to_replace(path)
    _check_folder(path)


def _check_folder(path: Path) -> None:
    if not os.access(folder := path.resolve().parent, os.W_OK):
        raise SentilabError(f"Cannot write {path}: the folder {folder} is missing or read-only.")
