"""From a path to UTF-8 that can be read more than once, within the limits on size."""

import codecs
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from queue import Queue
from threading import Thread
from typing import IO, Any

from sentilab.errors import SentilabError
from sentilab.files.cells import BATCH_BYTES, listing

MAX_CHARACTERS = 10_000_000  # in one cell
MAX_LINE = 64 * 2**20  # bytes: room for the longest cell in any script
MAX_COLUMNS = 20_000
MAX_UNPACKED, MAX_RATIO = 500 * 2**20, 200  # a file must pass both to be refused
CHUNK = 2**16

TOO_LONG = f"a cell is longer than the limit of {MAX_CHARACTERS:,} characters"
TOO_WIDE = f"it has more than the limit of {MAX_COLUMNS:,} columns"
CLUTTER = re.compile(r"(?i)(^|/)(\.|__macosx/|_temporary/|_delta_log/|thumbs\.db$|desktop\.ini$)")


def chunks(stream: Any, size: int = CHUNK) -> Iterator[bytes]:
    stream.seek(0)
    return iter(lambda: stream.read(size), b"")


def arrivals(pipe: int) -> Iterator[bytes]:
    """The whole lines that have come so far. A thread lets them gather while the caller works."""
    queue: Queue[bytes | OSError] = Queue(BATCH_BYTES // 4096)

    def listen() -> None:
        try:
            while part := os.read(pipe, CHUNK):
                queue.put(part)
            queue.put(b"")
        except OSError as error:
            queue.put(error)

    Thread(target=listen, daemon=True).start()
    held = bytearray()
    while part := queue.get():
        if isinstance(part, OSError):
            raise part
        held += part
        if (queue.empty() or len(held) >= BATCH_BYTES) and (b"\n" in held or len(held) > MAX_LINE):
            end = held.rfind(b"\n") + 1 or len(held)
            yield bytes(held[:end])
            del held[:end]
    yield bytes(held)


def spooled(parts: Iterable[bytes], stack: ExitStack) -> IO[bytes]:
    copy = stack.enter_context(tempfile.SpooledTemporaryFile(16 * 2**20))  # noqa: SIM115
    for part in parts:
        copy.write(part)
    return copy


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """A damaged file makes these libraries raise nearly anything, a Rust panic included."""
    try:
        yield
    except (SentilabError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        raise SentilabError(f"it is cut short, damaged, locked or not {kind}") from error


def check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > max(MAX_UNPACKED, MAX_RATIO * packed):
        raise SentilabError(
            f"it unpacks to over {MAX_UNPACKED >> 20} MB and {MAX_RATIO} times its own size, "
            "which is past the limit. If it is genuine, pass it as plain CSV or JSON Lines"
        )


def unpacked(stream: Any, name: str, stack: ExitStack) -> tuple[Any, str]:
    """The content and name of a gzipped file, or of the one table in a ZIP archive."""
    size = stream.seek(0, 2)
    if next(chunks(stream, 2), b"") == b"\x1f\x8b":
        from isal.igzip import IGzipFile

        with parsing("a gzip file"):  # unpacking is cheap, so a bomb is refused up front
            stream.seek(0)
            for count, _ in enumerate(chunks(IGzipFile(fileobj=stream, mode="rb"))):
                check_unpacked(count * CHUNK, size)
        stream.seek(0)
        stream, name = IGzipFile(fileobj=stream, mode="rb"), name.removesuffix(".gz")
    if next(chunks(stream, 4), b"") != b"PK\x03\x04":
        return stream, name
    import zipfile

    with parsing("a ZIP archive or workbook"), zipfile.ZipFile(stream) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()), size)
        names = [each for each in archive.namelist() if each[-1] != "/"]
        if {"xl/workbook.xml", "content.xml"} & set(names):
            return stream, name
        if "[Content_Types].xml" in names:
            raise SentilabError("it is a Word, PowerPoint or XLSB file. Save it as XLSX or CSV")
        if len(names := [each for each in names if not CLUTTER.search(each)]) > 1:
            names = [each for each in names if not re.search(r"(?i)readme|licen[cs]e", each)]
        if len(names) != 1:
            raise SentilabError(f"it is a ZIP of {listing(names, 5)}, not of one table. Unpack it")
        return spooled(chunks(archive.open(names[0])), stack), names[0].lower()


def as_utf8(stream: IO[bytes], encoding: str | None, notes: list[str], stack: ExitStack) -> Any:
    """Bytes that do not fit are an error, unless the user has named the encoding."""
    errors = "replace" if encoding else "strict"
    if not (encoding := encoding or _encoding(stream)):
        return stream
    try:
        "".encode(encoding)
        texts = codecs.iterdecode(chunks(stream), encoding, errors)
        copy = spooled((text.encode(errors="replace") for text in texts), stack)
    except LookupError as error:
        raise SentilabError(f"no encoding is called {encoding!r}. Try cp1252 or utf-8") from error
    except UnicodeError as error:
        stream.seek(0)
        before = codecs.iterdecode(iter(lambda: stream.read(CHUNK), b""), encoding, "replace")
        raise SentilabError(
            f"line {_line_of_damage(before)} is not valid {encoding}. Pass --encoding {encoding} "
            "to read damaged bytes as \ufffd, or name the file's true encoding"
        ) from error
    if codecs.lookup(encoding).name not in ("utf-8", "utf-8-sig"):
        notes.append(f"Read as {encoding}. If letters look wrong, name another with --encoding.")
    if errors == "replace" and (lost := sum(c.count("\ufffd".encode()) for c in chunks(copy))):
        notes.append(f"Characters that are not valid {encoding}, and read as \ufffd: {lost:,}.")
    return copy


def _encoding(stream: IO[bytes]) -> str | None:
    """None for sound UTF-8, which is not worth the tenth of a second that chardet takes to load."""
    sample, decoder, letters = next(chunks(stream), b""), codecs.getincrementaldecoder("utf-8")(), 0
    if sample.count(0) <= 2 + len(sample) / 10:  # UTF-16 may pass for UTF-8
        try:
            for sample in chunks(stream):
                letters += len(sample) - len(decoder.decode(sample))
            decoder.decode(b"", final=True)
            return None
        except UnicodeDecodeError as error:
            sample = error.object + stream.read(BATCH_BYTES)
            letters += len(sample) - len(text := sample.decode(errors="replace"))
        if letters > 2 * text.count("\ufffd"):
            return "UTF-8"  # but damaged, which chardet would take for a code page
        sample = b"".join(line for line in sample.splitlines(True) if not line.isascii())
    import chardet

    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC  # what Excel writes
    found = chardet.detect(sample, encoding_era=eras, prefer_superset=True)
    if not found["encoding"]:
        raise SentilabError(f"it is not text, but {found['mime_type']}. Export it as CSV")
    return found["encoding"]


def _line_of_damage(texts: Iterable[str]) -> int:
    line = 1
    for text in texts:
        line += text.partition("\ufffd")[0].count("\n")
        if "\ufffd" in text:
            break
    return line


def blocks(stream: IO[bytes], size: int = BATCH_BYTES) -> Iterator[bytes]:
    """Whole lines."""
    rest = b""
    for chunk in chunks(stream, size):
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end := end if len(chunk) == size else len(chunk):
            yield (rest + memoryview(chunk)[:end]).removeprefix(codecs.BOM_UTF8)
            rest = chunk[end:]
        elif len(rest := rest + chunk) > MAX_LINE:
            raise SentilabError(TOO_LONG)
    if rest:
        yield rest.removeprefix(codecs.BOM_UTF8)


def lines_of(parts: Iterable[bytes]) -> Iterator[str]:
    """Lines with their ends. Only LF, CRLF and CR end one: U+0085 and the like are text."""
    return (
        line.decode().removeprefix("\ufeff") for part in parts for line in part.splitlines(True)
    )
