"""Parquet files, Excel workbooks and folders with one review a file."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from sentilab.errors import SentilabError
from sentilab.files.cells import listing
from sentilab.files.grid import SAMPLE, Contents, Row, filled_rows, find_layout, lined_up
from sentilab.files.names import distinct_names, role_of
from sentilab.files.streams import (
    BLOCK,
    MAX_LINE,
    TOO_LONG,
    check_unpacked,
    size_of,
    text_blocks,
)

MAX_CELLS = 50_000_000  # from A1 to a sheet's last row and column
FOLDERS = {"pos": "pos", "positive": "pos", "neg": "neg", "negative": "neg"}


@contextmanager
def _parsing(kind: str) -> Iterator[None]:
    """A damaged file makes these libraries raise nearly anything, a Rust panic included."""
    try:
        yield
    except (SentilabError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        raise SentilabError(f"it is cut short, damaged or not {kind}. Export it again") from error


def read_parquet(stream: IO[bytes]) -> Contents:
    import pyarrow.parquet as pq

    packed = size_of(stream)
    with _parsing("a Parquet file"):
        file = pq.ParquetFile(stream, buffer_size=BLOCK, pre_buffer=False)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_unpacked(sum(group.total_byte_size for group in groups), packed)
        check_unpacked(file.metadata.num_rows * file.metadata.num_columns, packed)
        columns = distinct_names(file.schema_arrow.names)

    def rows() -> Iterator[Row]:
        unpacked = 0
        with _parsing("a Parquet file"):
            # Few rows at a time: a value stored once may be long, and fill every row.
            for batch in file.iter_batches(64, use_threads=False):
                unpacked += batch.get_total_buffer_size()
                check_unpacked(unpacked, packed)
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    return columns, rows()


def read_workbook(stream: IO[bytes]) -> Contents:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with _parsing("an XLSX workbook"):
        _check_workbook(stream)
        book = CalamineWorkbook.from_filelike(stream)
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        samples = {name: list(islice(filled_rows(_cells(book, name)), SAMPLE)) for name in names}
    layouts = {name: find_layout(rows) for name, rows in samples.items() if rows}

    def merit(name: str) -> tuple[bool, bool, bool]:
        layout = layouts[name]
        has_text = "text" in map(role_of, layout.header)
        has_rows = len(samples[name]) > layout.start
        return has_rows, has_text and layout.known > 1, has_text or len(layout.columns) > 1

    if not layouts:
        return [], []
    best = max(map(merit, layouts))
    chosen = [name for name in layouts if merit(name) == best]
    if len(chosen) > 1:
        raise SentilabError(
            f"the sheets {listing(chosen)} could each hold the reviews. Save one on its own"
        )
    return layouts[chosen[0]].columns, lined_up(_cells(book, chosen[0]), layouts[chosen[0]], None)


def _cells(book: Any, name: str) -> Iterator[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    for row in sheet.iter_rows() if sheet.height else ():
        yield list(map(_as_typed, row))


def _as_typed(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)  # Excel stores every number as a float
    return None if cell == "" else cell


def _check_workbook(stream: IO[bytes]) -> None:
    """Calamine holds a sheet as a full rectangle, and aborts the process if that does not fit."""
    import zipfile

    packed = size_of(stream)
    with zipfile.ZipFile(stream) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise SentilabError("it is an archive but no XLSX workbook. Unpack it, or save as CSV")
        check_unpacked(sum(member.file_size for member in archive.infolist()), packed)
        for name in archive.namelist():
            if "worksheets/" in name and _extent(archive.open(name)) > MAX_CELLS:
                raise SentilabError(
                    f"a sheet spans more than the limit of {MAX_CELLS:,} cells. "
                    "Delete stray cells far from the table, or save it as CSV"
                )
    stream.seek(0)


def _extent(sheet: IO[bytes]) -> int:
    rows, columns, block = 0, 0, b""
    while more := sheet.read(BLOCK):
        block = block[-20:] + more
        if cells := re.findall(rb""" r=["']([A-Z]+)(\d+)["']""", block):
            letters, numbers = zip(*cells, strict=True)
            last = max(set(letters), key=lambda name: (len(name), name))
            columns = max(columns, sum((c - 64) * 26**power for power, c in enumerate(last[::-1])))
            rows = max(rows, *map(int, numbers))
    return rows * columns


def read_folder(path: Path) -> Contents:
    folders = [each for each in sorted(path.iterdir()) if each.name.lower() in FOLDERS]
    if not folders:
        raise SentilabError("it is a folder without pos/ and neg/ in it. Name those two's parent")
    return ["file", "text", "label"], (
        (str(file), _read_review(path, file), FOLDERS[folder.name.lower()])
        for folder in folders
        for file in sorted(each.relative_to(path) for each in folder.rglob("*") if each.is_file())
        if not re.search(r"/\.|/thumbs\.db$|/desktop\.ini$", file.as_posix(), re.IGNORECASE)
    )


def _read_review(folder: Path, file: Path) -> str:
    try:
        if (folder / file).stat().st_size > MAX_LINE:
            raise SentilabError(TOO_LONG)
        return b"".join(text_blocks(io.BytesIO((folder / file).read_bytes()))).decode().strip()
    except SentilabError as error:
        raise SentilabError(f"in {file}, {error}") from error
