"""`sentilab predict`."""

import math
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.commands.printing import note, score_table
from sentilab.errors import SentilabError
from sentilab.files.cells import as_text
from sentilab.files.columns import choose_columns
from sentilab.files.labels import read_labels
from sentilab.files.table import Batch, open_table
from sentilab.files.writers import open_writer, refuse_overwrite
from sentilab.kernels import ahead
from sentilab.models.calibration import Confusion
from sentilab.models.model import Model, sentiments
from sentilab.models.storage import load
from sentilab.text.tokenizer import tokenize

VERDICT, REASONS = ["sentiment", "p_positive"], ["phrases_for", "phrases_against"]
MOST_KINDS_OF_LABEL = 10_000


def predict(
    path: Path, file: Path, output: Path | None, explain: bool, how: dict[str, Any]
) -> None:
    refuse_overwrite(output, path, file)
    model = load(path)
    names = {role: how.pop(role) for role in ("text", "title", "label")}
    added = VERDICT + REASONS * explain
    outcomes: Counter[tuple[str, str | None]] = Counter()
    with open_table(file, lines=True) as table:
        columns = choose_columns(table, **names, group="", need_label=False)
        note(f"Columns: {columns}.")
        kept = _renamed(table.columns, added)
        with open_writer(output, [*kept.values(), *added]) as writer:
            for batch in ahead(table.batches()):
                verdicts = _verdicts(model, columns.texts(batch), explain)
                writer.write({new: batch[old] for old, new in kept.items()} | verdicts)
                if columns.label and len(outcomes) < MOST_KINDS_OF_LABEL:
                    cells = map(as_text, batch[columns.label])
                    outcomes.update(zip(cells, verdicts["sentiment"], strict=True))
    if columns.label:
        _report_scores(model, outcomes, how | {"column": columns.label})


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


def _verdicts(model: Model, texts: list[str], explain: bool) -> Batch:
    tokens = tokenize(texts)
    p = model.p_positive(tokens)
    rounded = [None if math.isnan(each) else each for each in p.round(6).tolist()]
    cells: list[list[Any]] = [sentiments(p), rounded]
    if explain:
        sides = zip(*model.explain(tokens), strict=True)
        cells += [["; ".join(phrases) for phrases in side] for side in sides]
    return dict(zip(VERDICT + REASONS, cells, strict=False))


def _report_scores(model: Model, outcomes: Counter[Any], reading: dict[str, Any]) -> None:
    pairs = [pair for pair in outcomes.elements() if pair[1]]
    try:
        read = read_labels([cell for cell, _ in pairs], **reading)
    except SentilabError as error:
        note(f"The predictions are complete, but were not scored. {error}")
        return
    rated = read.labels >= 0
    if rated.any():
        predicted = np.array([sentiment == "positive" for _, sentiment in pairs])
        confusion = Confusion.of(read.labels[rated] == 1, predicted[rated])
        note(f"Scores on the {rated.sum():,} labelled reviews ({read.description}):")
        note(score_table(confusion, model.classifier))
