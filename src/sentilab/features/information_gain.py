"""Information gain (Yang and Pedersen, ICML 1997)."""

from typing import Any

from scipy.special import entr

from sentilab.kernels import Array


def information_gain(a: Array, b: Array, positives: int, negatives: int) -> Array:
    """H(class) + H(feature) - H(class, feature), in nats.

    A and B count the positive and negative reviews with the feature.
    """
    total = positives + negatives

    def entropy(*counts: Any) -> Any:
        return sum(entr(count / total) for count in counts)

    joint = entropy(a, b, positives - a, negatives - b)
    return entropy(positives, negatives) + entropy(a + b, total - a - b) - joint
