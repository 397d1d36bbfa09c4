"""Reads members of an archive without unpacking it."""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from isal import igzip, isal_zlib

from sentilab.errors import SentilabError

_DAMAGE: Any = (
    OSError,
    EOFError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    isal_zlib.error,
)


def members(archive: Path, pattern: str) -> list[tuple[tuple[str, ...], bytes]]:
    """The groups and content of each file whose name ends in a match, sorted by those groups."""
    wanted = re.compile(f"(?:^|/){pattern}$")
    read = _zipped if archive.suffix == ".zip" else _tarred
    try:
        return sorted(read(archive, wanted))
    except _DAMAGE as error:
        raise corrupt(archive, str(error)) from error


def is_whole(archive: Path) -> bool:
    """Whether a file is a ZIP or gzip archive, to its last byte."""
    try:
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as packed:
                return packed.testzip() is None
        with igzip.open(archive) as stream:
            return sum(map(len, iter(partial(stream.read, 1 << 20), b""))) > 0
    except _DAMAGE:
        return False


def corrupt(archive: Path, cause: str) -> SentilabError:
    return SentilabError(f"{archive} is corrupt: {cause}. Delete or replace it, and run again.")


def _zipped(archive: Path, wanted: re.Pattern[str]) -> Iterator[tuple[tuple[str, ...], bytes]]:
    with zipfile.ZipFile(archive) as packed:
        for name in packed.namelist():
            if match := wanted.search(name):
                yield match.groups(), packed.read(name)


def _tarred(archive: Path, wanted: re.Pattern[str]) -> Iterator[tuple[tuple[str, ...], bytes]]:
    with igzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as packed:
        for member in packed:
            if (match := wanted.search(member.name)) and (file := packed.extractfile(member)):
                yield match.groups(), file.read()
        stream.read()  # gzip's checksum is at the very end
