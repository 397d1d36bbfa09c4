"""Text with one record a line: CSV, TSV, fastText's format and bare reviews."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from sentilab.errors import SentilabError
from sentilab.files.grid import (
    SAMPLE,
    Contents,
    Layout,
    Row,
    filled_rows,
    find_layout,
    label_places,
    lined_up,
)
from sentilab.files.names import role_of
from sentilab.files.streams import (
    BLOCK,
    MAX_CHARACTERS,
    MAX_COLUMNS,
    TOO_LONG,
    TOO_WIDE,
    text_lines,
)

SEPARATORS = "\t;,|"  # the rarer in prose, the more a steady count of it means
NO_SEPARATOR = "\ud800"  # cannot occur in decoded text
FASTTEXT = re.compile(r"(?<!\S)__label__(\S+)[ \t]*(?:, )?")

csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))


@dataclass(frozen=True)
class Reading:
    """One way to split a file, tried on its first lines."""

    dialect: dict[str, Any]
    layout: Layout
    rows: list[Row]

    @property
    def evenness(self) -> float:
        """The share of rows with the usual number of cells, if that is more than one."""
        widths = Counter(map(len, self.rows[max(self.layout.start - 1, 0) :]))
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        return count / widths.total() if width > 1 else 0

    @property
    def has_labels(self) -> bool:
        return bool(label_places(self.rows[self.layout.start :]))


def read_delimited(stream: IO[bytes], *, lines: bool, named_csv: bool) -> Contents:
    """`lines` lets a file that is not evidently a table be one review a line."""
    head = _first_lines(stream)
    first = next((line.strip() for line in head if line.strip()), "")
    if first.startswith("__label__") or re.search(r"\s__label__\S+$", first):
        return ["label", "text"], map(_fasttext_row, text_lines(stream))

    stated = re.fullmatch(r'"?sep=(.)"?[;,\t]*\s*', head[0], re.IGNORECASE) if head else None
    separators, skip = (stated[1], 1) if stated and stated[1] != '"' else (SEPARATORS, 0)
    head, text = head[skip:], "".join(head)
    readings = [_try(head, each) for each in separators if each in text]
    tables = [each for each in readings if _is_table(each, lines and not stated, named_csv)]
    if tables:
        best = max(tables, key=lambda each: (each.layout.known, each.evenness, each.has_labels))
    elif named_csv or (role_of(first.strip('"')) == "text" and len(head) > 1):
        best = _try(head, NO_SEPARATOR)
    else:
        return ["text"], ([line.rstrip("\r\n")] for line in text_lines(stream))
    rows = _split(islice(text_lines(stream), skip, None), best.dialect)
    return best.layout.columns, lined_up(rows, best.layout, "")


def _first_lines(stream: IO[bytes]) -> list[str]:
    head, size = [], 0
    for line in text_lines(stream):
        head.append(line)
        size += len(line)
        if size > BLOCK and len(head) > 5:
            break
    return head


def _fasttext_row(line: str) -> Row:
    return " ".join(FASTTEXT.findall(line)), FASTTEXT.sub("", line).strip()


def _is_table(reading: Reading, lines: bool, named_csv: bool) -> bool:
    """Whether the separator parts columns, rather than the clauses of sentences."""
    layout, separator = reading.layout, reading.dialect["delimiter"]
    if layout.start and len(layout.header) < 2:
        return False
    has_text = "text" in map(role_of, layout.header)
    if named_csv or not lines:
        if has_text or layout.known > 1:
            return True
    elif layout.known > 1:
        return layout.start == 1 or reading.evenness > 0.9
    elif has_text and layout.start == 1 < len(reading.rows) and reading.evenness > 0.9:
        return True
    if not lines:
        return reading.evenness > 0.5 and (bool(layout.header) or reading.has_labels)
    if reading.evenness < 1 or len(reading.rows) < 2 or layout.start > 1:
        return False
    if any(cell.startswith(" ") for cell in reading.rows[0][1:]):  # as after a comma in prose
        return False
    signs = bool(layout.header), reading.has_labels
    return any(signs) if named_csv or separator == "\t" else all(signs)


def _try(head: list[str], separator: str) -> Reading:
    spaced = any(re.match(rf'[^"]*\w{re.escape(separator)} +"', line) for line in head[:SAMPLE])
    spaced = spaced and head[0].count(separator) == head[0].count(separator + " ") > 0
    dialect = {"delimiter": separator, "strict": True, "skipinitialspace": spaced}
    rows, sound = _sample(head, dialect)
    if not sound and separator in ("\t", NO_SEPARATOR):
        # Such files are often written with no quoting, so that a quote is only text.
        bare = dialect | {"quoting": csv.QUOTE_NONE}
        bare_rows, _ = _sample(head, bare)
        if len({len(row) for row in bare_rows}) == 1:
            dialect, rows = bare, bare_rows
    rows = rows[:SAMPLE]
    return Reading(dialect, find_layout(rows), rows)


def _sample(head: list[str], dialect: dict[str, Any]) -> tuple[list[Row], bool]:
    """The rows up to the first fault, and whether there was none."""
    rows: list[Row] = []
    lines = iter(head)
    try:
        rows.extend(filled_rows(_split(lines, dialect)))
    except SentilabError:
        # A sample of a longer file may end within a quoted cell.
        return rows, next(lines, None) is None and sum(map(len, head)) > BLOCK
    return rows, True


def _split(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[Row]:
    reader, done = csv.reader(lines, **dialect), 0
    try:
        for row in reader:
            if len(row) > MAX_COLUMNS:
                raise SentilabError(TOO_WIDE)
            if reader.line_num > done + 1 and _is_merged(row, dialect["delimiter"]):
                raise csv.Error
            done = reader.line_num
            yield row
    except csv.Error as error:
        if "field limit" in str(error):
            raise SentilabError(f"on line {done + 1}, {TOO_LONG}, or a quote is open") from error
        raise SentilabError(
            f'line {done + 1} has a stray quote ("), or the file is cut short. '
            "Put quotes around the whole cell, and double those within it"
        ) from error


def _is_merged(row: Row, separator: str) -> bool:
    """Whether two stray quotes have made one row of several lines that are each a whole row."""
    parts: list[Row] = [line.split(separator) for line in separator.join(row).splitlines() if line]
    if len(row) < 2 or len(parts) < 2 or any(len(part) != len(row) for part in parts):
        return False
    return bool(set(label_places(parts[:1])) & set(label_places(parts[1:])))
