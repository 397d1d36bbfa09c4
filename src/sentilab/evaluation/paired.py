"""Classical paired tests, which take reviews as independent, and Holm's correction."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import bdtr, stdtr

from sentilab.evaluation.results import Row


def paired_t(first: NDArray, second: NDArray) -> float:
    """The two-sided p-value of the paired t-test on two scores for each review."""
    gaps = first.astype(float) - second
    if len(gaps) < 2 or not gaps.any():
        return 1.0
    error = gaps.std(ddof=1) / np.sqrt(len(gaps))
    return 2 * stdtr(len(gaps) - 1, -abs(gaps.mean()) / error) if error else 0.0


def mcnemar(first: NDArray, second: NDArray) -> float:
    """The exact two-sided p-value of McNemar's test on which reviews two models get right."""
    wins, losses = int((first > second).sum()), int((first < second).sum())
    return min(1.0, 2 * bdtr(min(wins, losses), wins + losses, 0.5))


def holm(p_values: ArrayLike) -> NDArray:
    """Holm's adjusted p-values. A NaN is a test that was not made: it stays, and does not count."""
    raw = np.asarray(p_values, float)
    order = np.argsort(raw)[: np.isfinite(raw).sum()]
    adjusted = np.full(len(raw), np.nan)
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def correct_rows(rows: list[Row], test: str) -> None:
    """Add the column `<test>_holm` to a family of rows."""
    for row, adjusted in zip(rows, holm([row.get(test, np.nan) for row in rows]), strict=True):
        row[f"{test}_holm"] = adjusted
