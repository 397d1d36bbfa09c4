"""The cluster bootstrap: reviews of one product or film are resampled together.

Resamples give a standard error, and Student's t gives intervals and p-values from it. Unlike
percentiles, these stay honest for few groups and resolve p-values far below 1 / resamples.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

FEWEST_GROUPS = 5  # fewer say next to nothing about how groups vary
MOST_UNITS = 4000  # more would cost time and memory, and sharpen an interval by about 1%
UPPER_QUANTILE = 0.975  # of a 95% interval


@dataclass(frozen=True)
class Difference:
    """An estimated difference. Its one-sided p-values are doubled, to agree with its interval."""

    effect: float
    error: float
    freedom: float

    def interval(self) -> tuple[float, float]:
        reach = stdtrit(self.freedom, UPPER_QUANTILE) * self.error
        return self.effect - reach, self.effect + reach

    def p_above(self, bound: float) -> float:
        """Small if the true difference is above `bound`."""
        return min(1.0, 2 * stdtr(self.freedom, (bound - self.effect) / self.error))

    def p_below(self, bound: float) -> float:
        """Small if the true difference is below `bound`."""
        return min(1.0, 2 * stdtr(self.freedom, (self.effect - bound) / self.error))

    def p_nonzero(self) -> float:
        return min(self.p_above(0), self.p_below(0))


class Bootstrap:
    """One set of resamples of a test set, shared by all models so that comparisons are paired.

    In every array of draws, the first is the test set itself and the rest are its resamples.
    """

    def __init__(self, groups: NDArray, resamples: int, seed: int) -> None:
        random = np.random.default_rng(seed)
        codes = np.unique(groups, return_inverse=True)[1]
        self.grouped = bool(FEWEST_GROUPS <= codes.max() + 1 < len(codes))
        if not self.grouped:
            codes = np.arange(len(codes))
        # Bundles of independent groups are independent too, so dealing them out adds no bias.
        self.units = (random.permutation(codes.max() + 1) % MOST_UNITS)[codes]
        sizes = np.bincount(self.units)
        # Kish's effective number: a few large groups among many small ones count as few.
        self.freedom = max(sizes.sum() ** 2 / (sizes**2).sum() - 1, 1.0)
        count = len(sizes)
        # Whole numbers add exactly in float32, so no result depends on BLAS or its threads.
        self.weights = np.ones((resamples + 1, count), np.float32)
        for row in self.weights[1:]:
            row[:] = np.bincount(random.integers(count, size=count), minlength=count)

    def counts(self, cells: NDArray, width: int) -> NDArray:
        """How many reviews fall in each of `width` cells, in each draw."""
        by_unit = np.bincount(self.units * width + cells, minlength=self.weights.shape[1] * width)
        return (self.weights @ by_unit.reshape(-1, width).astype(np.float32)).astype(float)

    def interval(self, draws: NDArray, tosses: float) -> tuple[float, float]:
        """Wilson's interval for a score between 0 and 1, at its effective sample size.

        That size never exceeds `tosses`, so a perfect score still gets an interval of some width.
        """
        if tosses == 0:
            return 0.0, 1.0
        score, variance = draws[0], self._variance(draws)
        if variance > 0 and 0 < score < 1:
            tosses = min(tosses, score * (1 - score) / variance)
        pull = stdtrit(self.freedom, UPPER_QUANTILE) ** 2 / tosses
        centre = (score + pull / 2) / (1 + pull)
        reach = np.sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
        return np.clip(centre - reach, 0, score), np.clip(centre + reach, score, 1)

    def difference(self, draws: NDArray, tosses: float) -> Difference:
        # One imagined disagreement each way: models that agree on few reviews are not proved equal.
        variance = self._variance(draws) + 2 / max(tosses, 1) ** 2
        return Difference(draws[0], np.sqrt(variance), self.freedom)

    def _variance(self, draws: NDArray) -> float:
        return draws[1:].var() * (self.freedom + 1) / self.freedom
