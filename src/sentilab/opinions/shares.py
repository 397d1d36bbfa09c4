"""The share of each side in each group of reviews, corrected for the model's errors."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.models.model import Model
from sentilab.models.predictor import SENTIMENTS
from sentilab.opinions.intervals import misclassified
from sentilab.opinions.prior_shift import (
    adjusted,
    group_sums,
    label_shifted,
    recalibrated,
    reweighted,
)
from sentilab.text.copies import fingerprints

LEAST_SKILL = 0.05  # by which the chance of a positive verdict must differ between the sides
DRIFT = 0.3  # log-odds, between products of the kind that it was trained on
# How much less of the wording the model knows than it did of held-out reviews, as a share of that.
UNFAMILIAR, DRIFT_WHEN_UNFAMILIAR = 0.13, 0.8

ERRORS_UNKNOWN = (
    "This model does not know how often it errs, so shares are plain counts of its verdicts and "
    "have no intervals. A model from `sentilab train` knows."
)
UNLIKE = (
    "These reviews are unlike those that the model learnt from, so its errors on them are unknown. "
    "Shares are plain counts of its verdicts, may be far off, and have no intervals. "
    "Label some of these reviews, and train on them."
)


@dataclass(frozen=True)
class Shares:
    """One row for each group. `share`, `low` and `high` have a column for each of the `sides`.

    They are NaN without readable reviews, and the ends also where the model's errors are unknown.
    """

    sides: list[str]
    reviews: Array
    unreadable: Array
    predicted_positive: Array
    share: Array
    low: Array
    high: Array
    stars: Array | None


@dataclass(frozen=True)
class _Errors:
    """Held-out reviews beside the readable ones. `scores` of both are on one footing.

    `slopes` say how fast each score moves with its log-odds: only those of unsure reviews do.
    """

    labels: Array
    held_out_scores: Array
    scores: Array
    slopes: Array
    familiarity: Array | None  # as a share of that of the held-out reviews


@dataclass(frozen=True)
class Verdicts:
    """What a model makes of each review. The other arrays have a row for each `readable` one.

    `probabilities` of the `sides` are adjusted to the whole file, or are the verdicts themselves if
    there are no `errors` to adjust by. The `caveat` then says why.
    """

    sides: list[str]
    p_positive: Array
    readable: Array
    positive: Array
    probabilities: Array
    stars_by_side: Array | None
    errors: _Errors | None = None
    caveat: str = ""

    def shares(self, groups: Array, count: int) -> Shares:
        """`groups` numbers each review's group from 0 to below `count`, or is -1."""
        rows = np.flatnonzero(groups[self.readable] >= 0)
        group = groups[self.readable][rows]
        reviews, read = (
            np.bincount(each, minlength=count) for each in (groups[groups >= 0], group)
        )
        divisor = np.where(read > 0, read, np.nan)[:, None]
        probabilities = self.probabilities[rows]
        if self.errors and np.count_nonzero(read) > 1:
            probabilities = adjusted(probabilities, group, probabilities)
        # In whole reviews, which is about the median: twenty sure ones are 100%, not 98%.
        bounds = group_sums(probabilities, group, count).cumsum(axis=1).round()
        share = np.diff(bounds, axis=1, prepend=0) / divisor

        low, high = np.full((2, *share.shape), np.nan)
        if errors := self.errors:
            strangeness = _strangeness(errors.familiarity, rows, group, count)
            leaning = DRIFT + (DRIFT_WHEN_UNFAMILIAR - DRIFT) * strangeness
            drift = leaning[:, None] * group_sums(errors.slopes[rows], group, count) / divisor
            low, high = misclassified(
                errors.scores[rows], group, share, errors.held_out_scores, errors.labels, drift
            )
            low[strangeness > 1] = high[strangeness > 1] = np.nan
        stars = None
        if self.stars_by_side is not None:
            expected = np.sum(probabilities * self.stars_by_side[rows], axis=1)
            stars = np.bincount(group, expected, count) / divisor[:, 0]
        positives = np.bincount(group[self.positive[rows]], minlength=count)
        return Shares(self.sides, reviews, reviews - read, positives, share, low, high, stars)


def judge(model: Model, texts: pa.ChunkedArray) -> Verdicts:
    sides = sorted(set(model.sides))
    to_sides = np.equal.outer(model.sides, sides).astype(float)
    measured, sample = model.measured, model.measured.held_out_sample
    assessed = [measured.assess(chunk) for chunk in texts.chunks]
    known = np.concatenate([each.probabilities for each in assessed])
    latest = known
    if sample is not None and model.held_out_sample is None:  # updated since it was measured
        latest = np.concatenate([model.probabilities(chunk) for chunk in texts.chunks])

    readable = ~np.isnan(latest[:, 0])
    by_side = latest[readable] @ to_sides
    verdict = by_side.argmax(axis=1)
    stars = None
    if model.has_stars:
        points = np.array([float(name) for name in model.classes])
        stars = (latest[readable] * points) @ to_sides / np.maximum(by_side, 1e-300)
    counted = Verdicts(
        [SENTIMENTS[side] for side in sides],
        latest @ to_sides[:, -1],
        readable,
        verdict == len(sides) - 1,
        np.eye(len(sides))[verdict],
        stars,
    )
    if not readable.any():
        return counted
    if sample is None:
        return replace(counted, caveat=ERRORS_UNKNOWN)

    familiarity = None
    if not np.isnan(sample.familiarity).any():
        familiarity = np.concatenate([each.familiarity for each in assessed])[readable]
        familiarity = np.nan_to_num(familiarity) / max(sample.familiarity.mean(), 1e-9)
    known = np.where(np.isnan(known), latest, known)[readable] @ to_sides
    labels = to_sides.argmax(axis=1)[sample.labels]
    held_out = sample.probabilities @ to_sides
    learnt = np.concatenate([model.record.has_seen(fingerprints(each)) for each in texts.chunks])
    return corrected(
        counted, known, held_out, labels, sample.verdicts_only, familiarity, learnt[readable]
    )


def corrected(
    counted: Verdicts,
    probabilities: Array,
    held_out: Array,
    labels: Array,
    verdicts_only: bool = False,
    familiarity: Array | None = None,
    learnt: Array | None = None,
) -> Verdicts:
    """The verdicts, with what the held-out reviews tell of their errors.

    A model hardly errs on reviews that it has `learnt`, so their verdicts stand as they are.
    """
    sides, rows = held_out.shape[1], np.arange(len(probabilities))
    counts = np.bincount(labels, minlength=sides)
    if not counts.all():
        return replace(counted, caveat=ERRORS_UNKNOWN)
    if _strangeness(familiarity, rows, 0 * rows, 1)[0] > 1:
        return replace(counted, caveat=UNLIKE)

    expected = counts / len(labels)
    if verdicts_only:
        scores, held_out_scores = np.eye(sides)[probabilities.argmax(axis=1)], held_out
        slopes = probabilities * (1 - probabilities)
        flawless = (held_out.argmax(axis=1) == labels).all()
        in_file = scores if flawless else label_shifted(probabilities, expected)
    else:
        probabilities, held_out = recalibrated(probabilities, held_out, labels)
        scores, held_out_scores = (reweighted(p, 1 / expected) for p in (probabilities, held_out))
        slopes = scores * (1 - scores)
        if learnt is not None:
            slopes[learnt] = 0
            probabilities[learnt] = certain = counted.probabilities[learnt]
            scores[learnt] = certain @ (
                group_sums(held_out_scores, labels, sides) / counts[:, None]
            )
        in_file = adjusted(probabilities, 0 * rows, held_out)
    leaning = held_out_scores[:, -1] > held_out_scores[:, 0]
    if leaning[labels == sides - 1].mean() - leaning[labels == 0].mean() < LEAST_SKILL:
        raise SentilabError(
            "This model hardly beat chance on its held-out reviews, so its counts say nothing of "
            "a product. Train it on more reviews."
        )
    errors = _Errors(labels, held_out_scores, scores, slopes, familiarity)
    return replace(counted, probabilities=in_file, errors=errors)


def _strangeness(familiarity: Array | None, rows: Array, group: Array, count: int) -> Array:
    """For each group, from 0 if its wording is as familiar as expected to 1 if it is UNFAMILIAR."""
    if familiarity is None:
        return np.zeros(count)
    sizes = np.maximum(np.bincount(group, minlength=count), 1)
    lack = 1 - np.bincount(group, familiarity[rows], count) / sizes
    chance = 2 * max(familiarity.std(), 0.15) / np.sqrt(sizes)
    return np.maximum(lack - chance, 0) / UNFAMILIAR
