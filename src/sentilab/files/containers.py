"""Parquet files, workbooks, folders and DataFrames."""

import pickle
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

import pyarrow as pa

from sentilab.errors import SentilabError
from sentilab.files.cells import BATCH_BYTES, from_cells, in_batches, listing
from sentilab.files.header import SAMPLE, Contents, Header, find_header, from_rows, with_all_columns
from sentilab.files.names import distinct_names
from sentilab.files.streams import CLUTTER, MAX_RATIO, Streams, check_unpacked, chunks

FOLDERS = {"pos": "pos", "positive": "pos", "neg": "neg", "negative": "neg"}
WORKBOOK_MEMORY = 2**31  # room for 50 million cells


def read_parquet(stream: IO[bytes]) -> Contents:
    import pyarrow.parquet as pq

    packed, file = stream.seek(0, 2), pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    check_unpacked(sum(g.total_byte_size + g.num_rows * g.num_columns for g in groups), packed)
    columns, metadata = distinct_names(file.schema_arrow.names), file.schema_arrow.metadata

    def batches() -> Iterator[pa.RecordBatch]:
        # Few rows at a time: a value stored once may be long, and fill every row.
        parts, total = file.iter_batches(min(64 + (packed >> 16), 1024), use_threads=False), 0
        for held in in_batches(parts, pa.RecordBatch.get_total_buffer_size):
            (batch := pa.concat_batches(held)).validate(full=True)
            check_unpacked(total := total + batch.get_total_buffer_size(), packed)
            yield batch.rename_columns(columns).replace_schema_metadata(metadata)

    return Header(columns), batches()


def read_workbook(content: bytes, named: Sequence[str]) -> Contents:
    memory = WORKBOOK_MEMORY + MAX_RATIO * len(content)
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheets.py")), str(memory)]
    run = subprocess.run(command, input=content, capture_output=True)
    if run.returncode < 0 or re.search(rb"memory allocation|MemoryError|Cell limit", run.stderr):
        remedy = "Delete any stray cells far from the table, or save it as CSV"
        raise SentilabError(f"it unpacks to over the limit on memory. {remedy}")
    if run.returncode:
        raise SentilabError("it is cut short, damaged or locked, or a document but no workbook")
    check_unpacked(len(run.stdout), len(content))
    sheets = {name: rows for name, rows in pickle.loads(run.stdout).items() if rows} or {"": []}
    headers = {n: find_header([r for _, r in rows[:SAMPLE]], named) for n, rows in sheets.items()}

    merits = {
        name: (
            len(sheets[name]) > h.height,
            h.has_text and h.known > 1,
            h.has_text or len(h.columns) > 1,
        )
        for name, h in headers.items()
    }
    if len(best := [name for name in sheets if merits[name] == max(merits.values())]) > 1:
        raise SentilabError(f"the sheets {listing(best)} could each hold reviews. Save one alone")
    header = headers[best[0]]
    return header, from_rows(header.columns, sheets[best[0]][header.height :])


def read_folder(folder: Path, streams: Streams) -> Contents:
    files = [each.relative_to(folder) for each in sorted(folder.rglob("*")) if each.is_file()]
    files = [file for file in files if not re.search(CLUTTER, file.as_posix())]
    if any(each.name.lower() in FOLDERS for each in folder.iterdir()):
        sides = ((file, FOLDERS.get(file.parts[0].lower())) for file in files)
        rows = ((str(file), _review(folder, file, streams), side) for file, side in sides if side)
        return Header(columns := ["file", "text", "label"]), from_rows(columns, enumerate(rows))
    if not (parts := [file for file in files if file.suffix.lower() in (".parquet", ".pq")]):
        raise SentilabError("it is a folder without Parquet files, and without pos/ and neg/ in it")
    return with_all_columns(lambda: (batch for part in parts for batch in _part(folder, part)))


def _review(folder: Path, file: Path, streams: Streams) -> str:
    try:
        text = streams.as_utf8(BytesIO((folder / file).read_bytes()))
        return b"".join(chunks(text)).decode("utf-8-sig").strip()
    except ValueError as error:
        raise SentilabError(f"in {file}, {error}") from error


def _part(folder: Path, file: Path) -> Iterator[pa.RecordBatch]:
    """A folder called `stars=5` stands for a column."""
    keys = dict(unquote(name).split("=", 1) for name in file.parent.parts if "=" in name)
    with (folder / file).open("rb") as stream:
        for batch in read_parquet(stream)[1]:
            for key in [key for key in keys if key not in batch.schema.names]:
                cell: Any = None if keys[key] == "__HIVE_DEFAULT_PARTITION__" else keys[key]
                cell = int(cell) if re.fullmatch(r"0|-?[1-9][0-9]*", keys[key]) else cell
                batch = batch.append_column(key, pa.repeat(from_cells([cell])[0], len(batch)))
            yield batch


def read_frame(frame: Any) -> Contents:
    frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
    columns = distinct_names(list(map(str, frame.columns)))
    size = 1 + int(BATCH_BYTES / (100 + frame.memory_usage(deep=True).sum() / (len(frame) or 1)))
    parts = (frame.iloc[start : start + size].items() for start in range(0, len(frame), size))
    arrays = ([_from_series(series) for _, series in part] for part in parts)
    return Header(columns), (pa.record_batch(each, names=columns) for each in arrays)


def _from_series(series: Any) -> pa.Array:
    if series.dtype.kind in "iu" or getattr(series.dtype, "storage", "") == "pyarrow":
        with suppress(TypeError):  # a sparse column
            return pa.concat_arrays(pa.table({"": series})[0].chunks)
    return from_cells(series.astype(object).where(series.notna(), None).tolist())
