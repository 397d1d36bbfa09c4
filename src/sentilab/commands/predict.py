"""`sentilab predict`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.commands.printing import note, score_table, tally
from sentilab.commands.verdicts import extending, verdict_columns, verdict_names
from sentilab.errors import SentilabError
from sentilab.evaluation.metrics import confusion
from sentilab.files.cells import from_numpy, scalar, strings
from sentilab.files.classes import read_labels
from sentilab.files.columns import Columns, choose_columns
from sentilab.files.options import Reading
from sentilab.files.table import open_table
from sentilab.files.writers import refuse_overwrite
from sentilab.kernels import Array, ahead
from sentilab.models.model import Model
from sentilab.models.predictor import BLANK
from sentilab.models.progress import progress
from sentilab.models.storage import load
from sentilab.text.copies import EMPTY, fingerprints

REASONS = ["phrases_for", "phrases_against"]


def predict(
    path: Path, file: Path, output: Path | None, explain: bool, how: dict[str, Any]
) -> None:
    refuse_overwrite(output, path, file)
    model, reading = load(path), Reading(**how, group="")
    labels, prints, verdicts = [strings([])], [np.empty(0, np.uint64)], [np.empty(0, int)]
    empty: list[int] = []
    with open_table(file, lines=True, encoding=reading.encoding, named=reading.named) as table:
        columns = choose_columns(table, reading, model.reading)
        note(f"Columns: {columns}.")

        def prepared(batch: pa.RecordBatch) -> tuple[pa.RecordBatch, pa.Array]:
            texts = columns.texts(batch)
            if columns.label:
                prints.append(fingerprints(texts))
                has_text = from_numpy(prints[-1] != EMPTY)  # a row of totals holds no rating
                labels.append(pc.if_else(has_text, columns.labels(batch), scalar("")))
            return batch, texts

        def judged(pair: tuple[pa.RecordBatch, pa.Array]) -> tuple[pa.RecordBatch, dict[str, Any]]:
            found = model.assess(pair[1])
            verdicts.append(model.verdicts(found.probabilities))
            empty.append(int(found.empty.sum()))
            reasons = _reasons(model, pair[1]) if explain else {}
            return pair[0], verdict_columns(model, found.probabilities) | reasons

        # A thread that waits for a pipe, or for the encoder, would outlast Ctrl-C.
        is_quick = (file.is_file() or file.is_dir()) and not model.encoder_stage
        early: Any = ahead if is_quick else iter
        with (
            extending(table, output, verdict_names(model) + REASONS * explain) as write,
            progress(lambda: f"Read {sum(map(len, verdicts)):,} rows")
            if is_quick
            else nullcontext(),
        ):
            for batch, added in early(map(judged, early(map(prepared, table.batches())))):
                write(batch, added)
    predicted = np.concatenate(verdicts)
    blank = int(np.sum(predicted == BLANK))
    counts = {"scored": len(predicted) - blank, "unreadable": blank - sum(empty)}
    counts["empty"] = sum(empty)
    note("\n".join([*dict.fromkeys(table.notes), tally(counts)]))
    if counts["unreadable"]:
        note("Unreadable rows are mostly in words that the model never met, and are left blank.")
    if columns.label:
        seen = model.record.has_seen(np.concatenate(prints))
        _report_scores(model, pa.concat_arrays(labels), predicted, seen, reading, columns)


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
