"""Bi-normal separation (Forman, JMLR 2003)."""

import numpy as np
from scipy.special import ndtri

from sentilab.kernels import Array

LOWEST_RATE = 0.0005  # Forman's stand-in for zero, where Φ⁻¹ is infinite


def bi_normal_separation(a: Array, b: Array, positives: int, negatives: int) -> Array:
    """|Φ⁻¹(A / positives) - Φ⁻¹(B / negatives)|, where A and B reviews of each hold the feature."""
    rates = np.clip([a / positives, b / negatives], LOWEST_RATE, 1 - LOWEST_RATE)
    return np.abs(ndtri(rates[0]) - ndtri(rates[1]))
