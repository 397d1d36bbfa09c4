"""The χ² of a feature and a class, as in Cui, Mittal and Datar (after Yang and Pedersen, 1997)."""

from typing import Any

import numpy as np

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
