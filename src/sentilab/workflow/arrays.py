"""Arrays of numbers that pass from one job to the next: a folder, with a Parquet file for each."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sentilab.kernels import Array
from sentilab.workflow.artifacts import read_note, write_table


def save_arrays(folder: Path, **arrays: Array | int | tuple[int, ...]) -> None:
    """Numbers shrink most if all their first bytes are stored together, then their second bytes."""
    folder.mkdir(parents=True)
    for name, array in arrays.items():
        numbers = pa.array(np.ravel(array))
        table = pa.table([numbers], schema=pa.schema([pa.field(name, numbers.type, False)]))
        encodings = {} if numbers.type == pa.bool_() else {name: "BYTE_STREAM_SPLIT"}
        write_table(folder / f"{name}.parquet", table, np.shape(array), encodings)


def load_arrays(folder: Path) -> dict[str, Array]:
    return {path.stem: _load(path) for path in folder.glob("[!.]*.parquet")}


def _load(path: Path) -> Array:
    """A row group at a time, so that the whole is in memory only once."""
    with pq.ParquetFile(path) as file:
        array = np.empty(read_note(path), file.schema_arrow[0].type.to_pandas_dtype())
        numbers, filled = array.reshape(-1), 0
        for group in range(file.num_row_groups):
            part = file.read_row_group(group, use_threads=False)[0].to_numpy()
            numbers[filled : filled + len(part)] = part
            filled += len(part)
    return array
