"""What one repeat of a model leaves: its scores for test and validation rows, and how it went."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.experiment.fitting import Answers, FoldResult
from sentilab.kernels import Array
from sentilab.workflow.artifacts import read_note, read_rows, write_rows


def write_answers(path: Path, results: Sequence[FoldResult], feature_seconds: float | None) -> None:
    parts = []
    for result in results:
        number, choice = result.fold.number, result.choice
        parts.append(_rows(number, result.fold.test, result.answers, validation=False))
        if choice:
            parts.append(
                _rows(number, choice.ids, Answers.by_score(choice.scores), validation=True)
            )
    write_rows(path, parts, {"feature_seconds": feature_seconds, "folds": [*map(_facts, results)]})


def read_scores(path: Path, fold: int, validation: bool) -> tuple[Array, Array]:
    """The ids of a fold's test or validation rows, rising, and their scores."""
    rows = read_rows(path)
    wanted = (rows["fold"] == fold) & (rows["validation"] == validation)
    return rows["id"][wanted], rows["score"][wanted]


def seconds_to_train(path: Path) -> float:
    note = read_note(path)
    fitting = sum(fold["choice_seconds"] + fold["fit_seconds"] for fold in note["folds"])
    return note["feature_seconds"] + fitting


def _rows(fold: int, ids: Array, answers: Answers, validation: bool) -> dict[str, Any]:
    return {
        "id": ids,
        "fold": fold,
        "validation": validation,
        "predicted": answers.predicted.astype(np.int8),
        "score": answers.scores.astype(float),
    }


def _facts(result: FoldResult) -> dict[str, Any]:
    choice = result.choice
    return {
        "features": result.features,
        "candidates": result.candidates,
        "chosen": result.chosen,
        "fit_seconds": result.fit_seconds,
        "predict_seconds": result.predict_seconds,
        "threshold": choice.threshold if choice else 0.0,
        "tried": choice.tried if choice else [],
        "choice_seconds": choice.seconds if choice else 0.0,
    }
