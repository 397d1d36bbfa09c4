"""A table's rows with a model's verdicts, as `predict` and `train --held-out` write them."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from sentilab.commands.printing import note
from sentilab.files.cells import from_numpy, strings
from sentilab.files.names import giving_way
from sentilab.files.table import TableReader
from sentilab.files.writers import open_writer
from sentilab.kernels import Array
from sentilab.models.predictor import BLANK, SENTIMENTS, Predictor


def verdict_names(model: Predictor) -> list[str]:
    more = ["p_neutral", "p_negative"] if len(model.classes) > 2 or model.has_stars else []
    return ["sentiment", "p_positive", *more, *["predicted_stars"] * model.has_stars]


def verdict_columns(model: Predictor, probabilities: Array) -> dict[str, Any]:
    verdicts = model.verdicts(probabilities)
    places = from_numpy(np.where(verdicts == BLANK, len(model.classes), verdicts))
    columns = {"sentiment": strings([*map(SENTIMENTS.get, model.sides), None]).take(places)}
    for side, name in SENTIMENTS.items():
        columns[f"p_{name}"] = model.share_of(side, probabilities).round(6)
    if model.has_stars:
        columns["predicted_stars"] = strings([*model.classes, None]).cast(pa.int64()).take(places)
    return columns


@contextmanager
def extending(
    table: TableReader, output: Path | None, added: list[str]
) -> Iterator[Callable[[pa.RecordBatch, dict[str, Any]], None]]:
    """Yields a function that writes a batch of the table with its added columns."""
    kept = giving_way(table.columns, added)
    for old, new in kept.items():
        if new != old:
            note(f"The input's column {old!r} is kept as {new!r}.")
    metadata = _renamed_within(table.head.schema.metadata or {}, kept)
    with open_writer(output, [*kept.values(), *added]) as writer:

        def write(batch: pa.RecordBatch, columns: dict[str, Any]) -> None:
            writer.write(columns | {new: batch[old] for old, new in kept.items()}, metadata)

        yield write


def _renamed_within(metadata: dict[bytes, bytes], names: dict[str, str]) -> dict[bytes, bytes]:
    """pandas and Hugging Face describe a Parquet file's columns by name, in JSON."""
    for old, new in names.items():
        spellings = json.dumps(old).encode(), json.dumps(new).encode()
        metadata = {key: value.replace(*spellings) for key, value in metadata.items()}
    return metadata
