"""Rows of cells, as in CSV or a worksheet: finding the header, and lining rows up under it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

import pyarrow as pa

from sentilab.errors import SentilabError
from sentilab.files.cells import as_text, from_cells, in_batches
from sentilab.files.names import HEADING, distinct_names, plain, role_of
from sentilab.files.spellings import WORDS, is_value

SAMPLE, TITLE_ROWS = 200, 30  # rows that decide where the header is, and that may stand above it
MAX_COLUMNS = 20_000
TOO_WIDE = f"it has more than the limit of {MAX_COLUMNS:,} columns"
KEPT = 2**28  # bytes of batches that wait in memory, so that they are read only once
SURVEY_ROW = re.compile(r'\{"ImportId"|Open-Ended Response$')  # Qualtrics and SurveyMonkey


class Header(NamedTuple):
    columns: list[str]
    rows: Sequence[list[str]] = ()  # the names as typed, and what a survey has put under them
    titles: Sequence[list[str]] = ()  # the rows above them
    known: int = 0  # how many of the names are familiar

    @property
    def height(self) -> int:
        return len(self.titles) + len(self.rows)

    @property
    def has_text(self) -> bool:
        return bool(self.rows) and "text" in map(role_of, self.columns)


Contents = tuple[Header, Iterable[pa.RecordBatch]]


def find_header(sample: list[Any], named: Sequence[str]) -> Header:
    """From the first rows that are not blank. `named` are columns that the user has spoken of."""
    rows = [list(map(as_text, row[: MAX_COLUMNS + 1])) for row in sample]
    spoken = set(map(plain, named)) - {""}
    known = [_known_names(*pair, spoken) for pair in pairwise([*rows, []][: TITLE_ROWS + 1])]
    if (place := _place(rows, known)) is None:
        width = max(map(_width, rows), default=1)
        return Header(distinct_names([""] * width) if width > 1 else ["text"])
    names, end = rows[place], place + 1
    while end < min(len(rows), place + 3) and _continues(names, rows[end], rows[end + 1 :]):
        end += 1
    # Data past the header's last cell is no column: it is text split at a bare separator.
    width = max(_width(row[: len(names)]) for row in rows[place:])
    return Header(distinct_names(names[:width]), rows[place:end], rows[:place], known[place])


def _known_names(row: list[str], below: list[str], spoken: set[str]) -> int:
    """One familiar name beside a value is data, as "review,5" is. "No" over a number is none."""
    familiar = sum(bool(role_of(cell)) or plain(cell) in spoken for cell in row)
    pairs = zip_longest(row, below, fillvalue="")
    values = (is_value(a) and not (a.strip(". ").isalpha() and b[:1].isdigit()) for a, b in pairs)
    is_data = familiar == 1 and any(values) and not spoken & set(map(plain, row))
    return 0 if is_data or any(map(SURVEY_ROW.match, row)) else familiar


def _place(rows: list[list[str]], known: list[int]) -> int | None:
    """The first row as wide as the table, unless a later one shows that it is still a title."""
    texts = [place for place, row in enumerate(rows[:TITLE_ROWS]) if "text" in map(role_of, row)]
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows]
    wide = {place: _width(row) for place, row in enumerate(rows) if counts[place] > 1}
    if not wide:  # one column, or only one in use
        return 0 if any(known[:1]) else next((place for place in texts if place < 3), None)
    usual = Counter(sorted(wide.values(), reverse=True)).most_common(1)[0][0]
    first = next(place for place in wide if wide[place] >= usual or place in texts)
    for place in range(first + 1, len(known)):
        is_fuller = counts[place] > counts[first] or known[place] == counts[place] > 1
        if known[place] > known[first] and _are_names(
            rows, place, is_fuller and first not in texts
        ):
            first = place
    row, below = rows[first], rows[first + 1 :]
    over_kinds = any(len(set(cells)) < len(below) / 5 for cells in zip(*below, strict=False))
    headings = [re.search(HEADING, cell) for cell in row]
    is_likely = over_kinds or any(headings) or all(len(cell.split()) < 2 for cell in row)
    is_likely &= all(h or c[-1:] not in (".", "!") for c, h in zip(row, headings, strict=True))
    if first < TITLE_ROWS and (known[first] or _are_names(rows, first, is_likely)):
        return first
    return 0 if known[0] and len(rows[0]) > 1 else None


def _are_names(rows: list[list[str]], place: int, is_likely: bool) -> bool:
    """Names are no values, and do not recur in their columns. In doubt a row is a review."""
    row, below = rows[place], [other for other in rows[place + 1 :] if other != rows[place]]
    if any(is_value(cell) and cell.lower() not in ("y", "n") for cell in row):
        return False
    recurs = any(a == b != "" for other in below for a, b in zip(row, other, strict=False))
    return not recurs and (is_likely or over_values(row, below))


def _continues(names: list[str], row: list[str], below: list[list[str]]) -> bool:
    """Whether a row is more of the header, as a survey's questions are."""
    if any(SURVEY_ROW.match(cell) for other in (row, *below[:1]) for cell in other):
        return True
    echoes = any(plain(a) == plain(b) != "" for a, b in zip(names, row, strict=False))
    return echoes and _are_names([row, *below], 0, is_likely=False)


def over_values(names: list[str], below: list[list[str]]) -> bool:
    """Whether a name, rather than a blank or "N/A", stands over numbers, dates or labels."""
    columns = zip(names, zip_longest(*below[:20], fillvalue=""), strict=False)
    named = (cells for name, cells in columns if WORDS.get(name.strip().lower()) != 0)
    return any(sum(map(is_value, cells)) > len(cells) / 2 for cells in named)


def _width(row: Sequence[Any]) -> int:
    return next((end for end in range(len(row), 0, -1) if as_text(row[end - 1]).strip()), 0)


def from_rows(columns: list[str], rows: Iterable[tuple[int, Any]]) -> Iterator[pa.RecordBatch]:
    """Numbered rows, each made as wide as the table."""
    width = len(columns)
    for held in in_batches(rows, lambda row: sum(map(len, map(str, row[1])))):
        for number, row in held:
            if len(row) > width and _width(row) > width:
                fault = f"line {number} has {_width(row)} cells for {width} columns"
                raise SentilabError(f"{fault}. Name each column, and quote text with a separator")
        cells = ([row[p] if p < len(row) else None for _, row in held] for p in range(width))
        yield pa.record_batch(list(map(from_cells, cells)), names=columns)


def with_all_columns(read: Callable[[], Iterator[pa.RecordBatch]]) -> Contents:
    """The last batch may bring a new column, so the columns are known only after a whole pass."""
    columns, kept, size = dict[str, None](), [], 0
    for batch in read():
        columns |= dict.fromkeys(batch.schema.names)
        if (size := size + batch.get_total_buffer_size()) <= KEPT:
            kept.append(batch)
    return Header(list(columns)), kept if size <= KEPT else read()
