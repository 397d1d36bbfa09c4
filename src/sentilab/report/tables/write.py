"""Every table that has rows, in every format."""

from pathlib import Path

import pandas as pd

from sentilab.evaluation.results import Results
from sentilab.evaluation.sheets import write_csv
from sentilab.evaluation.wording import SYNTHETIC
from sentilab.report.exhibits import write_index
from sentilab.report.tables import features, general, ngrams
from sentilab.report.tables.latex import latex
from sentilab.report.tables.markdown import markdown


def write_tables(
    out: Path, results: Results, telling: dict[str, pd.DataFrame], synthetic: bool
) -> None:
    tables = [*general.tables(results), *ngrams.tables(results, telling), *features.tables(results)]
    index = {}
    for table in tables:
        if table.data.empty:
            continue
        groups, note = table.groups(), f"{table.note} {SYNTHETIC}" if synthetic else table.note
        write_csv(table.data, out / f"{table.name}.csv", synthetic)
        for suffix, markup in (("md", markdown), ("tex", latex)):
            text = markup(table, groups, note)
            (out / f"{table.name}.{suffix}").write_text(text, encoding="utf-8")
        columns = [(column.header, column.kind) for column in table.columns]
        index[table.name] = {
            "title": table.title,
            "note": note,
            "columns": columns,
            "groups": groups,
        }
    write_index(out, index)
