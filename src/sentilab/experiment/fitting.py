"""One model on one fold: choose on validation rows, fit, and predict the test rows."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple, Self, TypeAlias

from sentilab.classifiers.thresholds import best_threshold
from sentilab.evaluation.metrics import confusion, macro_f1
from sentilab.experiment.folds import Fold
from sentilab.kernels import Array

Options: TypeAlias = dict[str, Any]


class Answers(NamedTuple):
    """With two classes a review has one score, above zero if positive; else one for each class."""

    scores: Array
    predicted: Array

    @classmethod
    def by_score(cls, scores: Array) -> Self:
        return cls(scores, (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1))


class Fitted(NamedTuple):
    """A classifier that has learnt a fold's training rows, and can answer for its test rows."""

    answer: Callable[[], Answers]
    features: int | None = None
    candidates: int | None = None  # features before selection
    feature_seconds: float = 0.0  # if it uses only a part of its features' job


Fit: TypeAlias = Callable[[Fold, Options], Fitted]


@dataclass(frozen=True)
class Choice:
    """The best settings on some validation rows, their scores there, and the macro F1 of each."""

    ids: Array
    scores: Array
    settings: Options
    threshold: float
    tried: list[tuple[Options, float]]
    seconds: float


@dataclass(frozen=True)
class FoldResult:
    fold: Fold
    answers: Answers
    chosen: Options = field(default_factory=dict)
    choice: Choice | None = None
    features: int | None = None
    candidates: int | None = None
    feature_seconds: float = 0.0
    fit_seconds: float = 0.0
    predict_seconds: float = 0.0


def choose(
    fit: Fit, inner: Fold, truth: Array, options: Options, grid: dict[str, list[Any]]
) -> Choice:
    """Try each combination of the grid on the inner fold. The first of equals wins."""
    started, classes = time.process_time(), int(inner.labels.max()) + 1
    combinations = [dict(zip(grid, row, strict=True)) for row in product(*grid.values())]
    answers = [fit(inner, options | each).answer() for each in combinations]
    merits = [float(macro_f1(confusion(truth, each.predicted, classes))) for each in answers]
    winner = merits.index(max(merits))
    scores = answers[winner].scores
    threshold = best_threshold(truth == 1, scores) if scores.ndim == 1 else 0.0
    tried = list(zip(combinations, merits, strict=True)) if grid else []
    seconds = time.process_time() - started
    return Choice(inner.test, scores, combinations[winner], threshold, tried, seconds)


def fit_and_predict(fit: Fit, fold: Fold, options: Options, choice: Choice | None) -> FoldResult:
    """Fit on all of a fold's training rows, with whatever was chosen."""
    chosen, started = choice.settings if choice else {}, time.process_time()
    fitted = fit(fold, options | chosen)
    trained = time.process_time()
    return FoldResult(
        fold,
        fitted.answer(),
        chosen,
        choice,
        fitted.features,
        fitted.candidates,
        fitted.feature_seconds,
        fit_seconds=trained - started,
        predict_seconds=time.process_time() - trained,
    )
