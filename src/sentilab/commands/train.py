"""`sentilab train` and `sentilab update`."""

import os
from pathlib import Path
from typing import Any

from sentilab.atomic import one_at_a_time
from sentilab.commands.printing import note, score_table, tally
from sentilab.errors import SentilabError
from sentilab.files.writers import refuse_overwrite
from sentilab.models.calibration import Confusion
from sentilab.models.labelled import Labelled, read_labelled
from sentilab.models.storage import load
from sentilab.models.training import fit


def train(file: Path, output: Path, classifier: str, how: dict[str, Any]) -> None:
    _check_destination(output, file)
    data = _read(file, how)
    model = fit(data, classifier)
    model.save(output)
    unseen = "of other products" if data.groups[1] else "that it had not seen"
    print(f"Scores on {sum(model.held_out):,} held-out reviews {unseen}:")
    print(score_table(model.held_out, classifier))
    note(f"Saved {output}, fitted on all {len(data.tokens):,} reviews.")


def update(path: Path, file: Path, how: dict[str, Any]) -> None:
    from sentilab.models.updating import updated

    _check_destination(path, file)
    load(path)  # a bad model is refused before the reviews are read
    data = _read(file, how)
    # Two updates at once would each start from the old model, and one would be lost.
    with one_at_a_time(path):
        before = load(path)
        after = updated(before, data)
        after.save(path)
    print(f"Before the update, on these {len(data.tokens):,} reviews:")
    predicted = before.p_positive(data.tokens) > 0.5
    print(score_table(Confusion.of(data.positive, predicted), before.classifier))
    if after.held_out is not before.held_out:
        print(f"After it, on {sum(after.held_out):,} of them that were held out:")
        print(score_table(after.held_out, after.classifier))
    note(f"Updated {path}.")


def _read(file: Path, how: dict[str, Any]) -> Labelled:
    data = read_labelled(file, **how)
    note(f"Columns: {data.account.description}.\n{tally(data.account.counts)}")
    return data


def _check_destination(path: Path, file: Path) -> None:
    refuse_overwrite(path, file)
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise SentilabError(f"A model is one plain file, which {path} is not.")
    if not os.access(folder := path.resolve().parent, os.W_OK):
        raise SentilabError(f"Cannot write {path}: the folder {folder} is missing or read-only.")
