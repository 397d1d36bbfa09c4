"""The one reader: any source of reviews as named columns, in Arrow batches."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BytesIO
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.errors import SentilabError
from sentilab.files.cells import (
    BATCH_BYTES,
    FORMULA,
    as_strings,
    filled,
    from_numpy,
    listing,
    strings,
    to_numpy,
)
from sentilab.files.containers import read_folder, read_frame, read_parquet
from sentilab.files.delimited import read_delimited, read_lines
from sentilab.files.header import Contents, Header
from sentilab.files.records import read_json
from sentilab.files.streams import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_LINE,
    TOO_LONG,
    TOO_WIDE,
    as_utf8,
    chunks,
    spooled,
    unpacked,
)

JSON_START = rb'\s*(\[\s*)?\{\s*("[^\n]*"\s*:|\}\s*[\n,])|\s*\[\s*"[^"\n]*"\s*(,|\]\s*$)'
FOREIGN = {
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|\x1f\x8b": "an archive. Unpack it",
    rb"(?s:.{257})ustar(\0|  \0)": "a tar archive. Unpack it",
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the data with `git lfs pull`",
    rb"(?i)\s*<(!doctype html|html|table|head|meta)\b": "an HTML page",
    rb"\s*<\?xml|\s*<[\w:]+( [^<>]*)?>\s*<(?!br)[\w:]+[ >]": "XML",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "an RTF document",
    rb"SQLite format 3": "an SQLite database",
    rb"(?i)(\s*(--|/\*).*\n)*\s*((create|drop) table \S+ ?[(;ien]|insert into \S+ ?[(v])": "SQL",
    rb"ARROW1|FEA1|\xff\xff\xff\xff": "an Arrow or Feather file",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\$FL[23]@|<stata_dta>|RD[XA]\d\n|X\n\0\0": "an SPSS, Stata or R file",
    rb"(?i)(\s*%.*\n)*\s*@relation ": "an ARFF file",
    rb"\s*\[?\{u?'\w+': ": "Python's print of records, which is not JSON",
    rb"(---\s*\n)?(\w+:\s*\n)? *- \w+: .*\n +\w+: ": "YAML",
}


class TableReader:
    """`notes` are lines for a command to print. They are complete once all batches are read."""

    def __init__(self, name: str, contents: Contents, notes: list[str]) -> None:
        self.name, self.header, self.notes = name, contents[0], notes
        self.columns = self.header.columns or ["text"]
        if len(self.columns) > MAX_COLUMNS:
            raise SentilabError(TOO_WIDE)
        place, rows = self.header.place or 0, self.header.rows
        if place:
            start = listing([" ".join(rows[0])[:60]])
            notes.append(f"Rows skipped above the header: {place}, starting with {start}.")
        if not rows and self.columns[0] == "column 1":
            notes.append("No row looks like a header, so the first is read as a review.")
        if len(rows) > place + 1:
            notes.append(f"Further rows of the header, skipped: {len(rows) - place - 1}.")
        self._batches = self._tidied(contents[1])
        empty = pa.record_batch(dict.fromkeys(self.columns, strings([])))
        self.head: pa.RecordBatch = next(self._batches, empty)

    def batches(self) -> Iterator[pa.RecordBatch]:
        """Every row, once; the first batch is `head`. A column's type may differ among batches."""
        with _reading(self.name):
            yield from chain([self.head] if len(self.head) else [], self._batches)

    def _tidied(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """Without blank rows, or the header again where two exports were joined."""
        repeats = 0
        for batch in filter(len, batches):
            found = dict(zip(batch.schema.names, batch.columns, strict=True))
            arrays = [found.get(name, pa.nulls(len(batch))) for name in self.columns]
            arrays = list(map(self._checked, arrays))
            batch = pa.record_batch(arrays, names=self.columns, metadata=batch.schema.metadata)
            blank, again = _rows_like(batch, [[]]), _rows_like(batch, self.header.rows)
            repeats += int((again & ~blank).sum())
            if (kept := ~(blank | again)).any():
                yield batch if kept.all() else batch.filter(from_numpy(kept))
        if repeats:
            self.notes.append(f"Rows that repeat the header, skipped: {repeats:,}.")

    def _checked(self, array: pa.Array) -> pa.Array:
        if array.nbytes > MAX_CHARACTERS:
            longest = pc.max(pc.utf8_length(as_strings(array))).as_py()
            if longest > MAX_CHARACTERS:
                raise SentilabError(TOO_LONG)
        if "p_positive" in self.header.names and array.type == pa.string():
            # The apostrophe with which `predict` disarmed a formula is no part of the text.
            return pc.replace_substring_regex(array, f"^'({FORMULA})", r"\1")
        return array


def _rows_like(batch: pa.RecordBatch, rows: list[list[str]]) -> Any:
    """A mask of the rows that equal one of these, which are padded with blanks."""
    found = np.zeros(len(batch), bool)
    for row in rows:
        places = np.arange(len(batch))
        for array, cell in zip(batch.columns, chain(row, [""] * batch.num_columns), strict=False):
            cells = as_strings(
                array if len(places) == len(batch) else array.take(from_numpy(places))
            )
            equal = (
                to_numpy(pc.is_in(cells, strings([cell, "\ufeff" + cell])))
                if cell.strip()
                else ~filled(cells)
            )
            if not len(places := places[equal]):
                break
        found[places] = True
    return found


@contextmanager
def open_table(
    source: Any, *, lines: bool = False, encoding: str | None = None, named: Sequence[str] = ()
) -> Iterator[TableReader]:
    """Open a file, a folder, a pandas DataFrame, or "-" for standard input.

    `lines` is for rows that will be written out again: there may be one review a line, or none, and
    JSON is kept exactly. `named` are columns that the user has named, which helps to find a header.
    """
    path = Path(source) if isinstance(source, str | PathLike) else None
    name = {"None": "the DataFrame", "-": "standard input"}.get(str(path), str(path))
    notes: list[str] = []
    with ExitStack() as stack:
        with _reading(name):
            if path is None:
                contents = read_frame(source)
            elif path.is_dir():
                contents = read_folder(path, encoding, notes)
            else:
                contents = _read_file(path, lines, encoding, named, notes, stack)
            table = TableReader(name, contents, notes)
            if not lines and not len(table.head):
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


def _read_file(
    path: Path,
    lines: bool,
    encoding: str | None,
    named: Sequence[str],
    notes: list[str],
    stack: ExitStack,
) -> Contents:
    """The content tells the format; the name only settles what the content leaves open."""
    source: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
    if str(path) == "-" or not source.seekable():
        parts = _arrivals(source)
        first = next(parts, b"")
        if lines and not source.seekable() and _is_prose(first, named):
            texts = (
                as_utf8(BytesIO(part), encoding, notes, stack) for part in chain([first], parts)
            )
            return Header(["text"]), chain.from_iterable(read_lines(each)[1] for each in texts)
        source = spooled(chain([first], parts), stack)
    stream, name = unpacked(source, path.name.lower(), stack)
    start = _start(stream)
    if start.startswith(b"PAR1\x15") or name.endswith(".parquet"):
        return read_parquet(stream)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from sentilab.files.workbooks import read_workbook

        return read_workbook(stream, named)
    start = _start(stream := as_utf8(stream, encoding, notes, stack))
    is_json = name.endswith((".json", ".jsonl", ".ndjson"))
    if re.match(JSON_START, start) or (is_json and re.search(rb'(?m)^\s{0,99}[\[{"]', start)):
        return read_json(stream, exact=lines)
    return read_delimited(stream, named, lines, is_csv=name.endswith((".csv", ".tsv")))


def _arrivals(pipe: Any) -> Iterator[bytes]:
    """What has come so far, to the end of its line."""
    while part := pipe.read1(BATCH_BYTES):
        yield part if part.endswith(b"\n") else part + pipe.readline(MAX_LINE)


def _is_prose(start: bytes, named: Sequence[str]) -> bool:
    """Whether a pipe's first lines are plainly bare reviews, which need not wait for the rest."""
    text = _start(BytesIO(start)).decode(errors="replace")
    if named or re.search(r"\A\s*(\Z|[\[{]|.*(\t|[,;|]\S))|[\0\ufffd]", text[:5000]):
        return False
    header = read_delimited(BytesIO(start), (), lines=True, is_csv=False)[0]
    return header == Header(["text"])


def _start(stream: IO[bytes]) -> bytes:
    """The first bytes, unless they show a format that cannot be read."""
    start = next(chunks(stream, 20_000), b"").removeprefix(b"\xef\xbb\xbf")
    for magic, kind in FOREIGN.items():
        if re.match(magic, start[:2000]):
            raise SentilabError(
                f"it is {kind}" if ". " in kind else f"it is {kind}. Export it as CSV"
            )
    return start
