"""Feature selection: keeps the columns whose presence says most about the class."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from sentilab.features.chi_square import chi_square
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array

# A score for each feature, from how many reviews inside and outside a class hold it, and how many
# reviews there are inside and outside.
Measure: TypeAlias = Callable[[Array, Array, int, int], Array]


def count_by_class(rows: BinaryRows, labels: Array, among: Array) -> tuple[Array, Array]:
    """Among some rows: how many of each class hold each feature, and how many each class has."""
    members = [among[labels[among] == label] for label in np.unique(labels)]
    return np.array([rows.column_counts(each) for each in members]), np.array([*map(len, members)])


def relevance(counts: Array, sizes: Array, measure: Measure = chi_square) -> Array:
    """Each feature's highest score for any one class against the rest."""
    holders, total = counts.sum(axis=0), sizes.sum()
    classes = [1] if len(sizes) == 2 else range(len(sizes))  # two classes give one table
    scores = [measure(counts[c], holders - counts[c], sizes[c], total - sizes[c]) for c in classes]
    return np.max(scores, axis=0)


def best(scores: Array, count: int | None, eligible: Array | None = None) -> Array:
    """The eligible columns of the highest scores, in column order. Of equals the earlier wins."""
    columns = np.arange(len(scores)) if eligible is None else np.flatnonzero(eligible)
    return columns[np.sort(np.argsort(-scores[columns], kind="stable")[:count])]


def cui_columns(
    ngrams: Ngrams, rows: BinaryRows, labels: Array, order: int | None, top: int | None
) -> Array:
    """Cui's features: the `top` n-grams by χ², of those up to `order`. None is no limit."""
    eligible = ngrams.orders <= (order or ngrams.depth)
    if top is None or top >= eligible.sum():
        return np.flatnonzero(eligible)
    return best(relevance(*count_by_class(rows, labels, np.arange(len(labels)))), top, eligible)
