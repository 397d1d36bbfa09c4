"""Gather a model's repeats into its file of predictions, and sum up how it was fitted."""

import json
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from sentilab.workflow.artifacts import read_note, read_rows, write_rows


def run(
    predictions: Path,
    facts: Path,
    answers: list[Path],
    splits: list[Path],
    reviews: Path,
    source: str,
    tuned: bool,
    **about: Any,
) -> None:
    """With `tuned`, the scores are measured from the threshold that each fold chose."""
    notes = [read_note(path) for path in answers]
    parts = []
    for repeat, (path, split, note) in enumerate(zip(answers, splits, notes, strict=True)):
        thresholds = np.array([fold["threshold"] for fold in note["folds"]]) if tuned else None
        parts.append(_predictions(read_rows(path), read_rows(split), repeat, thresholds))
    write_rows(predictions, parts, {"source": source, "digest": read_note(reviews)["digest"]})
    facts.write_text(json.dumps(about | _facts(notes, tuned)))


def _predictions(
    rows: dict[str, Any], split: dict[str, Any], repeat: int, thresholds: Any
) -> dict[str, Any]:
    tested = np.flatnonzero(~rows["validation"])
    tested = tested[np.argsort(rows["id"][tested])]
    ids, folds, predicted, scores = (rows[k][tested] for k in ("id", "fold", "predicted", "score"))
    if thresholds is not None:
        scores = scores - thresholds[folds]
        predicted = (scores > 0).astype(np.int8)
    labels = split["label"][np.searchsorted(split["id"], ids)]
    keys = {"id": ids, "repeat": repeat, "fold": folds}
    return keys | {"label": labels, "predicted": predicted, "score": scores}


def _facts(repeats: list[dict[str, Any]], tuned: bool) -> dict[str, Any]:
    """Times are those of one repeat, counts are means, and the choice is the commonest."""
    folds = [fold for repeat in repeats for fold in repeat["folds"]]
    chosen = [f["chosen"] | ({"threshold": f["threshold"]} if tuned else {}) for f in folds]
    votes = Counter(map(repr, chosen))
    facts: dict[str, Any] = {"chosen": max(chosen, key=lambda each: votes[repr(each)])}
    for key in "features", "candidates":
        counts = [fold[key] for fold in folds if fold[key] is not None]
        facts[key] = round(fmean(counts)) if counts else None
    facts["validation"] = [
        {"repeat": repeat, "fold": number, "settings": settings, "score": score}
        for repeat, note in enumerate(repeats)
        for number, fold in enumerate(note["folds"])
        for settings, score in fold["tried"]
    ]
    if repeats[0]["feature_seconds"] is None:
        return facts | dict.fromkeys(["feature_seconds", "fit_seconds", "predict_seconds"])
    choosing = sum(fold["choice_seconds"] for fold in folds if tuned or fold["tried"])
    return facts | {
        "feature_seconds": fmean(repeat["feature_seconds"] for repeat in repeats),
        "fit_seconds": (choosing + sum(fold["fit_seconds"] for fold in folds)) / len(repeats),
        "predict_seconds": sum(fold["predict_seconds"] for fold in folds) / len(repeats),
    }
