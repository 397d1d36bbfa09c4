"""Write the run's page."""

from pathlib import Path
from typing import Any

from sentilab.evaluation.results import Results
from sentilab.report.page.build import page


def run(
    out: Path,
    evaluation: Path,
    tables: Path,
    figures: Path,
    name: str,
    synthetic: bool,
    corpora: dict[str, dict[str, str]],
    left_out: list[str],
    settings: dict[str, Any],
    versions: dict[str, str],
    jobs: list[dict[str, Any]],
) -> None:
    html = page(
        Results.load(evaluation),
        tables,
        figures,
        settings,
        jobs,
        name=name,
        synthetic=synthetic,
        corpora=corpora,
        left_out=left_out,
        versions=versions,
    )
    (out / "report.html").write_text(html, encoding="utf-8")
