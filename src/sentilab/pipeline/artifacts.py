"""Rows that pass from one job to the next, as Parquet."""

import json
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sentilab.kernels import Array

Columns = dict[str, Array]


def write_rows(path: Path, **columns: Any) -> None:
    pq.write_table(pa.table(columns), path)


def write_parts(path: Path, parts: list[dict[str, Any]]) -> None:
    """Parts with the same columns, end to end. A single value fills its part's column."""

    def table(part: dict[str, Any]) -> Any:
        size = len(part["id"])
        filled = {k: pa.repeat(v, size) if isinstance(v, str | int) else v for k, v in part.items()}
        return pa.table(filled)

    pq.write_table(pa.concat_tables(map(table, parts)), path)


def read_rows(path: Path) -> Columns:
    with pq.ParquetFile(path) as file:
        table = file.read(use_threads=False)
    return {name: table[name].to_numpy() for name in table.column_names}


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=1))


def read_json(path: Path) -> Any:
    return json.loads(path.read_text())
