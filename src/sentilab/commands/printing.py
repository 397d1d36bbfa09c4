"""How commands speak."""

import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentilab.evaluation import metrics


def note(message: str) -> None:
    print(message, file=sys.stderr)


def score_table(matrix: NDArray, classes: Sequence[str], name: str) -> str:
    """Each class's scores, beside those of always naming the largest class, and any failing."""
    support, majority = metrics.support(matrix), np.zeros_like(matrix)
    majority[:, support.argmax()] = support
    width = max(len(name) + 2, 14)
    lines = [f"{'':{width}}{'accuracy':>8}  {'class':10}{'precision':>9}{'recall':>8}{'F1':>7}"]
    for title, each in (name, matrix), ("majority", majority):
        lead = f"{title:{width}}{metrics.accuracy(each):8.3f}"
        by_class = zip(
            classes, metrics.precision(each), metrics.recall(each), metrics.f1(each), strict=True
        )
        for place, (kind, precision, recall, f1) in reversed([*enumerate(by_class)]):
            if (each is matrix and support[place] + matrix[:, place].sum()) or each[place, place]:
                lines.append(f"{lead:{width + 8}}  {kind:10}{precision:9.3f}{recall:8.3f}{f1:7.3f}")
                lead = ""
    if len(classes) > 3:
        error, kappa = metrics.mean_error(matrix), metrics.kappa(matrix)
        lines.append(f"Mean error {error:.3f} stars; quadratic kappa {kappa:.3f}.")
    return "\n".join(lines + _failings(matrix, classes))


def _failings(matrix: NDArray, classes: Sequence[str]) -> list[str]:
    """A high accuracy can hide that a small class is missed."""
    support, recall, lines = metrics.support(matrix), metrics.recall(matrix), []
    for kind, count, found, share in zip(classes, support, matrix.diagonal(), recall, strict=True):
        reviews = f"{count:,} {kind if kind.isalpha() else kind + '-star'} reviews"
        if count and not found:
            lines.append(f"Warning: it never finds this class: it missed all {reviews}.")
        elif count and share < 0.5 and len(classes) <= 3:
            lines.append(f"Warning: it missed {1 - share:.0%} of the {reviews}.")
    if np.count_nonzero(support) > 1 and matrix.trace() <= support.max():
        lines.append("Warning: it is no more accurate than always naming the largest class.")
    return lines


def tally(counts: dict[str, int]) -> str:
    parts = ", ".join(f"{count:,} {reason}" for reason, count in counts.items())
    return f"{sum(counts.values()):,} rows: {parts}."
