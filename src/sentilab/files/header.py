"""Rows of cells, as in CSV or a worksheet: finding the header, and lining rows up under it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import pyarrow as pa

from sentilab.errors import SentilabError
from sentilab.files.cells import Row, as_text, is_blank, listing
from sentilab.files.names import HEADING, distinct_names, plain, role_of
from sentilab.files.spellings import WORDS, looks_like_label

SAMPLE = 200  # rows that decide where the header is
TITLE_ROWS = 30  # rows that may stand above it
SURVEY_ROW = re.compile(r'\{"ImportId"|Open-Ended Response$')  # Qualtrics and SurveyMonkey


@dataclass(frozen=True)
class Header:
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)  # all that come before the data
    place: int | None = None  # which of them holds the names
    known: int = 0  # how many of the names are familiar

    @property
    def names(self) -> list[str]:
        return [] if self.place is None else self.rows[self.place]


Contents: TypeAlias = tuple[Header, Iterable[pa.RecordBatch]]


def find_header(sample: list[Row], named: Sequence[str]) -> Header:
    """From the first rows that are not blank. `named` are columns that the user has spoken of."""
    rows = [list(map(as_text, row)) for row in sample]
    known = [_known_names(row, set(map(plain, named))) for row in rows[:TITLE_ROWS]]
    place = _place(rows, known)
    if place is None:
        width = max(map(_width, rows), default=1)
        return Header(distinct_names([""] * width) if width > 1 else ["text"])
    names, start = rows[place], place + 1
    while start < min(len(rows), place + 3) and _continues(names, rows[start], rows[start + 1 :]):
        start += 1
    # Data past the header's last cell is no column: it is text split at a bare separator.
    width = max(_width(row[: len(names)]) for row in rows[place:])
    return Header(distinct_names(names[:width]), rows[:start], place, known[place])


def _place(rows: list[list[str]], known: list[int]) -> int | None:
    """The first row as wide as the table, unless a later one shows that it is still a title."""
    texts = [place for place, row in enumerate(rows) if "text" in map(role_of, row)]
    wide = {place: _width(row) for place, row in enumerate(rows) if _count(row) > 1}
    if not wide:  # one column, or only one in use
        return 0 if any(known[:1]) else next((place for place in texts if place < 3), None)
    usual = Counter(sorted(wide.values(), reverse=True)).most_common(1)[0][0]
    first = next(place for place in wide if wide[place] >= usual or place in texts)
    for place in range(first + 1, len(known)):
        row, below = rows[place], rows[place + 1 :]
        if known[place] > known[first] and not any(map(is_value, row)) and not _recurs(row, below):
            is_fuller = _count(row) > _count(rows[first]) or known[place] == _count(row) > 1
            if _over_values(row, below) or (is_fuller and first not in texts):
                first = place
    if first < TITLE_ROWS and (known[first] or _could_be_header(rows[first], rows[first + 1 :])):
        return first
    return 0 if known[0] and len(rows[0]) > 1 else None


def _known_names(row: list[str], named: set[str]) -> int:
    names = [cell for cell in row if role_of(cell) or plain(cell) in named]
    # "review,5" is data, though it holds a familiar name.
    is_data = len(names) == 1 and any(looks_like_label(cell) for cell in row if cell not in names)
    is_data = is_data and plain(names[0]) not in named
    return 0 if is_data or any(map(SURVEY_ROW.match, row)) else len(names)


def _could_be_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether unfamiliar words are names. In doubt they are data, so that no review is lost."""
    if any(is_value(cell) and cell.lower() not in ("y", "n") for cell in row):
        return False
    if _over_values(row, below):
        return True
    if _recurs(row, below) or any(
        name.endswith((".", "!")) and not HEADING.search(name) for name in row
    ):
        return False
    over_kinds = any(len(set(cells)) < len(below) / 5 for cells in zip(*below, strict=False))
    return over_kinds or all(len(name.split()) < 2 for name in row) or any(map(HEADING.search, row))


def _recurs(row: list[str], below: list[list[str]]) -> bool:
    """A name does not come again in its own column, unless the whole header does."""
    others = (other for other in below if list(map(plain, other)) != list(map(plain, row)))
    return any(a == b != "" for other in others for a, b in zip(row, other, strict=False))


def _continues(names: list[str], row: list[str], below: list[list[str]]) -> bool:
    """Whether a row is more of the header, as a survey's questions are."""
    if any(SURVEY_ROW.match(cell) for other in (row, *below[:1]) for cell in other):
        return True
    echoes = any(plain(a) == plain(b) != "" for a, b in zip(names, row, strict=False))
    return echoes and not any(map(is_value, row)) and _over_values(row, below)


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date or a label."""
    return looks_like_label(cell) or bool(re.fullmatch(r"\d[\d\s:/.,TZ+-]*([AP]M)?", cell))


def _over_values(row: list[str], below: list[list[str]]) -> bool:
    cells = (row[place].strip() for place in value_places(below) if place < len(row))
    return any(cell.lower() not in WORDS or cell.lower() in ("y", "n") for cell in cells)


def value_places(rows: Sequence[Row]) -> list[int]:
    """The places at which most rows hold a value."""
    places = Counter(p for row in rows[:20] for p, cell in enumerate(row) if is_value(cell))
    return [place for place, count in places.items() if count > len(rows[:20]) / 2]


def _count(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row)


def _width(row: Row) -> int:
    return next((end for end in range(len(row), 0, -1) if not is_blank(row[end - 1])), 0)


def lined_up(rows: Iterable[tuple[int, Row]], width: int, missing: str | None) -> Iterator[Row]:
    """Numbered rows, each made as wide as the table."""
    for number, row in rows:
        if len(row) > width and _width(row) > width:
            raise SentilabError(
                f"line {number} ({listing((as_text(cell)[:40] for cell in row), 4)}) has "
                f"{_width(row)} cells for {width} columns. Name every column, and quote text that "
                "holds the separator"
            )
        yield row if len(row) == width else [*row[:width], *[missing] * (width - len(row))]
