"""What a model makes of each review of a file, and what is known of its errors there."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.models.held_out import HeldOutSample
from sentilab.models.model import Model
from sentilab.models.predictor import SENTIMENTS
from sentilab.opinions.prior_shift import (
    adjusted,
    group_sums,
    label_shifted,
    recalibrated,
    reweighted,
)
from sentilab.text.copies import fingerprints

NOT_LEARNT = -1
LEAST_SKILL = 0.05  # by which the chance of a positive verdict must differ between the sides
UNFAMILIAR = 0.13  # so much less of the wording is known than was of the held-out reviews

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
class Errors:
    """Held-out reviews beside the readable ones. `scores` of both are on one footing.

    `slopes` say how fast each score moves with its log-odds: only those of unsure reviews do.
    `familiarity` is a share of that of the held-out reviews.
    """

    labels: Array
    held_out_scores: Array
    scores: Array
    slopes: Array
    familiarity: Array


@dataclass(frozen=True)
class Verdicts:
    """`p_positive` is of all reviews. The other arrays have a row for each `readable` one.

    `probabilities` of the `sides` are adjusted to the whole file, or are the verdicts themselves if
    there are no `errors` to adjust by. The `caveat` then says why. `learnt` is the side with which
    the model has learnt a review.
    """

    sides: list[str]
    p_positive: Array
    verdict: Array
    probabilities: Array
    learnt: Array
    stars_by_side: Array | None = None
    errors: Errors | None = None
    caveat: str = ""

    @property
    def readable(self) -> Array:
        return ~np.isnan(self.p_positive)


def judge(model: Model, texts: pa.ChunkedArray) -> Verdicts:
    sides = sorted(set(model.sides))
    to_sides = np.equal.outer(model.sides, sides).astype(float)
    sample = model.measured.held_out_sample
    assessed = [model.measured.assess(chunk) for chunk in texts.chunks]
    latest = measured = np.concatenate([each.probabilities for each in assessed])
    if sample is not None and model.held_out_sample is None:  # updated since it was measured
        latest = np.concatenate([model.probabilities(chunk) for chunk in texts.chunks])

    readable = ~np.isnan(latest[:, 0])
    by_side = latest[readable] @ to_sides
    verdict = by_side.argmax(axis=1)
    stars = None
    if model.has_stars:
        points = np.array(model.classes, float)
        stars = (latest[readable] * points) @ to_sides / np.maximum(by_side, 1e-300)
    counted = Verdicts(
        sides=[SENTIMENTS[side] for side in sides],
        p_positive=latest @ to_sides[:, -1],
        verdict=verdict,
        probabilities=np.eye(len(sides))[verdict],
        learnt=_learnt_sides(model, texts, to_sides)[readable],
        stars_by_side=stars,
    )
    if not readable.any():
        return counted
    if sample is None:
        return replace(counted, caveat=ERRORS_UNKNOWN)
    labels = to_sides.argmax(axis=1)[sample.labels]
    return corrected(
        counted,
        np.where(np.isnan(measured), latest, measured)[readable] @ to_sides,
        np.concatenate([each.familiarity for each in assessed])[readable],
        replace(sample, labels=labels, probabilities=sample.probabilities @ to_sides),
    )


def _learnt_sides(model: Model, texts: pa.ChunkedArray, to_sides: Array) -> Array:
    prints = np.concatenate([fingerprints(chunk) for chunk in texts.chunks])
    labels = (np.full(len(prints), label) for label in range(len(to_sides)))
    learnt = np.column_stack([model.record.has_learnt(prints, each) for each in labels]) @ to_sides
    return np.where(np.count_nonzero(learnt, axis=1) == 1, learnt.argmax(axis=1), NOT_LEARNT)


def corrected(
    counted: Verdicts, probabilities: Array, familiarity: Array, sample: HeldOutSample
) -> Verdicts:
    """The verdicts, with what the held-out reviews tell of their errors. Classes are sides here."""
    labels, held_out, sides = sample.labels, sample.probabilities, len(counted.sides)
    counts, one_group = np.bincount(labels, minlength=sides), np.zeros(len(probabilities), int)
    familiarity = np.nan_to_num(familiarity / np.maximum(sample.familiarity.mean(), 1e-9), nan=1)
    if not counts.all():
        return replace(counted, caveat=ERRORS_UNKNOWN)
    if strangeness(familiarity, one_group, 1)[0] > 1:
        return replace(counted, caveat=UNLIKE)

    expected = counts / len(labels)
    if sample.verdicts_only:
        scores, held_out_scores = np.eye(sides)[probabilities.argmax(axis=1)], held_out
        slopes = probabilities * (1 - probabilities)
        if (held_out.argmax(axis=1) == labels).all():
            probabilities = scores.copy()
    else:
        probabilities, held_out = recalibrated(probabilities, held_out, labels)
        scores, held_out_scores = (reweighted(p, 1 / expected) for p in (probabilities, held_out))
        slopes = scores * (1 - scores)
    _require_skill(held_out_scores, labels)

    # A model errs less on what it has learnt, by an unknown amount. But there the truth is known.
    learnt, truth = counted.learnt != NOT_LEARNT, counted.learnt[counted.learnt != NOT_LEARNT]
    probabilities[learnt], slopes[learnt] = np.eye(sides)[truth], 0
    scores[learnt] = (group_sums(held_out_scores, labels, sides) / counts[:, None])[truth]
    if sample.verdicts_only:
        in_file = label_shifted(probabilities, expected)
    else:
        in_file = adjusted(probabilities, one_group, held_out)
    errors = Errors(labels, held_out_scores, scores, slopes, familiarity)
    return replace(counted, probabilities=in_file, errors=errors)


def _require_skill(scores: Array, labels: Array) -> None:
    positive = scores[:, -1] > scores[:, 0]
    if positive[labels == labels.max()].mean() - positive[labels == 0].mean() < LEAST_SKILL:
        raise SentilabError(
            "This model hardly beat chance on its held-out reviews, so its counts say nothing of "
            "a product. Train it on more reviews."
        )


def strangeness(familiarity: Array, group: Array, count: int) -> Array:
    """For each group, from 0 if its wording is as familiar as expected to 1 if it is UNFAMILIAR."""
    sizes = np.maximum(np.bincount(group, minlength=count), 1)
    lack = np.bincount(group, 1 - familiarity, count) / sizes
    spread = familiarity.std() if len(familiarity) else 0
    return np.maximum(lack - 2 * max(spread, 0.15) / np.sqrt(sizes), 0) / UNFAMILIAR
