"""Ranks features by χ², as in Cui, Mittal and Datar (after Yang and Pedersen, 1997)."""

from typing import Any

import numpy as np

from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array


def chi_square(a: Array, b: Array, positives: Any, negatives: Any) -> Array:
    """χ² = N (AD - CB)² / ((A + C)(B + D)(A + B)(C + D)).

    A and B count the positive and negative reviews with the feature, C and D those without it.
    The products overflow 64-bit integers at 25,000 reviews, so they are taken in floats.
    """
    a, b = a.astype(np.float64), b.astype(np.float64)
    c, d = positives - a, negatives - b
    spread = (a + c) * (b + d) * ((a + b) * (c + d))
    return (positives + negatives) * (a * d - c * b) ** 2 / np.where(spread > 0, spread, np.inf)


def class_counts(rows: BinaryRows, positive: Array, among: Array) -> tuple[Array, Array]:
    """How many positive and how many negative reviews, among some rows, hold each feature."""
    return rows.column_counts(among[positive[among]]), rows.column_counts(among[~positive[among]])


def best(scores: Array, count: int) -> Array:
    """The columns of the highest scores, in column order. Of tied columns the earlier wins."""
    return np.sort(np.argsort(-scores, kind="stable")[:count])


def top_columns(
    rows: BinaryRows, positive: Array, among: Array, count: int | None, eligible: Array
) -> Array:
    """The best of the eligible columns by their χ² among some rows."""
    columns, positives = np.flatnonzero(eligible), positive[among].sum()
    if count is None or count >= len(columns):
        return columns
    a, b = (counts[columns] for counts in class_counts(rows, positive, among))
    return columns[best(chi_square(a, b, positives, len(among) - positives), count)]
