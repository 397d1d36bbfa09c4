"""`sentilab train`."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.commands.outputs import check_model, check_table
from sentilab.commands.printing import note, score_table, tally
from sentilab.commands.verdicts import extending, verdict_columns, verdict_names
from sentilab.errors import SentilabError
from sentilab.files.classes import NEUTRAL, UNRATED
from sentilab.files.options import Reading
from sentilab.files.reviews import Account
from sentilab.files.table import open_table
from sentilab.kernels import Array
from sentilab.models.labelled import Labelled
from sentilab.models.training import Training, fit, read_for
from sentilab.text.copies import first_equal


def train(
    file: Path,
    output: Path,
    classifier: str,
    encoder: str | None,
    held_out: Path | None,
    how: dict[str, Any],
) -> None:
    check_model(output, file)
    if held_out:
        _check_held_out(held_out, file, output)
    data = read_for(classifier, file, None, how)
    report_reading(data.account)
    training = fit(data, classifier, every_row=held_out is not None, encoder=encoder)
    model = training.model
    model.save(output)
    if model.choice:
        note(model.choice)
    say = note if str(held_out) == "-" else print
    unseen = "of other products" if data.groups[1] else "that it had not seen"
    say(f"Scores on {model.held_out.reviews:,} held-out reviews {unseen}:")
    say(score_table(model.held_out.matrix, model.classes, model.classifier))
    note(f"Saved {output}, fitted on all {len(data):,} reviews.")
    if data.account.scale and not how["classes"] and len(model.classes) == 2:
        note("For a neutral class add --classes 3, and to predict the rating --classes stars.")
    if held_out:
        _write_held_out(training, data, file, held_out, Reading(**how))
        note(f"Wrote {held_out}. Sort it by disagreement to find labels that belie their text.")


def report_reading(account: Account) -> None:
    note("\n".join([f"Columns: {account.description}.", *account.notes, tally(account.counts)]))


def _check_held_out(held_out: Path, file: Path, output: Path) -> None:
    check_table(held_out, file)
    if held_out.resolve() == output.resolve():
        raise SentilabError("--held-out and -o name the same file.")
    if str(file) == "-" or (file.exists() and not (file.is_file() or file.is_dir())):
        raise SentilabError("--held-out reads the reviews twice, so they must be in a file.")


def _write_held_out(
    training: Training, data: Labelled, file: Path, output: Path, reading: Reading
) -> None:
    """A learnt review, and any copy of it, gets its fold's prediction; any other, the model's."""
    model, account = training.model, data.account
    originals = first_equal(account.fingerprints)
    by_original = np.full((len(originals), len(model.classes)), np.nan)
    by_original[originals[data.rows]] = training.probabilities
    added, start = [*verdict_names(model), "disagreement"], 0
    with (
        open_table(file, encoding=reading.encoding, named=reading.named) as table,
        extending(table, None if str(output) == "-" else output, added) as write,
    ):
        for batch in table.batches():
            rows = slice(start, start := start + len(batch))
            p, held = (
                model.probabilities(account.columns.texts(batch)),
                by_original[originals[rows]],
            )
            p = np.where(np.isnan(held + p), p, held)
            distance = _disagreement(np.array(model.sides), account.labels[rows], p)
            write(batch, verdict_columns(model, p) | {"disagreement": distance.round(6)})


def _disagreement(sides: Array, labels: Array, p: Array) -> Array:
    """The expected distance from the label's side to the text's, where the far side is 1."""
    own = np.select([labels == UNRATED, labels == NEUTRAL], [np.nan, 0], sides[labels])
    return np.sum(p * np.abs(sides - own[:, None]), axis=1) / 2
