"""Finds the n-grams that say no more about the class than their own parts do."""

import numpy as np

from sentilab.features.chi_square import chi_square
from sentilab.features.ngrams import Ngrams
from sentilab.kernels import Array

SIGNIFICANT = 3.841  # χ² with one degree of freedom, at the level 0.05


def adds_to_its_parts(ngrams: Ngrams, a: Array, b: Array) -> Array:
    """A mask of the single words, and of the n-grams that add to both their longest parts.

    A and B count the positive and negative reviews with each n-gram. It adds to a part if, among
    the reviews with that part, its presence still goes with the class. So "not good" stays, and
    "good and" goes.
    """
    adds = np.ones(len(ngrams), bool)
    long = np.flatnonzero(ngrams.orders > 1)
    for part in ngrams.prefix[long], ngrams.suffixes[long]:
        adds[long] &= chi_square(a[long], b[long], a[part], b[part]) >= SIGNIFICANT
    return adds
