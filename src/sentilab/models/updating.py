"""Lets a model learn from more reviews, without losing what it knows of its own errors.

A batch is seldom a fair sample. It may be all complaints, or only the reviews of which the model
was unsure. So it is measured against the model's held-out reviews first. A fair one may move the
model freely, and measure it anew. Any other moves it a little, and the old measurement stays.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from sentilab.classifiers.calibration import (
    Belief,
    held_out_folds,
    log_shares,
    positions,
    regress,
    softmax,
)
from sentilab.errors import SentilabError
from sentilab.evaluation.metrics import confusion
from sentilab.kernels import Array, in_threads
from sentilab.models.correction import Correction, CorrectionLearner
from sentilab.models.held_out import HeldOut, HeldOutSample
from sentilab.models.hybrid import EncoderStage
from sentilab.models.labelled import Labelled, read_labelled
from sentilab.models.predictor import Measurement, Predictor
from sentilab.models.record import marks, today, version
from sentilab.models.texts import for_pieces
from sentilab.models.vocabulary import Vocabulary

AnyModel = TypeVar("AnyModel", bound=Predictor)

ENOUGH_TO_MEASURE, PLENTY = 50, 1000  # reviews on each side
BY_CHOICE = (1.0, 10.0)  # the prior precision of a batch's shift, and of its tilt
ALLOWANCE = 10  # reviews of one side count in full up to this many, for each of the other and one


class Update(NamedTuple, Generic[AnyModel]):
    """The new model, the reviews that it learnt, and the old one's confusion matrix on those."""

    model: AnyModel
    learnt: Labelled
    before: Array


def read_batch(
    model: Predictor, reviews: Any, labels: Iterable[Any] | None, how: Mapping[str, Any]
) -> Labelled:
    """With the model's own columns, scale and classes, unless the user names others."""
    if how.get("classes") and str(how["classes"]) != str(model.record.reading["classes"]):
        raise SentilabError("An update cannot change a model's classes. Train a new model.")
    data = read_labelled(reviews, labels, how, model.record.reading, keep_texts=True)
    if data.classes != model.classes:
        raise SentilabError(
            f"The model knows the ratings {model.classes[0]} to {model.classes[-1]}, and these "
            f"reviews run from {data.classes[0]} to {data.classes[-1]}. Train a new model."
        )
    if not len(data):
        raise SentilabError("There is no labelled review to learn from.")
    return data


def updated(model: AnyModel, batch: Labelled) -> Update[AnyModel]:
    data = batch.where(~model.record.has_learnt(batch.fingerprints, batch.labels))
    classes = len(model.classes)
    if not len(data):
        return Update(model, data, np.zeros((classes, classes), int))
    logits, familiarity = map(
        np.concatenate, zip(*for_pieces(model.logits, [data.texts]), strict=True)
    )
    before = confusion(data.labels, model.verdicts(_final(model, data, logits)), classes)
    learner = CorrectionLearner(data.pieces, data.labels, classes, model.vocabulary)
    fewest = min(data.on_side(1), data.on_side(-1))
    origin = _origin(model, data, familiarity) if fewest >= ENOUGH_TO_MEASURE else None
    if origin:
        after = _refitted(model, data, learner, logits, familiarity, origin)
    else:
        after = _nudged(model, data, learner, logits)
    old = model.record
    record = replace(
        old,
        reading=_remembering(old.reading, data.account.reading),
        updated_with={
            c: old.updated_with[c] + int(n) for c, n in zip(model.classes, data.counts, strict=True)
        },
        updated=today(),
        version=version(),
        learnt=np.union1d(old.learnt, marks(data.fingerprints, data.labels)),
    )
    vocabulary = model.vocabulary + Vocabulary.of(data.pieces)
    return Update(replace(after, record=record, vocabulary=vocabulary), data, before)


def _final(model: Predictor, data: Labelled, logits: Array) -> Array:
    """The model's probabilities, given the log-odds of its n-grams."""
    stage, p = model.encoder_stage, softmax(logits)
    return stage.revise(data.texts, p) if stage else p


def _stage_after(model: Predictor, data: Labelled, logits: Array) -> EncoderStage | None:
    stage = model.encoder_stage
    return stage and stage.updated(data.texts, data.labels, softmax(logits))


def _remembering(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """New labels add their meanings. One batch on another scale does not change the model's."""
    if old.get("scale") != new["scale"]:
        return old
    return new | old | {"meanings": new["meanings"] | old.get("meanings", {})}


def _origin(model: Predictor, data: Labelled, familiarity: Array) -> str | None:
    """ "same" or "other" for a fair sample of the model's source or of a new one. Else None."""
    sample = model.measured.held_out_sample
    if (
        sample is None
        or sample.verdicts_only
        or model.record.has_seen(data.fingerprints).mean() > 0.01
    ):
        return None
    parts = for_pieces(model.measured.logits, [data.texts])
    p = _final(model.measured, data, np.concatenate([logits for logits, _ in parts]))
    line = positions(len(model.classes))
    old, new = sample.probabilities @ line, p @ line
    if _alike(old, sample.labels, new, data.labels):
        # A smaller sample would widen every interval, and could hide that it was picked.
        sides = np.array(model.sides)[sample.labels]
        needed = [min(np.sum(sides == side) / 2, PLENTY) for side in (-1, 1)]
        return "same" if min(data.on_side(-1), data.on_side(1)) >= min(needed) else None
    return "other" if _elsewhere(sample, familiarity, p, data.labels) else None


def _alike(old: Array, old_labels: Array, new: Array, new_labels: Array) -> bool:
    """Whether each class is scored as it was, by Kolmogorov and Smirnov's distance."""
    for label in np.intersect1d(old_labels, new_labels):
        one, other = np.sort(old[old_labels == label]), np.sort(new[new_labels == label])
        points = np.concatenate([one, other])
        below = [np.searchsorted(each, points, "right") / len(each) for each in (one, other)]
        by_chance = 1.5 * np.sqrt(1 / len(one) + 1 / len(other))
        if np.abs(below[0] - below[1]).max() > by_chance + 0.03:
            return False
    return True


def _elsewhere(sample: HeldOutSample, familiarity: Array, p: Array, labels: Array) -> bool:
    """Whether the texts are plainly of another kind, and were not picked by their scores."""
    usual, spread = sample.familiarity.mean(), sample.familiarity.std()
    if not familiarity.mean() < usual - 0.5 * spread:
        return False
    if familiarity.mean() < usual / 3:  # the model's scores could not have picked them
        return True
    old, new = (
        np.log((each[:, -1] + 1e-9) / (each[:, 0] + 1e-9)) for each in (sample.probabilities, p)
    )
    return new.std() > old.std() / 4 and np.corrcoef(new, labels)[0, 1] > 0


def _refitted(
    model: AnyModel,
    data: Labelled,
    learner: CorrectionLearner,
    logits: Array,
    familiarity: Array,
    origin: str,
) -> AnyModel:
    """Weighs the old model and the correction by how they do on held-out reviews of the batch."""
    classes, base = len(model.classes), model.calibration.log_base
    own_base, evidence = log_shares(data.labels, classes), logits - base
    folds = held_out_folds(data.labels, data.groups[0], min(data.on_side(1), data.on_side(-1)))
    tests = [np.zeros(len(data), bool), *(folds == fold for fold in range(folds.max() + 1))]
    fits = in_threads(lambda test: learner.fit(np.flatnonzero(~test), own_base + evidence), tests)
    held = np.concatenate([np.flatnonzero(test) for test in tests])
    added = np.concatenate([fit[1][test] for fit, test in zip(fits, tests, strict=True)])
    truth = data.labels[held]
    keep, take = _weights(own_base, evidence[held], added, truth)

    after = replace(
        model,
        calibration=model.calibration._replace(weights=model.calibration.weights * keep),
        correction=_sum(model.correction and model.correction.times(keep), fits[0][0].times(take)),
        encoder_stage=_stage_after(model, data, logits),
    )
    p = softmax(base + keep * evidence[held] + take * added)
    if model.encoder_stage:
        p = model.encoder_stage.held_out(data.texts, data.labels, softmax(logits), p, folds)
    sample = HeldOutSample.of(truth, p, familiarity[held])
    return replace(
        after,
        held_out=HeldOut(confusion(truth, model.verdicts(p), classes)),
        measurement=Measurement(sample, after.correction, after.encoder_stage),
    )


def _weights(base: Array, old: Array, new: Array, labels: Array) -> tuple[float, float]:
    def cost(pair: tuple[float, float]) -> float:
        p = softmax(base + pair[0] * old + pair[1] * new)[np.arange(len(labels)), labels]
        return -np.log(p + 1e-12).sum() + 10 * (pair[0] - 1) ** 2 + 2 * (pair[1] - 0.5) ** 2

    grid = [
        (keep, take) for keep in np.arange(0.1, 1.55, 0.1) for take in np.arange(0.25, 2.1, 0.25)
    ]
    return min(grid, key=cost)


def _nudged(model: AnyModel, data: Labelled, learner: CorrectionLearner, logits: Array) -> AnyModel:
    """Learns only what the choice of the batch does not explain.

    Picking by class shifts a batch's log-odds, and picking a model's mistakes tilts them. Both are
    fitted first, and then forgotten.
    """
    classes = len(model.classes)
    evidence = (logits - model.calibration.log_base) @ positions(classes) * 2
    signals = np.column_stack([np.ones(len(data)), evidence])
    belief = Belief(np.zeros((2, classes)), np.array(BY_CHOICE))
    shifted = logits + signals @ regress(signals, data.labels, logits, belief)
    correction, _ = learner.fit(np.arange(len(data)), shifted)
    return replace(
        model,
        correction=_sum(model.correction, correction.times(_say(model, data))),
        encoder_stage=_stage_after(model, data, logits),
    )


def _say(model: Predictor, data: Labelled) -> float:
    """Damps a stream of one class, which in the end would teach that every word is a sign of it."""
    counts = data.counts + np.fromiter(model.record.updated_with.values(), int)
    sides = np.array(model.sides)
    fewer, more = sorted(counts @ (sides == side) for side in (-1, 1))
    return min(1, (ALLOWANCE + ALLOWANCE * fewer) / max(more, 1))


def _sum(old: Correction | None, new: Correction) -> Correction:
    return old + new if old else new
