"""`sentilab predict`."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from sentilab.commands.printing import note, score_table, tally
from sentilab.errors import SentilabError
from sentilab.files.cells import from_numpy, strings
from sentilab.files.classes import read_labels
from sentilab.files.columns import Columns, choose_columns
from sentilab.files.options import Reading
from sentilab.files.table import open_table
from sentilab.files.writers import open_writer, refuse_overwrite
from sentilab.kernels import Array, ahead
from sentilab.models.calibration import Confusion
from sentilab.models.model import Model
from sentilab.models.storage import load
from sentilab.text.tokenizer import tokenize

VERDICT, REASONS = ["sentiment", "p_positive"], ["phrases_for", "phrases_against"]


def predict(
    path: Path, file: Path, output: Path | None, explain: bool, how: dict[str, Any]
) -> None:
    refuse_overwrite(output, path, file)
    model = load(path)
    reading, added = Reading(**how, group=""), VERDICT + REASONS * explain
    labels, scores = [strings([])], [np.empty(0)]
    with open_table(file, lines=True, encoding=reading.encoding, named=reading.named) as table:
        columns = choose_columns(table, reading)
        note(f"Columns: {columns}.")
        kept = _renamed(table.columns, added)
        metadata = _renamed_within(table.head.schema.metadata or {}, kept)
        with open_writer(output, [*kept.values(), *added]) as writer:
            for batch in ahead(table.batches()):
                p, verdicts = _verdicts(model, columns.texts(batch), explain)
                writer.write({new: batch[old] for old, new in kept.items()} | verdicts, metadata)
                scores.append(p)
                if columns.label:
                    labels.append(columns.labels(batch))
    p = np.concatenate(scores)
    empty = int(np.isnan(p).sum())
    note(
        "\n".join([*dict.fromkeys(table.notes), tally({"scored": len(p) - empty, "empty": empty})])
    )
    if columns.label:
        _report_scores(model, pa.concat_arrays(labels), p, reading, columns)


def _renamed(columns: list[str], added: list[str]) -> dict[str, str]:
    """`sentiment` must always be the prediction, so an input column of that name gives way."""
    names = {}
    for column in columns:
        name = column
        while name in added or (name != column and name in columns):
            name += "_input"
        if name != column:
            note(f"The input's column {column!r} is kept as {name!r}.")
        names[column] = name
    return names


def _renamed_within(metadata: dict[bytes, bytes], names: dict[str, str]) -> dict[bytes, bytes]:
    """pandas and Hugging Face describe a Parquet file's columns by name, in JSON."""
    for old, new in names.items():
        spellings = json.dumps(old).encode(), json.dumps(new).encode()
        metadata = {key: value.replace(*spellings) for key, value in metadata.items()}
    return metadata


def _verdicts(model: Model, texts: pa.Array, explain: bool) -> tuple[Array, dict[str, Any]]:
    tokens = tokenize(texts)
    p = model.p_positive(tokens)
    sides = from_numpy(np.where(np.isnan(p), 2, p > 0.5))
    cells = [strings(["negative", "positive", None]).take(sides), p.round(6)]
    if explain:
        reasons = zip(*model.explain(tokens), strict=True)
        cells += [["; ".join(phrases) for phrases in side] for side in reasons]
    return p, dict(zip(VERDICT + REASONS, cells, strict=False))


def _report_scores(
    model: Model, cells: pa.Array, p: Array, reading: Reading, columns: Columns
) -> None:
    try:
        read = read_labels(cells, reading, name=columns.heading)
    except SentilabError as error:
        note(f"The predictions are complete, but were not scored. {error}")
        return
    rated = (read.labels >= 0) & ~np.isnan(p)
    if rated.any():
        confusion = Confusion.of(read.labels[rated] == 1, p[rated] > 0.5)
        note(f"Scores on the {rated.sum():,} labelled reviews ({read.description}):")
        note(score_table(confusion, model.classifier))
