"""The scores that are published, by the names of their columns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentilab.evaluation import metrics

RANGES = {"mae": (0, np.inf), "kappa": (-1, 1)}  # of the scores that are not shares


class Score(NamedTuple):
    draws: NDArray
    size: float  # a plain share of this many rows would be as precise


def named_scores(matrices: NDArray) -> dict[str, Score]:
    """`precision`, `recall` and `f1` are overall: the classes' scores, weighted by their sizes."""
    total = matrices[0].sum()
    scores = {"accuracy": Score(metrics.accuracy(matrices), total)}
    sides = by_side(matrices)
    actual, called = sides[0].sum(axis=1), sides[0].sum(axis=0)
    # By the delta method, F1 has the variance of a share of this many rows.
    for_f1 = (actual + called) / (2 - metrics.f1(sides[0]))
    for name, metric, sizes in (
        ("precision", metrics.precision, called),
        ("recall", metrics.recall, actual),
        ("f1", metrics.f1, for_f1),
    ):
        of_sides = metric(sides)
        scores[f"{name}_pos"] = Score(of_sides[:, -1], sizes[-1])
        scores[f"{name}_neg"] = Score(of_sides[:, 0], sizes[0])
        scores[name] = Score(metrics.weighted(metric(matrices), matrices), total)
    scores["macro_f1"] = Score(metrics.macro_f1(matrices), total)
    scores["mae"] = Score(metrics.mean_error(matrices), total)
    scores["kappa"] = Score(metrics.kappa(matrices), total)
    return scores


def by_side(matrices: NDArray) -> NDArray:
    """Classes merged into those below, at and above the middle of their scale."""
    classes = matrices.shape[-1]
    sides = np.sign(2 * np.arange(classes) - (classes - 1))
    merge = (sides[:, None] == [-1, 0, 1]).astype(float)
    return merge.T @ matrices @ merge
