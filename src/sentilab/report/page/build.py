"""The report as one HTML page."""

import base64
import json
from pathlib import Path

from sentilab.evaluation import wording
from sentilab.evaluation.advice import advice, advised_corpora
from sentilab.evaluation.results import ALL_CORPORA, Results, Row
from sentilab.report.contents import CONFUSION
from sentilab.report.page import findings, provenance
from sentilab.report.page.graph import rule_graph
from sentilab.report.render import render

TEMPLATE = Path(__file__).with_name("report.html")
PARTS = {
    "css": "report.css",
    **{name: f"{name}.html" for name in ("macros", "answer", "verdicts", "glossary", "provenance")},
}


def html(results: Results, tables: list[Row], figures: list[Row], run: Row) -> str:
    """`run` has the run's `name`, `settings`, `jobs`, what was `left_out`, and its `best` model."""
    return render(
        TEMPLATE,
        parts=PARTS,
        say=wording,
        all_corpora=ALL_CORPORA,
        name=run["name"],
        left_out=run["left_out"],
        method=results.method,
        audits=results.audits,
        synthetic=wording.synthetic(list(results.audits), results.synthetic_corpora()),
        models={fit["model"] for fit in results.rows["fits"]},
        pretrained=results.pretrained_models(),
        answers={
            corpus: advice(results, corpus, run["best"]) for corpus in advised_corpora(results)
        },
        published=results.rows["published"],
        leaders=findings.leaders(results),
        studies=findings.studies(results),
        stacks=findings.stacks(results),
        discrepancies=findings.discrepancies(results),
        tables={table["name"]: table for table in tables if table["groups"]},
        figures={figure["name"]: figure for figure in figures if not figure["empty"]},
        confusions=[figure["name"] for figure in figures if figure["name"].startswith(CONFUSION)],
        graph=rule_graph(run["jobs"]),
        stages=provenance.stages(run["jobs"]),
        versions=provenance.versions(run["jobs"]),
        settings=provenance.settings_text(run["settings"]),
        seed=run["settings"].get("seed"),
    )


def embedded(svg: Path, caption: Path) -> Row:
    return json.loads(caption.read_bytes()) | {
        "base64": base64.b64encode(svg.read_bytes()).decode()
    }
