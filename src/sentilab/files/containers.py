"""Parquet files, folders and DataFrames."""

import io
import re
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

import pyarrow as pa

from sentilab.errors import SentilabError
from sentilab.files.cells import BATCH_BYTES, from_cells, from_rows
from sentilab.files.header import Contents, Header
from sentilab.files.names import distinct_names
from sentilab.files.streams import CLUTTER, MAX_LINE, TOO_LONG, as_utf8, check_unpacked, parsing

FOLDERS = {"pos": "pos", "positive": "pos", "neg": "neg", "negative": "neg"}


def read_parquet(stream: IO[bytes]) -> Contents:
    import pyarrow.parquet as pq

    packed = stream.seek(0, 2)
    with parsing("a Parquet file"):
        file = pq.ParquetFile(stream, buffer_size=BATCH_BYTES, pre_buffer=False)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_unpacked(sum(group.total_byte_size for group in groups), packed)
        check_unpacked(file.metadata.num_rows * file.metadata.num_columns, packed)
        columns, metadata = distinct_names(file.schema_arrow.names), file.schema_arrow.metadata

    def batches() -> Iterator[pa.RecordBatch]:
        held, size, total, rows = [], 0, 0, 0
        with parsing("a Parquet file"):
            # Few rows at a time: a value stored once may be long, and fill every row.
            for part in file.iter_batches(min(64 + (packed >> 16), 1024), use_threads=False):
                held.append(part)
                size, rows = size + part.get_total_buffer_size(), rows + len(part)
                if size >= BATCH_BYTES or rows == file.metadata.num_rows:
                    check_unpacked(total := total + size, packed)
                    (batch := pa.concat_batches(held)).validate(full=True)
                    yield batch.rename_columns(columns).replace_schema_metadata(metadata)
                    held, size = [], 0

    return Header(columns), batches()


def read_folder(path: Path, encoding: str | None, notes: list[str]) -> Contents:
    files = [each.relative_to(path) for each in sorted(path.rglob("*")) if each.is_file()]
    files = [file for file in files if not CLUTTER.search(file.as_posix())]
    if any(each.name.lower() in FOLDERS for each in path.iterdir()):
        sides = ((file, FOLDERS.get(file.parts[0].lower())) for file in files)
        rows = ((str(f), _review(path, f, encoding, notes), side) for f, side in sides if side)
        return Header(["file", "text", "label"]), from_rows(["file", "text", "label"], rows)
    if not (parts := [file for file in files if file.suffix.lower() in (".parquet", ".pq")]):
        raise SentilabError("it is a folder without Parquet files, and without pos/ and neg/ in it")
    columns = {name: None for part in parts for name in next(_part(path, part))}
    batches = (batch for part in parts for batch in islice(_part(path, part), 1, None))
    return Header(list(columns)), batches


def _part(folder: Path, file: Path) -> Iterator[Any]:
    """Its columns, then its batches. A folder called `stars=5` stands for a column."""
    keys = dict(unquote(name).split("=", 1) for name in file.parent.parts if "=" in name)
    with (folder / file).open("rb") as stream:
        header, batches = read_parquet(stream)
        keys = {key: value for key, value in keys.items() if key not in header.columns}
        yield [*header.columns, *keys]
        for batch in batches:
            for key, value in keys.items():
                cell: Any = int(value) if re.fullmatch(r"0|-?[1-9][0-9]*", value) else value
                cell = None if value == "__HIVE_DEFAULT_PARTITION__" else cell
                batch = batch.append_column(key, pa.repeat(from_cells([cell])[0], len(batch)))
            yield batch


def _review(folder: Path, file: Path, encoding: str | None, notes: list[str]) -> str:
    try:
        if (folder / file).stat().st_size > MAX_LINE:
            raise SentilabError(TOO_LONG)
        with ExitStack() as stack:
            text = as_utf8(io.BytesIO((folder / file).read_bytes()), encoding, notes, stack)
            text.seek(0)
            return text.read().decode("utf-8-sig").strip()
    except SentilabError as error:
        raise SentilabError(f"in {file}, {error}") from error


def read_frame(frame: Any) -> Contents:
    frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
    columns = distinct_names(list(map(str, frame.columns)))
    cells = frame.astype(object).where(frame.notna(), None)
    return Header(columns), from_rows(columns, cells.itertuples(index=False, name=None))
