"""Text with one record a line: CSV, TSV, labelled lines and bare reviews.

PyArrow reads a table for as long as it is regular. It forgives stray quotes and cannot pad a short
row, so from the first block with either the `csv` module takes over.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow

from sentilab.errors import SentilabError
from sentilab.files.cells import Row, from_rows, strings
from sentilab.files.header import SAMPLE, Contents, Header, find_header, lined_up, value_places
from sentilab.files.names import role_of
from sentilab.files.spellings import WORDS
from sentilab.files.streams import (
    CHUNK,
    MAX_CHARACTERS,
    MAX_COLUMNS,
    TOO_LONG,
    TOO_WIDE,
    blocks,
    chunks,
    lines_of,
)

SEPARATORS = "\t;,|"  # the rarer in prose, the more a steady count of it means
NO_SEPARATOR = "\x1f"  # ASCII's unit separator, which no review holds
FASTTEXT = re.compile(r"(?<!\S)__label__(\S+)[ \t]*(?:, )?")
MARKED = re.compile(r"@(positive|negative|neutral)\s*$")
NUMBERED = re.compile(r"^([+-]?\d|pos(?:itive)?|neg(?:ative)?|neutral) +")
CODE = re.compile(r" ?([^\s\d★]*[\d★]\S*|\d.{,15} stars?) ?")

csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True
    spaced: bool = False  # a space follows each separator


def read_delimited(stream: IO[bytes], named: Sequence[str], lines: bool, is_csv: bool) -> Contents:
    """`lines` lets a file that is not evidently a table be one review a line."""
    head = list(lines_of(islice(blocks(stream, 2 * CHUNK), 2)))
    written = [line.strip() for line in head if line.strip()] or [""]
    if written[0].startswith("__label__") or re.search(r"\s__label__\S+$", written[0]):
        return _labelled_lines(stream, FASTTEXT)
    if all(map(MARKED.search, written)) or (not lines and all(map(NUMBERED.match, written))):
        return _labelled_lines(stream, MARKED if MARKED.search(written[0]) else NUMBERED)

    stated = re.fullmatch(r'"?sep=([^"])"?[;,\t]*\s*', "".join(head[:1]), re.IGNORECASE)
    separators = stated[1] if stated else [each for each in SEPARATORS if each in "".join(head)]
    trials = [_Trial(head, each, named, skip=bool(stated)) for each in separators]
    if tables := [each for each in trials if each.is_table(lines and not stated, is_csv)]:
        best = max(tables, key=lambda each: (each.header.known, each.evenness, each.has_values))
    elif is_csv or (role_of(written[0].strip('"')) == "text" and len(head) > 1):
        best = _Trial(head, NO_SEPARATOR, named, skip=bool(stated))
    else:
        return read_lines(stream)
    return best.header, _batches(stream, best.dialect, best.header.columns, best.skipped)


def read_lines(stream: IO[bytes]) -> Contents:
    texts = (strings([line.rstrip("\r\n") for line in lines_of([part])]) for part in blocks(stream))
    return Header(["text"]), (pa.record_batch({"text": each}) for each in texts)


def _labelled_lines(stream: IO[bytes], label: re.Pattern[str]) -> Contents:
    lines = lines_of(blocks(stream))
    rows = ((" ".join(label.findall(line)), label.sub("", line).strip()) for line in lines)
    return Header(["label", "text"]), from_rows(["label", "text"], rows)


class _Trial:
    """One separator, tried on the first lines."""

    def __init__(self, head: list[str], separator: str, named: Sequence[str], skip: int) -> None:
        lines, mark = head[skip:] or [""], re.escape(separator)
        spaced = lines[0].count(separator) == lines[0].count(separator + " ") > 0
        spaced = spaced and any(re.match(rf'[^"]*\w{mark} +"', line) for line in lines[:SAMPLE])
        self.dialect = Dialect(separator, spaced=spaced)
        rows, sound = _sample(lines, self.dialect)
        if not sound and separator in ("\t", NO_SEPARATOR):
            # Such files are often written with no quoting, so that a quote is only text.
            bare, _ = _sample(lines, replace(self.dialect, quoted=False))
            if len({len(row) for _, row in bare[len(rows) // 2 :]}) == 1:
                self.dialect, rows = replace(self.dialect, quoted=False), bare
        self.rows = [row for _, row in rows[:SAMPLE]]
        self.header = find_header(self.rows, named)
        start = len(self.header.rows)
        self.skipped = skip + (rows[start - 1][0] if start else 0)  # lines before the data
        self.has_values = bool(value_places(self.rows[start:]))
        widths = Counter(map(len, self.rows[max(start - 1, 0) :]))
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        self.evenness = count / widths.total() if width > 1 else 0

    def is_table(self, lines: bool, is_csv: bool) -> bool:
        """Whether the separator parts columns, rather than the clauses of sentences."""
        names, known, is_first = self.header.names, self.header.known, not self.header.place
        has_text = "text" in map(role_of, names)
        if len(names) == 1:
            return False
        if known > 1 and (is_first or self.evenness > 0.9):
            return True
        if (is_csv or not lines) and (has_text or known > 1):
            return True
        if self.evenness <= (0.9 if lines else 0.5):
            return False
        if not lines and (names or self.has_values):
            return True
        if len(self.rows) < 2 or not is_first:
            return False
        is_prose = any(cell.startswith(" ") for cell in self.rows[0][1:])  # as after a comma
        is_evident = is_csv or self.dialect.separator == "\t" or bool(names and self.has_values)
        return has_text or (self.evenness == 1 and is_evident and not is_prose)


def _sample(head: list[str], dialect: Dialect) -> tuple[list[tuple[int, Row]], bool]:
    """The rows up to the first fault, and whether there was none."""
    rows: list[tuple[int, Row]] = []
    lines = iter(head)
    try:
        rows.extend(each for each in _split(lines, dialect, 0) if "".join(each[1]).strip())
    except SentilabError:
        # A sample of a longer file may end within a quoted cell.
        return rows, next(lines, None) is None and sum(map(len, head)) > 2 * CHUNK
    return rows, True


def _batches(
    stream: IO[bytes], dialect: Dialect, columns: list[str], done: int
) -> Iterator[pa.RecordBatch]:
    """The rows after the first `done` lines."""

    def is_regular(quoted: bool) -> bool:
        parsed = _regular(_after(stream, done), Dialect("\t", quoted), columns)
        return all(table is not None for table, _ in parsed)

    may_be_bare = dialect == Dialect("\t") and any(b'"' in chunk for chunk in chunks(stream))
    if may_be_bare and not is_regular(quoted=True) and is_regular(quoted=False):
        dialect = Dialect("\t", quoted=False)
    parts = _after(stream, done)
    for table, outcome in _regular(parts, dialect, columns):
        if table is None:
            rows = _split(lines_of(chain([outcome], parts)), dialect, done)
            yield from from_rows(columns, lined_up(rows, len(columns), ""))
        else:
            done += outcome
            yield from table.to_batches()


def _after(stream: IO[bytes], count: int) -> Iterator[bytes]:
    """The blocks after so many lines."""
    for block in blocks(stream):
        if count:
            *skipped, block = re.split(rb"\r\n?|\n|(?<=[^\r\n])\Z", block, maxsplit=count)
            count -= len(skipped)
        if block:
            yield block


def _regular(parts: Iterator[bytes], dialect: Dialect, columns: list[str]) -> Iterator[Any]:
    """Each block's table and number of lines; or None and the first block that is irregular."""
    kinds = arrow.ConvertOptions(column_types=dict.fromkeys(columns, pa.string()), check_utf8=False)
    rest = b""
    for part in parts:
        try:
            end, count = _whole_rows(rest := rest + part, dialect, len(columns))
            size = arrow.ReadOptions(column_names=columns, block_size=end + 1, use_threads=False)
            marks = arrow.ParseOptions(
                delimiter=dialect.separator, quote_char=dialect.quoted and '"'
            )
            table = arrow.read_csv(pa.py_buffer(rest)[:end], size, marks, kinds)
        except ValueError:
            break
        yield table, count
        rest = rest[end:]
    if rest:
        yield None, rest


def _whole_rows(block: bytes, dialect: Dialect, width: int) -> tuple[int, int]:
    """How many bytes and lines hold whole rows, if each quote opens or closes a cell."""
    data = np.frombuffer(block, np.uint8)
    ends = np.flatnonzero(data == ord("\n" if b"\n" in block else "\r"))
    quotes = np.flatnonzero(data == ord('"')) if dialect.quoted else ends[:0]
    beside = data.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip").tobytes()
    if dialect.spaced or beside.translate(None, f'"\r\n{dialect.separator}'.encode("ascii")):
        raise ValueError("a stray quote")
    closing = np.flatnonzero(np.searchsorted(quotes, ends) % 2 == 0)
    starts = np.concatenate([[0], ends[closing] + 1, [len(block)]])
    for row in np.flatnonzero(np.diff(closing, prepend=-1, append=len(ends)) > 1).tolist():
        if _is_merged(block[starts[row] : starts[row + 1]].decode(), dialect.separator, width):
            raise ValueError("two stray quotes")
    return (int(starts[-2]), int(closing.max()) + 1) if len(quotes) % 2 else (len(block), len(ends))


def _split(lines: Iterable[str], dialect: Dialect, before: int) -> Iterator[tuple[int, Row]]:
    """Each row, with the number of its last line."""
    quoting = csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE
    options = {"quoting": quoting, "skipinitialspace": dialect.spaced, "strict": True}
    reader, done = csv.reader(lines, delimiter=dialect.separator, **options), 0  # type: ignore[arg-type]
    try:
        for row in reader:
            if len(row) > MAX_COLUMNS:
                raise SentilabError(TOO_WIDE)
            mark = dialect.separator
            if reader.line_num > done + 1 and _is_merged(mark.join(row), mark, len(row)):
                raise csv.Error
            done = reader.line_num
            yield before + done, row
    except csv.Error as error:
        line = before + done + 1
        if "field limit" in str(error):
            raise SentilabError(f"on line {line}, {TOO_LONG}, or a quote is open") from error
        raise SentilabError(
            f'line {line} has a stray quote ("), or the file is cut short. '
            "Put quotes around the whole cell, and double those within it"
        ) from error


def _is_merged(row: str, separator: str, width: int) -> bool:
    """Whether two stray quotes have made one row of several lines that are each a whole row."""
    if width < 2 or row.count(separator, 0, max(row.find("\n"), 0) or row.find("\r")) != width - 1:
        return False
    parts = [line.split(separator) for line in row.splitlines() if line]
    if len(parts) < 2 or any(len(part) != width for part in parts):
        return False
    # A column of ids or labels would go on through the lines.
    pairs = zip(parts[0], parts[-1], strict=True)
    has_codes = any(_is_code(first) and _is_code(last) for first, last in pairs)
    return has_codes or (separator == "\t" and len(parts) > 2)


def _is_code(cell: str) -> bool:
    return bool(CODE.fullmatch(cell) or WORDS.get(cell.strip().lower()))
