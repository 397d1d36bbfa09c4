"""From a path to lines of UTF-8, within the limits on size."""

import codecs
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from sentilab.errors import SentilabError

MAX_CHARACTERS = 10_000_000  # in one cell
MAX_LINE = 64 * 2**20  # bytes: room for the longest cell in any script
MAX_COLUMNS = 20_000
MAX_UNPACKED, MAX_RATIO = 500 * 2**20, 200  # a file must pass both to be refused
BLOCK = 2**18
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]

TOO_LONG = f"a cell is longer than the limit of {MAX_CHARACTERS:,} characters"
TOO_WIDE = f"it has more than the limit of {MAX_COLUMNS:,} columns"
NOT_TEXT = "it is not text in UTF-8, UTF-16 or Windows-1252 throughout. Save it as UTF-8"


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The unpacked content, to be read more than once: a pipe's is kept in a temporary file."""
    with ExitStack() as stack:
        stream: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
        if str(path) == "-" or not stream.seekable():
            import tempfile

            pipe, stream = stream, stack.enter_context(tempfile.SpooledTemporaryFile(16 * 2**20))
            shutil.copyfileobj(pipe, stream)
        if first_bytes(stream, 2) == b"\x1f\x8b":
            stream = _gunzipped(stream)
        yield stream


def first_bytes(stream: IO[bytes], count: int) -> bytes:
    stream.seek(0)
    start = stream.read(count)
    stream.seek(0)
    return start


def _gunzipped(packed: IO[bytes]) -> Any:
    from isal import igzip, isal_zlib

    size, unpacked = size_of(packed), 0
    stream = igzip.IGzipFile(fileobj=packed, mode="rb")
    try:
        # Unpacking is cheap beside parsing, so a bomb or a broken download is refused up front.
        while block := stream.read(BLOCK):
            unpacked += len(block)
            check_unpacked(unpacked, size)
    except (EOFError, igzip.BadGzipFile, isal_zlib.error) as error:  # type: ignore[misc]
        raise SentilabError("it is cut short or damaged. Fetch or compress it again") from error
    packed.seek(0)
    return igzip.IGzipFile(fileobj=packed, mode="rb")


def size_of(stream: IO[bytes]) -> int:
    size = stream.seek(0, 2)
    stream.seek(0)
    return size


def check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > max(MAX_UNPACKED, MAX_RATIO * packed):
        raise SentilabError(
            f"it unpacks to over {MAX_UNPACKED >> 20} MB and {MAX_RATIO} times its own size, "
            "which is past the limit. If it is genuine, pass it as plain CSV or JSON Lines"
        )


def text_blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """The whole stream in UTF-8, each block ending at the end of a character."""
    stream.seek(0)
    while (block := stream.read(BLOCK)).isascii():  # the same in every encoding
        if not block:
            return
        yield block
    block = _to_character_end(block, stream)
    decoder = codecs.getincrementaldecoder(_encoding(block))()
    try:
        yield decoder.decode(block).removeprefix("\ufeff").encode()
        while block := stream.read(BLOCK):
            yield decoder.decode(block).encode()
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise SentilabError(NOT_TEXT) from error


def _to_character_end(block: bytes, stream: IO[bytes]) -> bytes:
    longer = bytearray(block)
    while longer[-1] > 127 and len(longer) < 8 * BLOCK and (more := stream.read(4)):
        longer += more
    return bytes(longer)


def _encoding(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    found = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    # Valid UTF-8 is right however odd it looks. Nearly anything is valid Windows-1252.
    best = min(found, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if best is None or (best.encoding == "cp1252" and best.chaos > 0.5):
        raise SentilabError(NOT_TEXT)
    return best.encoding


def text_lines(stream: IO[bytes]) -> Iterator[str]:
    """Lines with their ends. Only LF, CRLF and CR end one: U+0085 and the like are text."""
    held: list[bytes] = []  # the line that is not yet known to have ended
    for block in text_blocks(stream):
        held.append(block)
        if b"\n" in block or b"\r" in block:
            *lines, last = b"".join(held).splitlines(keepends=True)
            held = [last]
            yield from map(bytes.decode, lines)
        elif sum(map(len, held)) > MAX_LINE:
            raise SentilabError(TOO_LONG)
    yield from map(bytes.decode, b"".join(held).splitlines(keepends=True))
