"""From packed or encoded bytes to UTF-8 that can be read more than once, within the limits."""

import codecs
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import filterfalse, islice
from select import select
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from isal import igzip

from sentilab.errors import SentilabError
from sentilab.files.cells import BATCH_BYTES, listing

CHUNK, MAX_LINE = 2**16, 2**26
MAX_UNPACKED, MAX_RATIO = 500 * 2**20, 200  # a file must pass both to be refused
CLUTTER = r"(?i)(^|/)(\.|__macosx/|_temporary/|_delta_log/|(thumbs\.db|desktop\.ini)?$)"


def chunks(stream: IO[bytes], size: int = CHUNK) -> Iterator[bytes]:
    stream.seek(0)
    return iter(lambda: stream.read(size), b"")


def blocks(stream: IO[bytes], size: int = BATCH_BYTES) -> Iterator[bytes]:
    """Whole lines."""
    rest = b""
    for chunk in chunks(stream, size):
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end := end if len(chunk) == size else len(chunk):
            yield (rest + memoryview(chunk)[:end]).removeprefix(codecs.BOM_UTF8)
        if len(rest := chunk[end:] if end else rest + chunk) > MAX_LINE:
            raise SentilabError(f"a line is longer than the limit of {MAX_LINE >> 20} MB")
    yield from [rest] if rest else []


def arrivals(pipe: Any) -> Iterator[bytes]:
    """The whole lines that have come so far."""
    while held := bytearray(pipe.read1()):
        with suppress(OSError):  # Windows cannot ask whether a pipe has more
            while len(held) < BATCH_BYTES and select([pipe], [], [], 0.002)[0] and pipe.peek():
                held += pipe.read1()
        yield bytes(held if held.endswith(b"\n") else held + pipe.readline(MAX_LINE))


def decoded(parts: Iterable[bytes], encoding: str = "UTF-8", errors: str = "strict") -> Any:
    line = 1
    try:
        for text in codecs.iterdecode(parts, encoding, errors):
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        remedy = f"Pass --encoding {encoding} to read damaged bytes as \ufffd, or name the true one"
        raise SentilabError(f"line {line} is not valid {encoding}. {remedy}") from error


def check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > max(MAX_UNPACKED, MAX_RATIO * packed):
        limit = f"{MAX_UNPACKED >> 20} MB and {MAX_RATIO} times its own size"
        raise SentilabError(f"it unpacks to over {limit}. If it is genuine, pass it as plain CSV")


class Streams(ExitStack):
    """Holds the copies that one table is read from, and the `notes` on what was done to it."""

    def __init__(self, encoding: str | None) -> None:
        super().__init__()
        self.encoding, self.notes = encoding, list[str]()

    def spooled(self, parts: Iterable[bytes]) -> IO[bytes]:
        copy = self.enter_context(SpooledTemporaryFile(4 * BATCH_BYTES))  # noqa: SIM115
        for part in parts:
            copy.write(part)
        return copy

    def unpacked(self, stream: Any, name: str) -> tuple[IO[bytes], str]:
        """The content and name of a gzipped file, or of the one table in a ZIP archive."""
        size = stream.seek(0, 2)
        if next(chunks(stream, 2), b"") == b"\x1f\x8b":
            stream.seek(0)
            stream, name = igzip.open(stream), name.removesuffix(".gz")
            for _ in chunks(stream):  # unpacking is cheap, so a bomb is refused up front
                check_unpacked(stream.tell(), size)
        if next(chunks(stream, 4), b"") != b"PK\x03\x04":
            return stream, name
        archive = zipfile.ZipFile(stream)
        check_unpacked(sum(member.file_size for member in archive.infolist()), size)
        names = [each for each in archive.namelist() if not re.search(CLUTTER, each)]
        if {"[Content_Types].xml", "content.xml"} & set(names):  # a workbook
            return stream, name
        if len(names := [n for n in names if not re.search("(?i)readme|licen[cs]e", n)]) != 1:
            raise SentilabError(f"it is a ZIP of {listing(names, 5)}, not of one table. Unpack it")
        return self.spooled(chunks(archive.open(names[0]))), names[0].lower()

    def as_utf8(self, stream: IO[bytes]) -> IO[bytes]:
        """Bytes that do not fit are an error, unless the user has named the encoding."""
        encoding = self.encoding or _detected(stream)
        try:
            is_utf8 = "é".encode(encoding, "replace").endswith("é".encode())
        except LookupError as error:
            raise SentilabError(f"no encoding is called {encoding!r}. Try cp1252") from error
        if not is_utf8:
            self.notes.append(f"Read as {encoding}. If letters look wrong, pass --encoding.")
        elif not self.encoding:
            return stream
        texts = decoded(chunks(stream), encoding, "replace" if self.encoding else "strict")
        copy = self.spooled(text.encode(errors="replace") for text in texts)
        if lost := sum(chunk.count("\ufffd".encode()) for chunk in chunks(copy)):
            self.notes.append(
                f"Characters that are not valid {encoding}, read as \ufffd: {lost:,}."
            )
        return copy


def _detected(stream: IO[bytes]) -> str:
    """chardet is not shown ASCII lines: they tell nothing, and the first accent may come late."""
    sample = next(chunks(stream), b"")
    if 2 * sample.count(b"\0") <= sample.count(b"\n") + 2:  # UTF-16 has no lines of ASCII to drop
        parts = filterfalse(bytes.isascii, blocks(stream, CHUNK))
        lines = (line for part in parts for line in part.splitlines(True) if not line.isascii())
        sample = b"".join(islice(lines, 300))
        # chardet takes UTF-8 with one damaged byte for a code page, which would garble every row.
        text = sample.decode(errors="replace")
        if 2 * text.count("\ufffd") <= len(sample) - len(text):
            return "UTF-8"
    import chardet

    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC  # what Excel writes
    found = chardet.detect(sample, encoding_era=eras, prefer_superset=True)
    if not (encoding := found["encoding"]):
        raise SentilabError(f"it is not text, but {found['mime_type']}. Unpack it, or export CSV")
    return encoding
