"""Text with one record a line: CSV, TSV, labelled lines and bare reviews.

PyArrow reads a table for as long as it is regular. It forgives stray quotes and cannot pad a short
row, so from the first block with either the `csv` module takes over.
"""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import islice
from statistics import mode
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow

from sentilab.errors import SentilabError
from sentilab.files.cells import in_batches, strings
from sentilab.files.header import SAMPLE, Contents, Header, find_header, from_rows, over_values
from sentilab.files.names import role_of
from sentilab.files.spellings import is_value
from sentilab.files.streams import CHUNK, MAX_LINE, blocks, decoded

SEPARATORS = "\t;,|"  # the rarer in prose, the more a steady count of it means
NO_SEPARATOR = "\x1f"  # ASCII's unit separator, which no review holds
MARKED = r"(?<!\S)__label__(\S+)\s*(?:, )?", r"@(positive|negative|neutral)\s*$"
NUMBERED = r"^([+-]?\d|pos(?:itive)?|neg(?:ative)?|neutral) +"  # which a bare review may be too

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


def read_delimited(stream: IO[bytes], named: Sequence[str], lines: bool, is_csv: bool) -> Contents:
    """`lines` lets a file that is not evidently a table be one review a line."""
    head = list(lines_of(islice(blocks(stream, CHUNK), 3)))
    written = [line for line in head if line.strip()][:SAMPLE] or [""]
    for label in map(re.compile, MARKED if lines else [*MARKED, NUMBERED]):
        if all(map(label.search, written)) or written[0].startswith("__label__"):
            texts = lines_of(blocks(stream))
            rows = ((" ".join(label.findall(text)), label.sub("", text).strip()) for text in texts)
            return Header(["label", "text"]), from_rows(["label", "text"], enumerate(rows))
    stated = re.fullmatch(r'(?i)"?sep=([^"])"?[;,\t]*\s*', "".join(head[:1]))
    separators = stated[1] if stated else [each for each in SEPARATORS if each in "".join(head)]
    trials = [Delimited(head, each, named, skip=bool(stated)) for each in separators]
    if tables := [each for each in trials if each.is_table(lines and not stated, is_csv)]:
        best = max(tables, key=lambda each: (each.header.known, each.evenness, each.has_values))
    elif is_csv or (role_of(written[0].strip('"\r\n')) == "text" and len(head) > 1):
        best = Delimited(head, NO_SEPARATOR, named, skip=bool(stated))
    else:
        return Header(["text"]), as_lines(stream)
    return best.header, best.batches(stream)


def lines_of(parts: Iterable[bytes]) -> Iterator[str]:
    """Without the byte-order mark of each export that the file was joined from."""
    return (x.removeprefix("\ufeff") for text in decoded(parts) for x in StringIO(text, newline=""))


def as_lines(stream: IO[bytes]) -> Iterator[pa.RecordBatch]:
    for held in in_batches(lines_of(blocks(stream)), len):
        yield pa.record_batch({"text": strings([line.rstrip("\r\n") for line in held])})


class Delimited:
    """A file as one separator would split it, judged by its first lines."""

    def __init__(self, head: list[str], separator: str, named: Sequence[str], skip: int) -> None:
        self.separator, self.skip, numbered = separator, skip, list[Any]()
        self.width = 1 + mode(line.count(separator) for line in head or [""])
        top = "".join(head[skip : skip + 1])
        self.spaced = top.count(separator) == top.count(f"{separator} ") > 0
        with suppress(SentilabError):  # the first lines may end within a cell
            rows = self._split(head, self._is_quoted(BytesIO("".join(head).encode())))
            numbered.extend(islice((row for row in rows if "".join(row[1]).strip()), SAMPLE))
        self.rows = [row for _, row in numbered]
        self.header = header = find_header(self.rows, named)
        if start := header.height:
            self.skip = numbered[start - 1][0]
        self.has_values = over_values(header.columns, self.rows[start:])
        widths = [len(row) for row in self.rows[max(start - 1, 0) :]] or [0]
        self.evenness = widths.count(mode(widths)) / len(widths) if mode(widths) > 1 else 0

    def is_table(self, lines: bool, is_csv: bool) -> bool:
        """Whether the separator parts columns, rather than the clauses of sentences."""
        header, has_text, is_even = self.header, self.header.has_text, self.evenness > 0.9
        if header.rows and len(header.rows[0]) == 1:
            return False
        if header.known > 1 or (has_text and (is_csv or not lines)):
            return is_csv or not lines or is_even or not header.titles
        if not lines and (header.rows or self.has_values):
            return self.evenness > 0.5
        is_evident = is_csv or self.separator == "\t" or bool(header.rows and self.has_values)
        is_evident = is_evident and self.evenness == 1 and not self.spaced
        return is_even and len(self.rows) > 1 and not header.titles and (has_text or is_evident)

    def batches(self, stream: IO[bytes]) -> Iterator[pa.RecordBatch]:
        columns, quoted, done = self.header.columns, self._is_quoted(stream), 0
        syntax = arrow.ParseOptions(delimiter=self.separator, quote_char=quoted and '"')
        types = arrow.ConvertOptions(column_types=dict.fromkeys(columns, pa.string()))
        whole = arrow.ReadOptions(use_threads=False, skip_rows=self.skip, column_names=columns)
        try:
            for block in self._whole_rows(stream) if quoted else blocks(stream):
                whole.block_size = len(block) + 1
                table = arrow.read_csv(pa.py_buffer(block), whole, syntax, types)
                yield from table.to_batches()
                whole.skip_rows, done = 0, done + len(table)
        except ValueError:
            rows = self._split(lines_of(blocks(stream)), quoted)
            yield from from_rows(columns, islice(rows, done, None))

    def _is_quoted(self, stream: IO[bytes]) -> bool:
        """TSV often has no quoting. Then it has stray quotes, and none explains a broken line."""
        if self.separator not in ("\t", NO_SEPARATOR):
            return True
        with suppress(ValueError):
            rows = self._split(lines_of(blocks(stream)), quoted=True)
            deque(self._whole_rows(stream) if self.width > 1 else rows, maxlen=0)
            return True
        broken = (x for x in lines_of(blocks(stream)) if x.count(self.separator) != self.width - 1)
        return any('"' in line for line in broken)

    def _whole_rows(self, stream: IO[bytes]) -> Iterator[memoryview]:
        """Blocks that end with a row, for as long as each quote opens or closes a cell."""
        rest, edges = b"", f'"\r\n{self.separator}'.encode("ascii")
        for part in blocks(stream):
            data = np.frombuffer(block := rest + part, np.uint8)
            quotes, ends = np.flatnonzero(data == ord('"')), np.flatnonzero(data == ord("\n"))
            beside = data.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip")
            closing = np.flatnonzero(np.searchsorted(quotes, ends) % 2 == 0)
            starts = np.concatenate([[0], ends[closing] + 1, [len(block)]])
            tall = np.flatnonzero(np.diff(closing, prepend=-1, append=len(ends)) > 1)
            rows = (block[starts[row] : starts[row + 1]].decode() for row in tall)
            if beside.tobytes().translate(None, edges) or any(map(self._is_merged, rows)):
                raise ValueError("a stray quote")
            end = starts[-2] if len(quotes) % 2 else len(block)
            yield memoryview(block)[:end]
            if len(rest := block[end:]) > MAX_LINE:
                break
        if rest:
            raise ValueError("an open quote")

    def _split(self, lines: Iterable[str], quoted: bool) -> Iterator[tuple[int, list[str]]]:
        """Each row, with the number of its last line."""
        syntax: Any = {"quotechar": '"' if quoted else None, "skipinitialspace": self.spaced}
        lines, done = islice(lines, self.skip, None), 0
        reader = csv.reader(lines, delimiter=self.separator, strict=True, **syntax)
        try:
            for row in reader:
                if reader.line_num > done + 1 and self._is_merged(self.separator.join(row)):
                    raise csv.Error
                done = reader.line_num
                yield from [(self.skip + done, row)] if row else []
        except csv.Error as error:
            raise SentilabError(
                f'line {self.skip + done + 1} has a stray quote ("), or the file is cut short. '
                "Put quotes around the whole cell, and double those within it"
            ) from error

    def _is_merged(self, row: str) -> bool:
        """Whether two stray quotes have made one row of several lines that are each a whole row."""
        if f"{self.separator} " in row and not self.spaced:  # as in prose
            return False
        lines = [line.split(self.separator) for line in row.splitlines() if line]
        if min(self.width, len(lines)) < 2 or any(len(line) != self.width for line in lines):
            return False
        # A column of ids or labels would go on through the lines.
        codes = (
            all(is_value(c) or re.fullmatch(r"\S*\d\S*", c) for c in column)
            for column in zip(*lines, strict=True)
        )
        return any(codes) or (self.separator == "\t" and len(lines) > 2)
