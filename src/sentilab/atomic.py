"""Write, then rename: a file or folder is either whole or absent."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    """Wait for others who change this file. The lock is a file beside it, which a rename leaves."""
    from filelock import FileLock  # slow to import, and few commands need it

    path = path.resolve()
    lock = path.with_name(f".{path.name[:100]}.lock")
    with FileLock(lock):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes it on release; elsewhere waiters start again
                lock.unlink()


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
