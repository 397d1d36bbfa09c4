"""The share of each side in each group of reviews, corrected for the model's errors."""

from dataclasses import dataclass

import numpy as np

from sentilab.kernels import Array
from sentilab.opinions.intervals import misclassified
from sentilab.opinions.prior_shift import adjusted, group_sums
from sentilab.opinions.verdicts import NOT_LEARNT, Verdicts, strangeness

# The log-odds by which a model may lean on one product: of a familiar kind, and of the strangest.
LEANING, LEANING_WHEN_STRANGE = 0.3, 0.8
# The calibration has errors of its own. Where it moves the shares by less than about
# SMALL_CORRECTION, plain counting is as good, errs differently, and gets this weight.
WEIGHT_OF_COUNTING, SMALL_CORRECTION = 0.4, 0.04


@dataclass(frozen=True)
class Shares:
    """One row for each group. `share`, `low` and `high` have a column for each of the `sides`.

    They are NaN without readable reviews, and the ends also where the model's errors are unknown.
    """

    sides: list[str]
    reviews: Array
    readable: Array
    predicted_positive: Array
    share: Array
    low: Array
    high: Array
    stars: Array | None

    @property
    def unreadable(self) -> Array:
        return self.reviews - self.readable


def shares_of(verdicts: Verdicts, groups: Array, count: int) -> Shares:
    """`groups` numbers each review's group from 0 to below `count`, or is -1."""
    rows = np.flatnonzero(groups[verdicts.readable] >= 0)
    group = groups[verdicts.readable][rows]
    reviews = np.bincount(groups[groups >= 0], minlength=count)
    readable = np.bincount(group, minlength=count)
    divisor = np.where(readable > 0, readable, np.nan)[:, None]
    probabilities = verdicts.probabilities[rows]
    if verdicts.errors and np.count_nonzero(readable) > 1:
        probabilities = adjusted(probabilities, group, probabilities)
    sums = group_sums(probabilities, group, count)
    if verdicts.errors and len(rows):
        side = np.where(verdicts.learnt == NOT_LEARNT, verdicts.verdict, verdicts.learnt)[rows]
        correction = sums - group_sums(np.eye(len(verdicts.sides))[side], group, count)
        size = np.abs(correction).sum() / 2 / len(rows)
        sums -= correction * WEIGHT_OF_COUNTING * np.exp(-((size / SMALL_CORRECTION) ** 2))
    # In whole reviews, which is about the median: twenty sure ones are 100%, not 98%.
    bounds = sums.cumsum(axis=1).round()
    share = np.diff(bounds, axis=1, prepend=0) / divisor

    low, high = np.full((2, *share.shape), np.nan)
    if errors := verdicts.errors:
        strange = strangeness(errors.familiarity[rows], group, count)
        leaning = LEANING + (LEANING_WHEN_STRANGE - LEANING) * strange
        drift = leaning[:, None] * group_sums(errors.slopes[rows], group, count) / divisor
        low, high = misclassified(
            errors.scores[rows], group, share, errors.held_out_scores, errors.labels, drift
        )
        low[strange > 1] = high[strange > 1] = np.nan
    stars = None
    if verdicts.stars_by_side is not None:
        expected = np.sum(probabilities * verdicts.stars_by_side[rows], axis=1)
        stars = np.bincount(group, expected, count) / divisor[:, 0]
    positives = np.bincount(
        group[verdicts.verdict[rows] == len(verdicts.sides) - 1], minlength=count
    )
    return Shares(verdicts.sides, reviews, readable, positives, share, low, high, stars)
