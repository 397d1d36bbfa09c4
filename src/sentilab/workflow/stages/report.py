"""Write the run's page, and the lines that end the run."""

import json
from pathlib import Path
from typing import Any

from sentilab.evaluation.results import Results
from sentilab.evaluation.summary import summary_text
from sentilab.report.page.build import embedded, html


def run(
    page: Path,
    summary: Path,
    results: Path,
    tables: list[Path],
    figures: list[Path],
    captions: list[Path],
    name: str,
    left_out: list[str],
    settings: dict[str, Any],
    jobs: list[dict[str, Any]],
    best: Path | None = None,
) -> None:
    """`figures` and `captions` are in the same order."""
    found, saved = Results.load(results), json.loads(best.read_bytes()) if best else None
    text = html(
        found,
        [json.loads(table.read_bytes()) for table in tables],
        [embedded(svg, caption) for svg, caption in zip(figures, captions, strict=True)],
        {"name": name, "left_out": left_out, "settings": settings, "jobs": jobs, "best": saved},
    )
    page.write_text(text, encoding="utf-8")
    summary.write_text(summary_text(found, saved), encoding="utf-8")
