"""Score every model of one corpus, and judge the claims on it."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from sentilab.evaluation.evaluate import CorpusScorer
from sentilab.evaluation.outcomes import EvaluationSet
from sentilab.evaluation.papers import Paper
from sentilab.evaluation.verdicts import Standard


def run(
    scored: Path,
    splits: list[Path],
    audit: Path,
    predictions: list[Path],
    facts: list[Path],
    sweeps: list[Path],
    corpus: str,
    about: dict[str, Any],
    studies: dict[str, list[str]],
    papers: dict[str, dict[str, Any]],
    seed: int,
    resamples: int,
    margin: float,
    alpha: float,
) -> None:
    """`predictions` and `facts` name the models in the same order."""
    about = json.loads(audit.read_bytes()) | about
    rows = [pd.read_parquet(split) for split in splits]
    tested = EvaluationSet(rows, len(about["classes"]), resamples, seed)
    scorer = CorpusScorer(corpus, about, tested, Standard(margin, alpha))
    for predicted, known in zip(predictions, facts, strict=True):
        scorer.add_model(predicted, json.loads(known.read_bytes()))
    scorer.add_sweeps(sweeps)
    for study, models in studies.items():
        scorer.add_study(study, models, Paper(**papers[study]) if papers.get(study) else None)
    method = {"seed": seed, "resamples": resamples, "margin": margin, "alpha": alpha}
    scorer.results(method).save(scored)
