"""The one reader: any file of reviews as named columns, in batches."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from sentilab.errors import SentilabError
from sentilab.files.cells import Batch as Batch
from sentilab.files.containers import read_folder, read_parquet, read_workbook
from sentilab.files.delimited import read_delimited
from sentilab.files.grid import Contents, Row, filled_rows
from sentilab.files.records import read_json
from sentilab.files.streams import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    NOT_TEXT,
    TOO_LONG,
    TOO_WIDE,
    first_bytes,
    open_bytes,
    text_blocks,
)

BATCH_CHARACTERS, BATCH_ROWS = 8_000_000, 50_000

JSON_START = re.compile(
    rb'\s*(\[\s*)?\{\s*("[^\n]*"\s*:|\}\s*[\n,])|\s*\[\s*"[^"\n]*"\s*(,|\]\s*$)'
)
FOREIGN = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as XLSX or CSV",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf": "an archive. Unpack it",
    rb"(?s:.{257})ustar(\0|  \0)": "a tar archive. Unpack it",
    rb"%PDF-": "a PDF. Export the reviews as CSV",
}


class Table:
    def __init__(self, name: str, columns: list[str], rows: Iterable[Row]) -> None:
        if len(columns) > MAX_COLUMNS:
            raise SentilabError(TOO_WIDE)
        self.name, self.columns = name, columns
        self._batches = _batched(columns, rows)
        self.head: Batch = next(self._batches, {column: [] for column in columns})

    def batches(self) -> Iterator[Batch]:
        """Every row, once. The first batch is `head`; a table without rows has none."""
        with _reading(self.name):
            yield from chain([self.head] if any(self.head.values()) else [], self._batches)


@contextmanager
def open_table(path: Path | str, *, lines: bool = False) -> Iterator[Table]:
    """Open a file, a folder or "-" for standard input; `lines` allows one review a line."""
    path = Path(path)
    name = "standard input" if str(path) == "-" else str(path)
    with ExitStack() as stack:
        with _reading(name):
            if path.is_dir():
                columns, rows = read_folder(path)
            else:
                columns, rows = _read(stack.enter_context(open_bytes(path)), path, lines)
            table = Table(name, columns or ["text"], rows)
            if not lines and not any(table.head.values()):
                raise SentilabError("it holds no reviews")
        yield table


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Readers say what is wrong; this says with which file."""
    try:
        yield
    except (SentilabError, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SentilabError(f"Cannot read {name}: {reason}.") from error
    except MemoryError as error:
        raise SentilabError(f"Cannot read {name}: there is not enough memory.") from error


def _read(stream: IO[bytes], path: Path, lines: bool) -> Contents:
    """The content tells the format; the name only settles what the content leaves open."""
    start = first_bytes(stream, 512)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if start.startswith(b"PAR1\x15") or suffix == ".parquet":
        return read_parquet(stream)
    if start.startswith(b"PK\x03\x04"):
        return read_workbook(stream)
    for magic, kind in FOREIGN.items():
        if re.match(magic, start):
            raise SentilabError(f"it is {kind}")
    text = next(text_blocks(stream), b"")[:20_000]
    if text.count(0) > 2 + len(text) / 10:
        raise SentilabError(NOT_TEXT)
    named_json = suffix in (".json", ".jsonl", ".ndjson")
    if JSON_START.match(text) or (named_json and re.search(rb'(?m)^\s{0,99}[\[{"]', text)):
        return read_json(stream)
    return read_delimited(stream, lines=lines, named_csv=suffix in (".csv", ".tsv"))


def _batched(columns: list[str], rows: Iterable[Row]) -> Iterator[Batch]:
    held: list[Row] = []
    size = 0
    for row in filled_rows(rows):
        length = sum(map(len, map(str, row)))
        if length > MAX_CHARACTERS and max(map(len, map(str, row))) > MAX_CHARACTERS:
            raise SentilabError(TOO_LONG)
        held.append(row)
        size += length + len(row)
        if size >= BATCH_CHARACTERS or len(held) == BATCH_ROWS:
            yield _by_column(columns, held)
            held, size = [], 0
    if held:
        yield _by_column(columns, held)


def _by_column(columns: list[str], rows: list[Row]) -> Batch:
    return {name: [row[place] for row in rows] for place, name in enumerate(columns)}
