"""An estimate whose error has several independent sources, with its intervals and p-values.

Each source gets Student's t at its own degrees of freedom, and the results add in quadrature
(Banerjee's method). Unlike Welch's approximation, this keeps its level when a variance rests on as
few as two values.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import stdtr, stdtrit

TAIL = 0.025  # on each side of a 95% interval
Z = 1.959964  # the normal quantile that leaves it
LEAST_P = 1e-30  # that is searched for


class Estimate(NamedTuple):
    value: float
    errors: Sequence[tuple[float, float]]  # each source's standard error and degrees of freedom

    @property
    def error(self) -> float:
        return math.hypot(*(error for error, _ in self.errors))

    def interval(self) -> tuple[float, float]:
        reach = self._reach(TAIL)
        return self.value - reach, self.value + reach

    def wilson_interval(self, size: float) -> tuple[float, float]:
        """For a score between 0 and 1, at the sample size that its error implies.

        That size never exceeds `size`, so a perfect score still gets an interval of some width.
        """
        if size == 0:
            return 0.0, 1.0
        score, quantile = self.value, stdtrit(self.errors[0][1], TAIL)
        if self.error > 0 and 0 < score < 1:
            size = min(size, score * (1 - score) / self.error**2)
            quantile = self._reach(TAIL) / self.error
        return wilson(score, size, quantile)

    def p_above(self, bound: float) -> float:
        """One-sided: small if the truth is above `bound`."""
        return self._tail(self.value - bound)

    def p_below(self, bound: float) -> float:
        """One-sided: small if the truth is below `bound`."""
        return self._tail(bound - self.value)

    def p_nonzero(self) -> float:
        return two_sided(self._tail(abs(self.value)))

    def _reach(self, tail: float) -> float:
        return math.hypot(*(stdtrit(freedom, tail) * error for error, freedom in self.errors))

    def _tail(self, distance: float) -> float:
        """The tail beyond an interval that reaches just this far."""
        if len(self.errors) == 1:
            return stdtr(self.errors[0][1], -distance / self.error)
        if distance < 0:
            return 1 - self._tail(-distance)
        if distance >= (farthest := self._reach(LEAST_P)):
            return LEAST_P * farthest / distance  # an upper bound, which still ranks the evidence
        if distance <= self._reach(0.5):
            return 0.5
        return 2 ** brentq(lambda bits: self._reach(2**bits) - distance, math.log2(LEAST_P) - 1, -1)


def wilson(share: Any, size: Any, quantile: float = Z) -> tuple[Any, Any]:
    """Wilson's (1927) interval for a share of so many rows, or for arrays of both."""
    pull = quantile**2 / size
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1)


def two_sided(p: float) -> float:
    """A one-sided p-value, doubled so that it agrees with the interval."""
    return min(1.0, 2 * p)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """The plain mean of independent estimates."""
    count = len(estimates)
    errors = [(error / count, freedom) for each in estimates for error, freedom in each.errors]
    return Estimate(sum(each.value for each in estimates) / count, errors)
