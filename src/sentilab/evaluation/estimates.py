"""An estimate with its variance, and the intervals and p-values that Student's t gives it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

UPPER_QUANTILE = 0.975  # of a 95% interval


class Estimate(NamedTuple):
    value: float
    variance: float
    freedom: float

    def interval(self) -> tuple[float, float]:
        reach = stdtrit(self.freedom, UPPER_QUANTILE) * np.sqrt(self.variance)
        return self.value - reach, self.value + reach

    def wilson_interval(self, size: float) -> tuple[float, float]:
        """For a score between 0 and 1, at the sample size that its variance implies.

        That size never exceeds `size`, so a perfect score still gets an interval of some width.
        """
        if size == 0:
            return 0.0, 1.0
        score = self.value
        if self.variance > 0 and 0 < score < 1:
            size = min(size, score * (1 - score) / self.variance)
        pull = stdtrit(self.freedom, UPPER_QUANTILE) ** 2 / size
        centre = (score + pull / 2) / (1 + pull)
        reach = np.sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
        return np.clip(centre - reach, 0, score), np.clip(centre + reach, score, 1)

    def p_above(self, bound: float) -> float:
        """One-sided: small if the truth is above `bound`."""
        return stdtr(self.freedom, (bound - self.value) / np.sqrt(self.variance))

    def p_below(self, bound: float) -> float:
        """One-sided: small if the truth is below `bound`."""
        return stdtr(self.freedom, (self.value - bound) / np.sqrt(self.variance))

    def p_nonzero(self) -> float:
        return two_sided(min(self.p_above(0), self.p_below(0)))


def two_sided(p: float) -> float:
    """A one-sided p-value, doubled so that it agrees with the interval."""
    return min(1.0, 2 * p)


def satterthwaite(variances: Sequence[float], freedoms: Sequence[float]) -> float:
    """The degrees of freedom of a sum of independent variances."""
    if not sum(variances):
        return freedoms[0]
    shares = np.divide(variances, sum(variances))
    return 1 / np.sum(shares**2 / freedoms)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """The plain mean of independent estimates."""
    values, variances, freedoms = zip(*estimates, strict=True)
    count = len(estimates)
    return Estimate(
        sum(values) / count, sum(variances) / count**2, satterthwaite(variances, freedoms)
    )
