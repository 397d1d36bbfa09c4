"""Chooses the score above which a review is called positive."""

from sentilab.evaluation.metrics import confusion_by_threshold, macro_f1
from sentilab.kernels import Array


def best_threshold(positive: Array, scores: Array) -> float:
    """The midpoint between two neighbouring scores that gives the highest macro F1."""
    cuts, matrices = confusion_by_threshold(positive, scores)
    return float(cuts[macro_f1(matrices).argmax()]) if len(cuts) else 0.0
