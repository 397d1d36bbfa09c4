"""A program that turns a workbook on standard input into the pickled rows of its visible sheets.

Calamine holds a full rectangle of cells, each with its own copy of a shared text, and aborts if
that does not fit. So it runs in a process of its own, with a cap on memory.
"""

import pickle
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def numbered_rows(book: Any, name: str, content: bytes) -> list[tuple[int, list[Any]]]:
    """The rows that are not blank. A merged cell counts for each of its rows."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        merged = _merged_in_ods(content, name)
    cells = enumerate(sheet.iter_rows() if sheet.height else ())
    rows = {at: list(map(_as_typed, row)) for at, row in cells if "".join(map(str, row)).strip()}
    for (first, column), (last, _) in sorted(merged, reverse=True):  # pandas' ranges overlap
        if first in rows and 0 <= (place := column - sheet.start[1]) < sheet.width:
            for at in range(first, min(last, sheet.end[0]) + 1):
                if at in rows and rows[at][place] is None:
                    rows[at][place] = rows[first][place]
    return [(at + 1, row) for at, row in rows.items()]


def _as_typed(cell: Any) -> Any:
    is_whole = isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53
    return int(cell) if is_whole else None if cell == "" else cell  # Excel has only floats


def _merged_in_ods(content: bytes, name: str) -> Iterator[Any]:
    xml, at = zipfile.ZipFile(BytesIO(content)).read("content.xml"), 0
    tables = ElementTree.XML(xml).iter(f"{ODS}table") if b"rows-spanned" in xml else ()
    rows = (table.iter(f"{ODS}table-row") for table in tables if table.get(f"{ODS}name") == name)
    for row in next(rows, ()):
        column = 0
        for cell in row:
            if span := cell.get(f"{ODS}number-rows-spanned"):
                yield (at, column), (at + int(span) - 1, column)
            column += int(cell.get(f"{ODS}number-columns-repeated", 1))
        at += int(row.get(f"{ODS}number-rows-repeated", 1))


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no cap, and the user's may be lower
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]), int(sys.argv[1])))
    book = CalamineWorkbook.from_filelike(BytesIO(content := sys.stdin.buffer.read()))
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    pickle.dump({name: numbered_rows(book, name, content) for name in names}, sys.stdout.buffer)
