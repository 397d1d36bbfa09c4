"""Workbooks: XLSX, XLS and ODS."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO, Any

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

from sentilab.errors import SentilabError
from sentilab.files.cells import Row, from_rows, is_blank, listing
from sentilab.files.header import SAMPLE, Contents, Header, find_header, lined_up
from sentilab.files.names import role_of
from sentilab.files.streams import check_unpacked, chunks, parsing

MAX_CELLS = 50_000_000  # from A1 to a sheet's last row and column
CELL = re.compile(rb"""<(?:\w+:)?c\b([^>]*)(?<!/)>\s*<(?!/)(?:(?:\w+:)?v>(\d+)<)?""")
PLACE = re.compile(rb""" r=["']([A-Z]+)(\d+)""")


def read_workbook(stream: IO[bytes], named: Sequence[str]) -> Contents:
    with parsing("a workbook"):
        if zipfile.is_zipfile(stream):
            _check_size(zipfile.ZipFile(stream), stream.seek(0, 2))
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        samples = {name: [row for _, row in islice(_rows(book, name), SAMPLE)] for name in names}
    headers = {name: find_header(rows, named) for name, rows in samples.items() if rows}

    def merit(name: str) -> tuple[bool, bool, bool]:
        header = headers[name]
        has_text = "text" in map(role_of, header.names)
        has_rows = len(samples[name]) > len(header.rows)
        return has_rows, has_text and header.known > 1, has_text or len(header.columns) > 1

    if not headers:
        return Header([]), []
    best, *equals = [name for name in headers if merit(name) == max(map(merit, headers))]
    if equals:
        sheets = listing([best, *equals])
        raise SentilabError(f"the sheets {sheets} could each hold the reviews. Save one on its own")
    header = headers[best]
    rows = lined_up(islice(_rows(book, best), len(header.rows), None), len(header.columns), None)
    return header, from_rows(header.columns, rows)


def _rows(book: Any, name: str) -> Iterator[tuple[int, Row]]:
    """The numbered rows that are not blank. A merged cell counts for each of its rows."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sorted(sheet.merged_cell_ranges, reverse=True)
    except MergedCellsNotSupported:  # ODS
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    held: dict[int, tuple[int, Any]] = {}  # for a column, the merged cell's last row and value
    for number, cells in enumerate(sheet.iter_rows() if sheet.height else ()):
        row = list(map(_as_typed, cells))
        while merged and merged[-1][0][0] <= number:
            (_, column), (last, _) = merged.pop()
            if 0 <= (place := column - sheet.start[1]) < len(row):
                held[place] = last, row[place]
        if not all(map(is_blank, row)):
            for place, (last, value) in held.items():
                row[place] = value if number <= last else row[place]
            yield number + 1, row


def _as_typed(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)  # Excel stores every number as a float
    return None if cell == "" else cell


def _check_size(archive: zipfile.ZipFile, packed: int) -> None:
    """Calamine holds a full rectangle of cells, each with its own copy of a shared text, and
    aborts the process if that does not fit."""
    if "content.xml" in archive.namelist():  # ODS, which says how often a row or cell repeats
        table = archive.read("content.xml").split(b"<table:table-row")
        parts = ((row, cell) for row in table for cell in row.split(b"<table:table-cell")[1:])
        sizes = (
            _repeats(row) * _repeats(cell) * len(cell)
            for row, cell in parts
            if b":value-type" in cell
        )
        check_unpacked(sum(sizes), packed)
    shared = b"".join(archive.read(name) for name in archive.namelist() if "sharedStr" in name)
    lengths = list(map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:]))
    for name in (name for name in archive.namelist() if "worksheets/" in name):
        rows, columns, size, rest = 0, 0, 0, b""
        for chunk in chunks(archive.open(name)):
            whole, _, rest = (rest + chunk).rpartition(b"row>")
            for attributes, value in CELL.findall(whole):
                if value and (b't="s"' in attributes or b"t='s'" in attributes):
                    size += lengths[int(value)]
                if place := PLACE.search(attributes):
                    rows, columns = max(rows, int(place[2])), max(columns, _column(place[1]))
        check_unpacked(size, packed)
        if rows * columns > MAX_CELLS:
            raise SentilabError(
                f"a sheet spans more than the limit of {MAX_CELLS:,} cells. "
                "Delete stray cells far from the table, or save it as CSV"
            )


def _repeats(element: bytes) -> int:
    return int(found[1]) if (found := re.match(rb'[^>]*-repeated="(\d+)', element)) else 1


def _column(letters: bytes) -> int:
    return letters[-1] - 64 + (26 * _column(letters[:-1]) if len(letters) > 1 else 0)
