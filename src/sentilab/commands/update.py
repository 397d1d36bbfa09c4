"""`sentilab update`."""

from pathlib import Path
from typing import Any

from sentilab.atomic import one_at_a_time
from sentilab.commands.outputs import check_model
from sentilab.commands.printing import note, score_table
from sentilab.commands.train import report_reading
from sentilab.errors import SentilabError
from sentilab.models.storage import is_starter, load
from sentilab.models.updating import read_batch, updated


def update(path: Path, file: Path, output: Path | None, how: dict[str, Any]) -> None:
    if is_starter(path) and not output:
        raise SentilabError("The starter itself does not change. Name your own model with -o.")
    model, output = load(path), output or path
    check_model(output, file)
    batch = read_batch(model, file, None, how)
    report_reading(batch.account)
    # Two updates at once would each start from the old model, and one would be lost.
    with one_at_a_time(output):
        before = load(path)
        after, learnt, matrix = updated(before, batch)
        if len(learnt) or output != path:
            after.save(output)
    if skipped := len(batch) - len(learnt):
        note(f"Skipped {skipped:,} reviews that the model has already learnt.")
    if not len(learnt):
        note(f"There is nothing new, so {output} is the model as it was.")
        return
    print(f"Before the update, on the {len(learnt):,} new reviews:")
    print(score_table(matrix, before.classes, before.classifier))
    if after.held_out is not before.held_out:
        print(f"After it, on {after.held_out.reviews:,} of them that were held out:")
        print(score_table(after.held_out.matrix, after.classes, after.classifier))
    elif after.measurement:
        note(
            "These reviews are too few or too special to measure the model anew, so `summarize` "
            "goes on using it as it was last measured."
        )
    note(f"{'Updated' if output == path else 'Saved'} {output}, with {len(learnt):,} more reviews.")
