"""How much a score owes to the choice of test reviews, and to the seed of each repeat.

The first comes from a cluster bootstrap, in which the reviews of one product or film stay
together, and the second from a jackknife over repeats.
"""

import numpy as np
from numpy.typing import NDArray

from sentilab.evaluation.estimates import Estimate

FEWEST_GROUPS = 5  # fewer say next to nothing about how groups vary
MOST_UNITS = 4000  # more would cost time and memory, and sharpen an interval by about 1%


class Bootstrap:
    """One set of resamples, shared by all models and repeats so that comparisons are paired."""

    def __init__(self, groups: NDArray, resamples: int, seed: int) -> None:
        """`groups` has one entry for each review that any repeat tests."""
        random = np.random.default_rng(seed)
        codes = np.unique(groups, return_inverse=True)[1]
        self.grouped = bool(FEWEST_GROUPS <= codes.max() + 1 < len(codes))
        if not self.grouped:
            codes = np.arange(len(codes))
        # Bundles of independent groups are independent too, so dealing them out adds no bias.
        self.units = (random.permutation(codes.max() + 1) % MOST_UNITS)[codes]
        count = self.units.max() + 1
        # Whole numbers add exactly in float32, so no result depends on BLAS or its threads.
        self.weights = np.empty((resamples, count), np.float32)
        for row in self.weights:
            row[:] = np.bincount(random.integers(count, size=count), minlength=count)


class Sample:
    """Test rows of one or more repeats, pooled.

    In every array of draws, the first is the sample itself. Its bootstrap resamples follow, and
    then the sample without each of its repeats in turn.
    """

    def __init__(self, bootstrap: Bootstrap, reviews: NDArray, repeats: NDArray) -> None:
        """Each row has a place among the bootstrap's reviews, and a repeat."""
        self.weights, self.units = bootstrap.weights, bootstrap.units[reviews]
        self.repeat_of_row = repeats
        self.repeats = np.flatnonzero(np.bincount(repeats))
        # A review that several repeats test is still one review.
        self.distinct_share = np.count_nonzero(np.bincount(reviews)) / len(reviews)
        sizes = np.bincount(self.units)
        # Kish's effective number: a few large groups among many small ones count as few.
        self.freedom = max(sizes.sum() ** 2 / (sizes**2).sum() - 1, 1.0)

    def counts(self, cells: NDArray, width: int) -> NDArray:
        """How many rows fall in each of `width` cells, in each draw."""
        by_unit = _crosstab(self.units, self.weights.shape[1], cells, width)
        by_repeat = _crosstab(self.repeat_of_row, self.repeats[-1] + 1, cells, width)[self.repeats]
        whole = by_repeat.sum(axis=0, keepdims=True)
        resampled = self.weights @ by_unit.astype(np.float32)
        return np.concatenate([whole, resampled, whole - by_repeat], dtype=float)

    def estimate(self, draws: NDArray, added_variance: float = 0) -> Estimate:
        """A draw that is NaN says nothing, and is left out."""
        resampled, jackknifed = np.split(draws[1:], [len(self.weights)])
        of_rows = np.nanvar(resampled) * (self.freedom + 1) / self.freedom + added_variance
        errors = [(np.sqrt(of_rows), self.freedom)]
        if spare := len(jackknifed) - 1:
            errors.append((np.sqrt(np.nanvar(jackknifed) * spare), spare))
        return Estimate(draws[0], errors)

    def difference(self, draws: NDArray, size: float) -> Estimate:
        # One imagined disagreement each way: models that agree on few reviews are not proved equal.
        return self.estimate(draws, 2 / max(size * self.distinct_share, 1) ** 2)

    def share_interval(self, draws: NDArray, size: float) -> tuple[float, float]:
        return self.estimate(draws).wilson_interval(size * self.distinct_share)

    def single_run_interval(self, draws: NDArray, size: float) -> tuple[float, float]:
        """Where the share of one more repeat may lie, which is wider than where their mean does."""
        value, (of_rows, *of_seeds) = self.estimate(draws)
        wider = [(error * np.sqrt(len(self.repeats) + 1), freedom) for error, freedom in of_seeds]
        return Estimate(value, [of_rows, *wider]).wilson_interval(size * self.distinct_share)


def _crosstab(rows: NDArray, height: int, columns: NDArray, width: int) -> NDArray:
    cells = rows.astype(np.intp) * width + columns
    return np.bincount(cells, minlength=height * width).reshape(height, width)
