"""Rows of cells, as in CSV or a worksheet: finding the header, and lining rows up under it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sentilab.errors import SentilabError
from sentilab.files.cells import as_text, is_blank, listing
from sentilab.files.names import distinct_names, role_of, unnamed
from sentilab.files.spellings import looks_like_label

SAMPLE = 200  # rows that decide the layout
TITLE_ROWS = 30  # rows that may stand above the header

Row = Sequence[Any]
Contents = tuple[list[str], Iterable[Row]]  # column names, and rows of just that width


@dataclass(frozen=True)
class Layout:
    header: list[str]  # empty if there is none
    start: int  # how many rows that are not blank come before the data
    known: int  # how many of the header's names are familiar
    columns: list[str]


def filled_rows(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if not all(map(is_blank, row)))


def find_layout(sample: list[Row]) -> Layout:
    """The layout of a table, from its first rows that are not blank."""
    place, known = _find_header(sample)
    header = [] if place is None else list(map(as_text, sample[place]))
    start = 0 if place is None else place + 1
    named = _width(header)
    used = max(map(_width, sample[start:]), default=1)
    # Data past the header's last cell is no column: it is text split at a bare separator.
    width = max(named, min(used, len(header))) if header else used
    columns = distinct_names(header[:width]) or list(map(unnamed, range(width)))
    return Layout(header, start, known, ["text"] if width == 1 and not header else columns)


def _find_header(sample: list[Row]) -> tuple[int | None, int]:
    filled = [sum(not is_blank(cell) for cell in row) for row in sample]
    wide = next((place for place, count in enumerate(filled) if count > 1), None)
    known = [_known_names(row) for row in sample[:TITLE_ROWS]]
    if wide is None:  # one column, or only one in use
        texts = (p for p, row in enumerate(sample[:3]) if "text" in map(role_of, map(str, row)))
        place = 0 if any(known[:1]) else next(texts, None)
        return place, int(place is not None)
    if max(known) > 1:
        return known.index(max(known)), max(known)
    if wide < TITLE_ROWS and (known[wide] or _could_be_header(sample[wide], sample[wide + 1 :])):
        return wide, known[wide]
    return (0, 1) if known[0] and len(sample[0]) > 1 else (None, 0)


def _known_names(row: Row) -> int:
    names = [cell for cell in row if isinstance(cell, str) and role_of(cell)]
    # "review,5" is data, though it holds a familiar name.
    is_data = len(names) == 1 and any(looks_like_label(cell) for cell in row if cell not in names)
    return 0 if is_data else len(names)


def _could_be_header(row: Row, below: list[Row]) -> bool:
    if not all(cell is None or isinstance(cell, str) for cell in row):
        return False
    names = [cell for cell in row if not is_blank(cell)]
    if any(looks_like_label(name) and name.lower() not in ("y", "n") for name in names):
        return False
    # A survey's questions are long, but stand over a column of ratings.
    over_labels = any(not is_blank(row[p]) for p in label_places(below) if p < len(row))
    return over_labels or all(len(name.split()) <= 3 and name[-1] not in ".!" for name in names)


def label_places(rows: list[Row]) -> list[int]:
    """The places at which most rows hold a number or a label."""
    rows = rows[:20]
    return [
        place
        for place in range(max(map(len, rows), default=0))
        if sum(place < len(row) and looks_like_label(row[place]) for row in rows) > len(rows) / 2
    ]


def _width(row: Row) -> int:
    return next((end for end in range(len(row), 0, -1) if not is_blank(row[end - 1])), 0)


def lined_up(rows: Iterable[Row], layout: Layout, missing: Any) -> Iterator[Row]:
    """The rows of data, each as wide as the table."""
    width = len(layout.columns)
    for number, row in enumerate(islice(filled_rows(rows), layout.start, None), 1):
        if row == layout.header:  # where two exports were joined
            continue
        if len(row) != width:
            if _width(row) > width:
                raise SentilabError(
                    f"row {number} of the data ({listing(row, 4)}) has {_width(row)} cells for "
                    f"{width} columns. Name every column, and quote text that holds the separator"
                )
            row = [*row[:width], *[missing] * (width - len(row))]
        yield row
