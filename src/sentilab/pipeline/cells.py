"""One model on one corpus: choose on validation rows, fit, and predict each fold's test rows."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sentilab.classifiers.thresholds import best_threshold, mean_f1
from sentilab.kernels import Array
from sentilab.pipeline.artifacts import read_json, write_json, write_parts
from sentilab.pipeline.folds import Fold, Validation, read_folds


class Fitted(NamedTuple):
    score: Callable[[], Array]  # above zero for a positive review
    features: int | None = None


# Fits to a fold's training rows, given a folder of features and the classifier's options.
Learner = Callable[[Path, Fold, dict[str, Any]], Fitted]


@dataclass(frozen=True)
class Cell:
    """With `validation`, `inner_features` are those that were fitted without its rows."""

    name: str
    split: Path
    features: Path
    options: dict[str, Any]
    choose: dict[str, list[Any]]
    tuned: bool
    seed: int
    validation: Validation | None = None
    inner_features: Path | None = None

    def run(self, out: Path, learn: Learner) -> None:
        record = Record()
        for fold in read_folds(self.split):
            started = time.process_time()
            chosen, threshold = self._validate(fold, learn, record)
            validated = time.process_time()
            fitted = learn(self.features, fold, self.options | chosen)
            trained = time.process_time()
            scores, features = fitted.score(), fitted.features
            del fitted  # its rows would stay in memory beside the next fold's
            costs = {"features": features, "predict_seconds": time.process_time() - trained}
            seconds = trained - (started if self.choose else validated)
            record.add(self.name, fold, scores, chosen, fit_seconds=seconds, **costs)
            if self.tuned:
                name, seconds = f"{self.name}-tuned", trained - started
                chosen = chosen | {"threshold": threshold}
                record.add(name, fold, scores - threshold, chosen, fit_seconds=seconds, **costs)
        record.write(out, read_json(self.features / "job.json")["cpu_seconds"])

    def _validate(
        self, fold: Fold, learn: Learner, record: "Record"
    ) -> tuple[dict[str, Any], float]:
        """The best of the settings to choose from (the first of equals), and the best threshold."""
        if not (self.validation and self.inner_features):
            return {}, 0.0
        inner = fold.inner(**self.validation)
        truth = fold.labels_of(inner.test)
        grid = [dict(zip(self.choose, row, strict=True)) for row in product(*self.choose.values())]
        scored = (learn(self.inner_features, inner, self.options | each).score() for each in grid)
        trials = zip(grid, scored, strict=True)
        chosen, scores = max(trials, key=lambda trial: mean_f1(truth, trial[1] > 0))
        record.validation.append({"fold": fold.number, "id": inner.test, "score": scores})
        return chosen, best_threshold(truth, scores)


class Record:
    """What a job leaves for the evaluation, and for a stack."""

    def __init__(self) -> None:
        self.predictions: list[dict[str, Any]] = []
        self.validation: list[dict[str, Any]] = []
        self.facts: dict[str, list[dict[str, Any]]] = {}

    def add(self, model: str, fold: Fold, scores: Array, chosen: Any, **facts: Any) -> None:
        outcome = {"predicted": (scores > 0).astype(np.int8), "score": scores.astype(float)}
        self.predictions.append({"model": model, "id": fold.test, **outcome})
        self.facts.setdefault(model, []).append(facts | {"chosen": chosen})

    def write(self, out: Path, feature_seconds: float) -> None:
        write_parts(out / "predictions.parquet", self.predictions)
        if self.validation:
            write_parts(out / "validation.parquet", self.validation)
        shared = {"feature_seconds": feature_seconds}
        write_json(out / "models.json", {m: _over_folds(f) | shared for m, f in self.facts.items()})


def _over_folds(folds: list[dict[str, Any]]) -> dict[str, Any]:
    """Times add up; the feature count is the mean, and the choice the commonest."""
    counts = [fold["features"] for fold in folds if fold["features"] is not None]
    votes = Counter(repr(fold["chosen"]) for fold in folds)
    return {
        "features": round(np.mean(counts)) if counts else None,
        "chosen": max((fold["chosen"] for fold in folds), key=lambda each: votes[repr(each)]),
        **{key: sum(fold[key] for fold in folds) for key in ("fit_seconds", "predict_seconds")},
    }
