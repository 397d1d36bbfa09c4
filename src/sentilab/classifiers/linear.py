"""A linear model over n-grams that scores tokens directly, without scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sentilab.features.ngrams import ABSENT, ROOT, Ngrams
from sentilab.kernels import Array
from sentilab.text.tokens import Tokens


@dataclass(frozen=True)
class LinearScorer:
    """score = bias + Σ weight · f / √Σ (scale · f)², over the n-grams of a review.

    f is 1 or, if `sublinear`, 1 + ln(count). Without `scales` there is no division.
    """

    ngrams: Ngrams
    weights: Array
    bias: float
    scales: Array | None = None
    sublinear: bool = False

    def scores(self, tokens: Tokens) -> Array:
        return self.score_rows(self.frequencies(tokens))

    def frequencies(self, tokens: Tokens) -> Any:
        """f for each review and n-gram: binary rows, or a sparse matrix if `sublinear`."""
        rows = self.ngrams.rows(tokens, repeats=self.sublinear)
        if not self.sublinear:
            return rows
        counts = rows.to_scipy()
        counts.sum_duplicates()
        counts.data = 1 + np.log(counts.data)
        return counts

    def score_rows(self, rows: Any) -> Array:
        return self.bias + rows.dot(self.weights) / self.lengths(rows)

    def lengths(self, rows: Any) -> Array:
        if self.scales is None:
            return np.ones(rows.shape[0])
        squares = (rows.power(2) if self.sublinear else rows).dot(self.scales**2)
        return np.sqrt(np.where(squares > 0, squares, 1))

    def evidence(self, tokens: Tokens) -> Array:
        """At [n - 1, i], the weight of the n-gram that ends at token i, or NaN if it is unknown."""
        ids = self.ngrams.renumbered(tokens)
        weights = np.append(self.weights, [np.nan] * -ABSENT)
        evidence = np.full((max(self.ngrams.depth, 1), len(ids)), np.nan)
        prefix = np.full(len(ids), ROOT, np.int32)
        for order in range(self.ngrams.depth):
            found = self.ngrams.find(prefix, ids)
            evidence[order] = weights[found]
            prefix = np.roll(found, 1)
            prefix[tokens.offsets[:-1][tokens.lengths > 0]] = ABSENT
        return evidence
