"""Blend other models' scores."""

import time
from pathlib import Path

from sentilab.experiment.fitting import FoldResult
from sentilab.experiment.stacking import stack
from sentilab.workflow.answers import read_scores, seconds_to_train, write_answers
from sentilab.workflow.folds import read_folds


def run(answers: Path, split: Path, members: list[Path], names: list[str]) -> None:
    results = []
    for fold in read_folds(split):
        started = time.process_time()
        ids, validation = zip(*(read_scores(m, fold.number, True) for m in members), strict=True)
        test = [read_scores(member, fold.number, False)[1] for member in members]
        blended, weights = stack(list(validation), fold.labels_of(ids[0]), test)
        chosen = {name: round(weight, 3) for name, weight in zip(names, weights, strict=True)}
        seconds = time.process_time() - started
        results.append(FoldResult(fold, blended, chosen, features=len(names), fit_seconds=seconds))
    write_answers(answers, results, sum(map(seconds_to_train, members)))
