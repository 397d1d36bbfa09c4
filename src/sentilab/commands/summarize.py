"""`sentilab summarize`."""

from pathlib import Path
from typing import Any

from sentilab.atomic import replacing
from sentilab.commands.outputs import check_page, check_table
from sentilab.commands.printing import note
from sentilab.files.writers import open_writer
from sentilab.models.storage import load
from sentilab.opinions.page.build import is_page, opinions_page
from sentilab.opinions.questions import ask_summary
from sentilab.opinions.tables import summary_table


def summarize(model: Path, file: Path, output: Path | None, how: dict[str, Any]) -> None:
    if page := output if output and is_page(output) else None:
        check_page(page, model, file)
    else:
        check_table(output, model, file)
    summary = ask_summary(load(model), file, **how)
    if page:
        with replacing(page) as draft:
            draft.write_text(opinions_page(summary), encoding="utf-8")
    else:
        table = summary_table(summary)
        with open_writer(output, list(table)) as writer:
            writer.write(table)
    for line in summary.reviews.notes + summary.findings + summary.caveats:
        note(line)
