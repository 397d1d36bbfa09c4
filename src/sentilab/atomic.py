"""Write, then rename: a file or folder is either whole or absent."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder to, which takes the place of `path` on success."""
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    try:
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        if draft.is_dir():
            remove(path)
        draft.replace(path)
    finally:
        remove(draft)


@contextmanager
def one_at_a_time(path: Path) -> Iterator[None]:
    """Wait for others who change this file. The lock is on its folder, which a rename leaves."""
    folder = os.open(path.resolve().parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
