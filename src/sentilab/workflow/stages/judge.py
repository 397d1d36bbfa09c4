"""Gather the corpora's scores, and judge the claims that span them."""

from pathlib import Path
from typing import Any

from sentilab.evaluation.evaluate import combined
from sentilab.evaluation.papers import Paper
from sentilab.evaluation.results import Results
from sentilab.evaluation.sheets import write_csv


def run(
    scores: Path,
    claims: Path,
    results: Path,
    scored: list[Path],
    papers: dict[str, dict[str, Any]],
) -> None:
    found = combined(
        [Results.load(corpus) for corpus in scored],
        {study: Paper(**paper) for study, paper in papers.items() if paper},
    )
    found.save(results)
    write_csv(found.frame("scores"), scores, found.synthetic_corpora())
    write_csv(found.frame("claims"), claims, found.synthetic_corpora())
