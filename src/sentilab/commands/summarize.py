"""`sentilab summarize`."""

from pathlib import Path
from typing import Any

from sentilab.atomic import replacing
from sentilab.commands.printing import note
from sentilab.files.cells import as_strings
from sentilab.files.columns import choose_columns, find_column
from sentilab.files.options import Reading
from sentilab.files.table import open_table
from sentilab.files.writers import open_writer, refuse_overwrite
from sentilab.models.opinions import Opinion, opinions
from sentilab.models.storage import load
from sentilab.report.opinions.page import opinions_page


def summarize(path: Path, file: Path, by: str, output: Path | None, how: dict[str, Any]) -> None:
    refuse_overwrite(output, path, file)
    model = load(path)
    reading = Reading(**how, label="", group=by)
    with open_table(file, encoding=reading.encoding, named=reading.named) as table:
        by = find_column(table, by, "--by")
        columns = choose_columns(table, reading)
        note(f"Columns: {columns}.")
        batches = (
            (columns.texts(batch), [cell.strip() for cell in as_strings(batch[by]).to_pylist()])
            for batch in table.batches()
        )
        if output and output.suffix.lower() in (".html", ".htm"):
            with replacing(output) as draft, draft.open("w", encoding="utf-8") as page:
                found = opinions(model, batches)
                page.write(opinions_page(found, file.name, by, model.held_out))
        else:
            first = by if by not in Opinion._fields[1:] else "product"
            with open_writer(output, names := [first, *Opinion._fields[1:]]) as writer:
                found = opinions(model, batches)
                writer.write(
                    {name: [_cell(row[i]) for row in found] for i, name in enumerate(names)}
                )
    for line in dict.fromkeys(table.notes):
        note(line)
    note(f"{sum(each.reviews for each in found):,} reviews with text, of {len(found):,} products.")


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return "; ".join(value)
    return round(value, 4) if isinstance(value, float) else value
