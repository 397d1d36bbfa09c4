"""One table, by its name, in every format."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from sentilab.evaluation.results import Results
from sentilab.evaluation.sheets import write_csv
from sentilab.report.exhibits import warnings_for
from sentilab.report.tables import features, general, ngrams, scales
from sentilab.report.tables.latex import latex
from sentilab.report.tables.markdown import markdown
from sentilab.report.tables.table import ReportTable

TABLES: dict[str, Callable[[Results], ReportTable]] = {
    "verdicts": general.verdicts,
    "comparisons": general.comparisons,
    "ranking": general.ranking,
    "accuracy-by-star": general.stars,
    "audit": general.audit,
    "training": general.costs,
    "validation": general.validation,
    "cui-table-1": ngrams.sizes,
    "cui-table-2": ngrams.scores,
    "learning-curve": ngrams.curve,
    "feature-selection": ngrams.selection,
    "fewest-features": ngrams.fewest_features,
    "telling-ngrams": ngrams.top_ngrams,
    "stated-ratings": ngrams.stated_ratings,
    "avinash-table-4": features.counts,
    "avinash-table-5": partial(features.accuracy, number=5),
    "avinash-table-6": partial(features.accuracy, number=6),
    "reproduction": features.reproduction,
    "accuracy-by-labels": features.labels,
    "scales": scales.scores,
    "confusion": scales.confusion,
}


def write_table(name: str, results: Results, csv: Path, md: Path, tex: Path, caption: Path) -> None:
    table = TABLES[name](results)
    data = table.data
    warnings = warnings_for(results, data["corpus"], data.get("model", []))
    if "model" in data and (pretrained := data["model"].isin(results.pretrained_models())).any():
        table = replace(table, data=data.assign(pretrained=pretrained))
    groups = table.groups()
    note = " ".join([table.note, *warnings]) if groups else table.if_empty
    write_csv(table.data, csv, results.synthetic_corpora())
    md.write_text(markdown(table, groups, note), encoding="utf-8")
    tex.write_text(latex(name, table, groups, note), encoding="utf-8")
    columns = [(column.header, column.kind) for column in table.columns]
    shown = {"name": name, "title": table.title, "note": note, "columns": columns, "groups": groups}
    caption.write_text(json.dumps(shown), encoding="utf-8")
