"""The one reader: any source of reviews as named columns, in Arrow batches."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import chain, repeat
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.errors import SentilabError
from sentilab.files.cells import FORMULA, as_strings, filled, from_numpy, listing, strings
from sentilab.files.containers import read_folder, read_frame, read_parquet, read_workbook
from sentilab.files.delimited import as_lines, read_delimited
from sentilab.files.header import MAX_COLUMNS, TOO_WIDE, Contents, Header
from sentilab.files.records import read_json
from sentilab.files.streams import Streams, arrivals, chunks

MAX_CHARACTERS = 10_000_000  # in one cell
JSON = rb'\s*(\[\s*)?\{\s*("[^\n]*"\s*:|\}\s*[\n,])|\s*\[\s*"[^"\n]*"\s*(,|\]\s*$)'
NOT_PROSE = r"\s*(\Z|[\[{<%]|.*(\t|[,;|]\S))|(?s:.*)[\0\ufffd]"
FOREIGN = {  # chardet names most binary formats
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the data with `git lfs pull`",
    rb"\$FL[23]@|<stata_dta>|RD[XA]\d\n|X\n\0\0": "an SPSS, Stata or R file",
    rb"(?i)\s*<(!doctype html|html|table|head|meta)\b": "an HTML page",
    rb"\s*<\?xml|\s*<[\w:]{3,}( [^<>]*)?>\s*<[\w:]{3,}[ >]": "XML",
    rb"ARROW1|\xff{4}": "an Arrow or Feather file",
    rb"%PDF-|\{\\rtf": "a PDF or RTF document",
    rb"(\s*(--|/\*).*\n)*\s*(CREATE TABLE|DROP TABLE|INSERT INTO) ": "SQL",
    rb"(?i)(\s*%.*\n)*\s*@relation ": "an ARFF file",
    rb"\x80[\x02-\x05]|\s*\[?\{u?'\w+': ": "a pickle or print of Python's, which is not JSON",
    rb"(---\s*\n)?(\w+:\s*\n)? *- \w+: .*\n +\w+: ": "YAML",
    rb"\|.*\|\s*\n\|[ :|]*-[ :|-]*\|": "a Markdown table",
}


class TableReader(Streams):
    """A file, a folder, a pandas DataFrame, or "-" for standard input.

    `lines` is for rows that will be written out again: there may be one review a line, or none, and
    JSON is kept exactly. `named` are columns that the user has named, which helps to find a header.
    `notes` are lines for a command to print. They are complete once all batches are read.
    """

    def __init__(
        self, source: Any, lines: bool = False, encoding: Any = None, named: Sequence[str] = ()
    ) -> None:
        super().__init__(encoding)
        path = Path(source) if isinstance(source, str | PathLike) else None
        self.name = {"None": "the DataFrame", "-": "standard input"}.get(str(path), str(path))
        self.lines, self.named = lines, named
        with self._reading():
            self.header, batches = self._open(path) if path else read_frame(source)
            self.columns = self.header.columns or ["text"]
            if len(self.columns) > MAX_COLUMNS:
                raise SentilabError(TOO_WIDE)
            self._is_scored = bool(self.header.rows) and "p_positive" in self.columns
            self._batches, empty = self._tidied(batches), dict.fromkeys(self.columns, strings([]))
            self.head: pa.RecordBatch = next(self._batches, None) or pa.record_batch(empty)
            if not lines and not len(self.head):
                raise SentilabError("it holds no reviews")

    def batches(self) -> Iterator[pa.RecordBatch]:
        """Every row, once; the first batch is `head`. A column's type may differ among batches."""
        with self._reading():
            yield from filter(len, chain([self.head], self._batches))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a damaged file makes the libraries raise nearly anything
            self.close()
            cause = error if isinstance(error, SentilabError) else getattr(error, "strerror", None)
            cause = "there is not enough memory" if isinstance(error, MemoryError) else cause
            cause = cause or f"it is cut short, damaged or locked ({listing([error])})"
            raise SentilabError(f"Cannot read {self.name}: {cause}.") from error

    def _open(self, path: Path) -> Contents:
        if path.is_dir():
            return read_folder(path, self)
        file = sys.stdin.buffer if str(path) == "-" else self.enter_context(path.open("rb"))
        if file.seekable() and not file.tell():
            return self._read(file, path.name.lower())
        first = next(later := arrivals(file), b"")
        parts, start = chain([first], later), first.decode("utf-8-sig", "replace")
        is_prose = self.lines and not self.named and not re.match(NOT_PROSE, start)
        if is_prose and self._read(BytesIO(first), "")[0] == Header(["text"]):  # it need not wait
            return Header(["text"]), (b for p in parts for b in as_lines(self.as_utf8(BytesIO(p))))
        return self._read(self.spooled(parts), path.name.lower())

    def _read(self, file: IO[bytes], name: str) -> Contents:
        """The content tells the format. The name only settles what that leaves open."""
        stream, name = self.unpacked(file, name)
        if _start(stream).startswith(b"PAR1\x15") or name.endswith(".parquet"):
            return read_parquet(stream)
        if _start(stream).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return read_workbook(b"".join(chunks(stream)), self.named)
        start = _start(stream := self.as_utf8(stream))
        is_json = name.endswith((".json", ".jsonl", ".ndjson"))
        if re.match(JSON, start) or (is_json and re.search(rb'(?m)^ *[\[{"]', start)):
            return read_json(stream, exact=self.lines)
        return read_delimited(stream, self.named, self.lines, name.endswith((".csv", ".tsv")))

    def _tidied(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """Without blank rows, or the header again where two exports were joined."""
        titles, rows, repeats = self.header.titles, self.header.rows, 0
        if titles:
            start = listing([" ".join(titles[0])[:60]])
            self.notes.append(f"Rows skipped above the header: {len(titles)}, from {start} on.")
        if len(rows) > 1:
            self.notes.append(f"Further rows of the header, skipped: {len(rows) - 1}.")
        if not rows and self.columns[0] == "column 1":
            self.notes.append("No row looks like a header, so the first is read as a review.")
        for batch in filter(len, batches):
            found = dict(zip(batch.schema.names, map(self._checked, batch.columns), strict=True))
            arrays = [found.get(name) or pa.nulls(len(batch)) for name in self.columns]
            again = np.any([_rows_like(arrays, row) for row in (*titles, *rows)], axis=0)
            repeats, kept = repeats + again.sum(), ~(again | _rows_like(arrays, []))
            batch = pa.record_batch(arrays, names=self.columns, metadata=batch.schema.metadata)
            if kept.any():
                yield batch if kept.all() else batch.filter(from_numpy(kept))
        if repeats:
            self.notes.append(f"Rows that repeat the header, skipped: {repeats:,}.")

    def _checked(self, array: pa.Array) -> pa.Array:
        is_large = array.get_total_buffer_size() > MAX_CHARACTERS
        if is_large and pc.max(pc.utf8_length(as_strings(array))).as_py() > MAX_CHARACTERS:
            raise SentilabError(f"a cell is longer than the limit of {MAX_CHARACTERS:,} characters")
        if self._is_scored and array.type == pa.string():
            # The apostrophe with which `predict` disarmed a formula is no part of the text.
            return pc.replace_substring_regex(array, f"^'({FORMULA})", r"\1")
        return array


def _start(stream: IO[bytes]) -> bytes:
    """The first bytes, unless they show a format that cannot be read."""
    start = next(chunks(stream, 20_000), b"").removeprefix(b"\xef\xbb\xbf")
    for magic, kind in FOREIGN.items():
        if re.match(magic, start[:2000]):
            raise SentilabError(f"it is {kind}" + ("" if ". " in kind else ". Export it as CSV"))
    return start


def _rows_like(arrays: list[pa.Array], row: list[str]) -> Any:
    """A mask of the rows that equal this one, padded with blanks."""
    like = np.ones(len(arrays[0]), bool)
    pairs = zip(arrays, chain(row, repeat("")), strict=False)
    for array, cell in sorted(pairs, key=lambda pair: pair[0].get_total_buffer_size()):
        texts = as_strings(array if like.all() else array.filter(from_numpy(like)))
        same = pc.is_in(texts, strings([cell, "\ufeff" + cell])).cast(pa.uint8())
        like[like] = np.from_dlpack(same) if cell.strip() else ~filled(texts)
        if not like.any():
            break
    return like


open_table = TableReader
