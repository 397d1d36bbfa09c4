"""A corpus's test reviews, and how models fared on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sentilab.errors import SentilabError
from sentilab.evaluation import metrics as scores
from sentilab.evaluation.bootstrap import Bootstrap, Difference
from sentilab.evaluation.paired import mcnemar, paired_t

CELLS = ("tn", "fp", "fn", "tp")  # a review's cell is 2 * label + predicted
Metrics = dict[str, tuple[NDArray, NDArray]]


def metrics(counts: NDArray) -> Metrics:
    """Each score, with the number of coin tosses that would make it as precise."""
    matrix = counts.reshape(-1, 2, 2)
    actual, called, total = matrix.sum(axis=2), matrix.sum(axis=1), counts.sum(axis=1)
    by_class = {
        "precision": (scores.precision(matrix), called),
        "recall": (scores.recall(matrix), actual),
        "f1": (scores.f1(matrix), (actual + called) / (2 - scores.f1(matrix))),
    }
    found = {"accuracy": (scores.accuracy(matrix), total)}
    for name, (values, sizes) in by_class.items():
        found[f"{name}_pos"] = values[:, 1], sizes[:, 1]
        found[f"{name}_neg"] = values[:, 0], sizes[:, 0]
        found[name] = scores.weighted(values, matrix), total
    return found


@dataclass(frozen=True)
class Outcome:
    """One model's results."""

    correct: NDArray  # for each test review
    counts: NDArray  # by draw, star rating and confusion cell
    metrics: Metrics  # by draw
    constant: bool
    features: int | None


Side = Sequence[Outcome]  # models whose mean score stands on one side of a comparison


class Trial:
    def __init__(self, split: pd.DataFrame, resamples: int, seed: int) -> None:
        tested = split[split["fold"] >= 0].sort_values("id")
        self.ids = pd.Index(tested["id"])
        self.labels = tested["label"].to_numpy(np.int64)
        # To the nearest half star, since averaged ratings can take any number of values.
        halves = (tested["stars"].to_numpy(float) * 2).round() / 2
        self.stars, self.star_codes = np.unique(halves, return_inverse=True)
        self.bootstrap = Bootstrap(tested["group"].to_numpy(), resamples, seed)

    def outcome(self, name: str, predictions: pd.DataFrame, features: int | None = None) -> Outcome:
        """Join a model's predictions to the test reviews by id, and score every draw."""
        predictions = predictions.sort_values("id")
        if not np.array_equal(predictions["id"], self.ids):
            raise SentilabError(
                f"The predictions of {name} are not one for each test review. "
                "Delete the run's cache folder and run again."
            )
        predicted = predictions["predicted"].to_numpy(np.int64)
        cells = self.star_codes * len(CELLS) + 2 * self.labels + predicted
        counts = self.bootstrap.counts(cells, len(self.stars) * len(CELLS))
        counts = counts.reshape(-1, len(self.stars), len(CELLS))
        constant = bool(predicted.min() == predicted.max())
        return Outcome(
            predicted == self.labels, counts, metrics(counts.sum(axis=1)), constant, features
        )

    def estimates(self, found: Metrics) -> dict[str, float]:
        """Each score as the columns `name`, `name_low` and `name_high`."""
        row: dict[str, float] = {}
        for name, (draws, tosses) in found.items():
            low, high = self.bootstrap.interval(draws, tosses[0])
            row |= {name: draws[0], f"{name}_low": low, f"{name}_high": high}
        return row

    def difference(self, first: Side, second: Side, metric: str) -> Difference:
        return self.bootstrap.difference(*gap(first, second, metric))


def gap(first: Side, second: Side, metric: str) -> tuple[NDArray, float]:
    """One side's mean score minus the other's in each draw, and the tosses that it rests on."""
    ahead, behind = (np.mean([m.metrics[metric][0] for m in side], 0) for side in (first, second))
    return ahead - behind, min(model.metrics[metric][1][0] for model in (*first, *second))


def effect_columns(difference: Difference) -> dict[str, float]:
    low, high = difference.interval()
    return {"effect": difference.effect, "effect_low": low, "effect_high": high}


def classical_tests(first: Side, second: Side) -> dict[str, float]:
    """Tests of equal accuracy. McNemar's needs a single model on each side."""
    ahead, behind = (np.mean([model.correct for model in side], 0) for side in (first, second))
    single = len(first) == len(second) == 1
    return {
        "p_t_test": paired_t(ahead, behind),
        "p_mcnemar": mcnemar(ahead, behind) if single else np.nan,
    }
