"""`sentilab predict`."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.commands.outputs import check_table
from sentilab.commands.printing import note, score_table, tally
from sentilab.commands.verdicts import extending, verdict_columns, verdict_names
from sentilab.errors import SentilabError
from sentilab.evaluation.metrics import confusion
from sentilab.files.cells import from_numpy, scalar, strings
from sentilab.files.classes import read_labels
from sentilab.files.columns import Columns, choose_columns
from sentilab.files.options import Reading
from sentilab.files.table import open_table
from sentilab.kernels import Array
from sentilab.models.model import Model
from sentilab.models.predictor import BLANK
from sentilab.models.progress import progress
from sentilab.models.storage import load
from sentilab.text.copies import EMPTY, fingerprints
from sentilab.threads import streamed

REASONS = ["phrases_for", "phrases_against"]


class Outcome(NamedTuple):
    """What is kept of a batch for the closing report. The last two need a column of labels."""

    verdicts: Array
    empty: int
    fingerprints: Array
    labels: pa.Array


def predict(
    path: Path, file: Path, output: Path | None, explain: bool, how: dict[str, Any]
) -> None:
    check_table(output, path, file)
    model, reading = load(path), Reading(**how, group="")
    parts = [Outcome(np.empty(0, int), 0, np.empty(0, np.uint64), strings([]))]
    with open_table(file, lines=True, encoding=reading.encoding, named=reading.named) as table:
        columns = choose_columns(table, reading, model.reading)
        note(f"Columns: {columns}.")
        judged = partial(_judged, model, columns, explain)
        # A thread that waits for a pipe, or for the encoder, would outlast Ctrl-C.
        is_quick = (file.is_file() or file.is_dir()) and not model.encoder_stage
        each: Any = streamed if is_quick else map
        with (
            extending(table, output, verdict_names(model) + REASONS * explain) as write,
            progress(lambda: f"Read {sum(len(part.verdicts) for part in parts):,} rows")
            if is_quick
            else nullcontext(),
        ):
            for batch, added, outcome in each(judged, table.batches()):
                write(batch, added)
                parts.append(outcome)
    predicted = np.concatenate([part.verdicts for part in parts])
    blank, empty = int(np.sum(predicted == BLANK)), sum(part.empty for part in parts)
    counts = {"scored": len(predicted) - blank, "unreadable": blank - empty, "empty": empty}
    note("\n".join([*dict.fromkeys(table.notes), tally(counts)]))
    if counts["unreadable"]:
        note("Unreadable rows are mostly in words that the model never met, and are left blank.")
    if columns.label:
        seen = model.record.has_seen(np.concatenate([part.fingerprints for part in parts]))
        labels = pa.concat_arrays([part.labels for part in parts])
        _report_scores(model, labels, predicted, seen, reading, columns)


def _judged(
    model: Model, columns: Columns, explain: bool, batch: pa.RecordBatch
) -> tuple[pa.RecordBatch, dict[str, Any], Outcome]:
    """The batch, the columns to add to it, and its outcome."""
    texts, prints, labels = columns.texts(batch), np.empty(0, np.uint64), strings([])
    if columns.label:
        prints = fingerprints(texts)
        has_text = from_numpy(prints != EMPTY)  # a row of totals holds no rating
        labels = pc.if_else(has_text, columns.labels(batch), scalar(""))
    p, _, empty = model.assess(texts)
    added = verdict_columns(model, p) | (_reasons(model, texts) if explain else {})
    return batch, added, Outcome(model.verdicts(p), int(empty.sum()), prints, labels)


def _reasons(model: Model, texts: pa.Array) -> dict[str, list[str]]:
    found = model.explain(texts)
    return {name: ["; ".join(each[side]) for each in found] for side, name in enumerate(REASONS)}


def _report_scores(
    model: Model, cells: pa.Array, predicted: Array, seen: Array, reading: Reading, columns: Columns
) -> None:
    try:
        read = read_labels(cells, reading, model.reading, name=columns.heading)
        if tuple(read.classes) != model.classes:
            raise SentilabError("The file's ratings are on another scale than the model's.")
    except SentilabError as error:
        note(f"The predictions are complete, but were not scored. {error}")
        return
    rated = (read.labels >= 0) & (predicted != BLANK)
    learnt, new = rated & seen, rated & ~seen
    if learnt.any():
        note(
            f"The model has learnt {learnt.sum():,} of the labelled reviews, so scores on those "
            f"would flatter it. Its accuracy on held-out reviews was {model.held_out.accuracy:.3f}."
        )
    if new.any():
        which = "other" if learnt.any() else "labelled"
        note(f"Scores on the {new.sum():,} {which} reviews ({read.description}):")
        matrix = confusion(read.labels[new], predicted[new], len(model.classes))
        note(score_table(matrix, model.classes, model.classifier))
        if any(model.record.trained_on.values()) and not model.record.trained:
            note("This model's file is too old to say whether it has learnt any of these reviews.")
