"""The tables that pass from one job to the next: Parquet, with a note in JSON."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sentilab.kernels import Array

NOTE = b"sentilab"
TEXTS = pa.schema({"text": pa.large_string()})
TEXTS_AT_ONCE = 10_000


def write_rows(path: Path, parts: Iterable[dict[str, Any]], note: Any = None) -> None:
    """Parts with the same columns, end to end. A single value fills its part's column."""

    def table(part: dict[str, Any]) -> Any:
        size = max(len(column) for column in part.values() if getattr(column, "ndim", 0))
        return pa.table({name: _column(values, size) for name, values in part.items()})

    whole = pa.concat_tables(map(table, parts), promote_options="default")
    write_table(path, whole, note, {"id": "DELTA_BINARY_PACKED"})


def write_table(path: Path, table: Any, note: Any, encodings: dict[str, str]) -> None:
    pq.write_table(
        table.replace_schema_metadata({NOTE: json.dumps(note)}),
        path,
        compression="zstd",
        column_encoding=encodings,
        use_dictionary=[name for name in table.column_names if name not in encodings],
    )


def read_rows(path: Path) -> dict[str, Array]:
    with pq.ParquetFile(path) as file:
        table = file.read(use_threads=False)
    return {name: _array(table[name].combine_chunks()) for name in table.column_names}


def read_note(path: Path) -> Any:
    return json.loads(pq.read_schema(path).metadata[NOTE])


def write_texts(path: Path, batches: Iterable[Any]) -> None:
    """A review's id is its row here."""
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}
    with pq.ParquetWriter(path, TEXTS, **options) as writer:
        for texts in batches:
            writer.write_table(pa.table([texts], ["text"]).cast(TEXTS), TEXTS_AT_ONCE)


def read_texts(path: Path) -> Iterator[Any]:
    """Arrow arrays."""
    with pq.ParquetFile(path) as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, use_threads=False)["text"].combine_chunks()


def all_texts(path: Path) -> Any:
    return pa.chunked_array(read_texts(path), pa.large_string())


def _column(values: Any, size: int) -> Any:
    dimensions = getattr(values, "ndim", 0)
    if dimensions == 2:
        return pa.FixedSizeListArray.from_arrays(values.ravel(), values.shape[1])
    return values if dimensions else pa.repeat(values, size)


def _array(column: Any) -> Array:
    if pa.types.is_fixed_size_list(column.type):
        return column.flatten().to_numpy().reshape(-1, column.type.list_size).copy()
    return column.to_numpy(zero_copy_only=False, writable=True)
