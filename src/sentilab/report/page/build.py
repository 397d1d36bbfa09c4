"""The report as one HTML page."""

import base64
from pathlib import Path
from typing import Any

from sentilab.evaluation import wording
from sentilab.evaluation.results import ALL_CORPORA, Results, Row
from sentilab.report.exhibits import read_index
from sentilab.report.page import findings, provenance
from sentilab.report.page.graph import rule_graph
from sentilab.report.render import render

TEMPLATE = Path(__file__).with_name("report.html")
PARTS = {
    "css": "report.css",
    "macros": "macros.html",
    "verdicts": "verdicts.html",
    "glossary": "glossary.html",
    "provenance": "provenance.html",
}


def page(
    results: Results, tables: Path, figures: Path, settings: Row, jobs: list[Row], **facts: Any
) -> str:
    return render(
        TEMPLATE,
        parts=PARTS,
        say=wording,
        all_corpora=ALL_CORPORA,
        method=results.method,
        audits=results.audits,
        own=results.own_corpora(),
        published=results.rows["published"],
        leaders={corpus: findings.leader(results, corpus) for corpus in results.audits},
        studies={name: findings.study(results, name) for name in results.papers},
        stacks=findings.stacks(results),
        discrepancies=findings.discrepancies(results),
        tables=read_index(tables),
        figures=_embedded(figures),
        graph=rule_graph(jobs),
        stages=provenance.stages(jobs),
        settings=provenance.settings_text(settings),
        **facts,
    )


def _embedded(folder: Path) -> dict[str, Row]:
    return {
        name: figure | {"base64": base64.b64encode((folder / f"{name}.svg").read_bytes()).decode()}
        for name, figure in read_index(folder).items()
    }
