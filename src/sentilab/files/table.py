"""The one reader: any source of reviews as named columns, in Arrow batches."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, repeat
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.errors import SentilabError
from sentilab.files.cells import FORMULA, as_strings, filled, from_numpy, listing, strings, to_numpy
from sentilab.files.containers import read_frame
from sentilab.files.formats import Opener
from sentilab.files.header import Contents
from sentilab.files.streams import MAX_CHARACTERS, MAX_COLUMNS, TOO_LONG, TOO_WIDE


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
            absent, present = pa.nulls(len(batch)), set(batch.schema.names)
            arrays = [
                self._checked(batch[name]) if name in present else absent for name in self.columns
            ]
            batch = pa.record_batch(arrays, names=self.columns, metadata=batch.schema.metadata)
            blank, again = _rows_like(batch, [[]]), _rows_like(batch, self.header.rows)
            repeats += int((again & ~blank).sum())
            if (kept := ~(blank | again)).any():
                yield batch if kept.all() else batch.filter(from_numpy(kept))
        if repeats:
            self.notes.append(f"Rows that repeat the header, skipped: {repeats:,}.")

    def _checked(self, array: pa.Array) -> pa.Array:
        if array.nbytes > MAX_CHARACTERS:
            lengths = to_numpy(pc.utf8_length(as_strings(array)))
            if lengths.max() > MAX_CHARACTERS:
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
        for array, cell in zip(batch.columns, chain(row, repeat("")), strict=False):
            rest = as_strings(array.take(from_numpy(places)) if len(places) < len(found) else array)
            spellings = strings([cell, "\ufeff" + cell])
            places = places[to_numpy(pc.is_in(rest, spellings)) if cell.strip() else ~filled(rest)]
            if not len(places):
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
            opener = Opener(lines, encoding, named, notes, stack)
            table = TableReader(name, opener.read(path) if path else read_frame(source), notes)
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
