"""`sentilab topics`."""

from pathlib import Path
from typing import Any

from sentilab.commands.outputs import check_table
from sentilab.commands.printing import note
from sentilab.files.writers import open_writer
from sentilab.models.storage import load
from sentilab.opinions.questions import ask_topics


def topics(model: Path, file: Path, output: Path | None, how: dict[str, Any]) -> None:
    check_table(output, model, file)
    table, notes, caveats = ask_topics(load(model), file, **how)
    for line in notes + caveats:
        note(line)
    with open_writer(output, list(table)) as writer:
        writer.write(table)
