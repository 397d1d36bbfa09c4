"""Lets a model learn from more reviews, without losing what it knows of its own errors.

A batch is seldom a fair sample. It may be all complaints, or only the reviews of which the model
was unsure. So it is measured against the model's held-out reviews first. A fair one may move the
model freely, and measure it anew. Any other moves it a little, and the old measurement stays.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from sentilab import __version__
from sentilab.classifiers.calibration import (
    Belief,
    held_out_folds,
    left_out,
    log_shares,
    positions,
    regress,
    softmax,
)
from sentilab.classifiers.ordinal import verdicts
from sentilab.errors import SentilabError
from sentilab.evaluation.metrics import balanced_accuracy, confusion
from sentilab.kernels import Array
from sentilab.models.correction import Correction, CorrectionLearner
from sentilab.models.held_out import HeldOut, HeldOutSample
from sentilab.models.hybrid import EncoderStage
from sentilab.models.labelled import Labelled, read_labelled
from sentilab.models.predictor import Measurement, Predictor
from sentilab.models.progress import progress
from sentilab.models.record import Record, marks, today
from sentilab.models.sampling import (
    NEW_LANGUAGE,
    NEW_SOURCE,
    picked_by_score,
    scored_alike,
    share_of_new_words,
)
from sentilab.models.texts import for_pieces
from sentilab.models.vocabulary import Vocabulary
from sentilab.threads import in_threads

AnyModel = TypeVar("AnyModel", bound=Predictor)

FEWEST_FAIR, ENOUGH_TO_MEASURE, PLENTY = 5, 50, 1000  # reviews on each side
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
    data = read_labelled(reviews, labels, how, model.record.reading)
    if data.classes != model.classes:
        raise SentilabError(
            f"The model knows the ratings {model.classes[0]} to {model.classes[-1]}, and these "
            f"reviews run from {data.classes[0]} to {data.classes[-1]}. Train a new model."
        )
    if not len(data):
        raise SentilabError("There is no labelled review to learn from.")
    return data


def updated(model: AnyModel, batch: Labelled) -> Update[AnyModel]:
    with progress(lambda: f"Learning from {len(batch):,} reviews"):
        return _updated(model, batch)


def _updated(model: AnyModel, batch: Labelled) -> Update[AnyModel]:
    data = batch.where(~model.record.has_learnt(batch.fingerprints, batch.labels))
    classes = len(model.classes)
    if not len(data):
        return Update(model, data, np.zeros((classes, classes), int))
    logits, familiarity = _logits(model, data)
    p, words = _final(model, data, logits), Vocabulary.of(data.pieces)
    fewest, seen = data.on_smaller_side, model.record.has_seen(data.fingerprints).mean()
    # Without a record of its training, a model knows neither its words' uses nor its reviews.
    new_words = share_of_new_words(model.vocabulary, words) if model.record.trained else 0
    if elsewhere := new_words > NEW_SOURCE:
        could_pick = new_words <= NEW_LANGUAGE  # not among texts that it cannot read
        unpicked = fewest >= FEWEST_FAIR and not (could_pick and picked_by_score(p, data.labels))
    else:
        unpicked = _can_replace_sample(model, data, p)
    learner = CorrectionLearner(
        data.pieces, data.labels, classes, model.vocabulary, elsewhere and unpicked
    )
    if unpicked and fewest >= ENOUGH_TO_MEASURE and seen <= 0.01:
        after = _refitted(model, data, learner, logits, familiarity, elsewhere)
    elif unpicked:
        shift = log_shares(data.labels, classes) - model.calibration.log_base
        after = _corrected(model, data, learner, logits, shift)
    else:
        after = _corrected(model, data, learner, logits, _by_choice(model, data, logits))
    after = replace(after, record=_record(model.record, data), vocabulary=model.vocabulary + words)
    return Update(after, data, confusion(data.labels, model.verdicts(p), classes))


def _record(old: Record, data: Labelled) -> Record:
    counts = zip(data.classes, data.counts.tolist(), strict=True)
    return replace(
        old,
        reading=_remembering(old.reading, data.reading),
        updated_with={name: old.updated_with[name] + count for name, count in counts},
        updated=today(),
        version=__version__,
        learnt=np.union1d(old.learnt, marks(data.fingerprints, data.labels)),
    )


def _logits(model: Predictor, data: Labelled) -> tuple[Array, Array]:
    """The log-odds of a model's n-grams, and the familiarity of each review."""
    logits, familiarity = zip(*for_pieces(model.logits, [data.texts]), strict=True)
    return np.concatenate(logits), np.concatenate(familiarity)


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


def _can_replace_sample(model: Predictor, data: Labelled, p: Array) -> bool:
    """A much smaller sample would widen every interval, and could hide that it was picked."""
    measured, sample = model.measured, model.measured.held_out_sample
    if sample is None or sample.verdicts_only:
        return False
    sides = np.array(model.sides)[sample.labels]
    needed = min(np.sum(sides < 0) / 2, np.sum(sides > 0) / 2, PLENTY)
    if data.on_smaller_side < max(needed, ENOUGH_TO_MEASURE):
        return False
    if model.held_out_sample is None:  # updated since it was measured
        p = _final(measured, data, _logits(measured, data)[0])
    return scored_alike(sample, p, data.labels)


def _refitted(
    model: AnyModel,
    data: Labelled,
    learner: CorrectionLearner,
    logits: Array,
    familiarity: Array,
    elsewhere: bool,
) -> AnyModel:
    """Weighs the old model and the correction by how they do on held-out reviews of the batch."""
    classes, base = len(model.classes), model.calibration.log_base
    own_base, evidence = log_shares(data.labels, classes), logits - base
    folds = held_out_folds(data.labels, data.groups[0], data.on_smaller_side)
    tests = left_out(folds)
    fits = in_threads(lambda test: learner.fit(np.flatnonzero(~test), own_base + evidence), tests)
    held = np.concatenate([np.flatnonzero(test) for test in tests])
    added = np.concatenate([fit[1][test] for fit, test in zip(fits, tests, strict=True)])
    truth = data.labels[held]
    keep, take = _weights(own_base, evidence[held], added, truth, None if elsewhere else base)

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


def _weights(
    base: Array, old: Array, new: Array, labels: Array, usual_base: Array | None
) -> tuple[float, float]:
    """The likeliest weights. With `usual_base`, of those that lose no balanced accuracy there."""
    some = slice(None, None, len(labels) // 20_000 + 1)
    old, new, labels = old[some], new[some], labels[some]

    def cost(pair: tuple[float, float]) -> float:
        p = softmax(base + pair[0] * old + pair[1] * new)[np.arange(len(labels)), labels]
        return -np.log(p + 1e-12).sum() + 10 * (pair[0] - 1) ** 2 + 2 * (pair[1] - 0.5) ** 2

    def merit(pair: tuple[float, float]) -> float:
        predicted = verdicts(softmax(np.asarray(usual_base) + pair[0] * old + pair[1] * new))
        return float(balanced_accuracy(confusion(labels, predicted, len(base))))

    ranked = sorted(product(np.arange(1, 16) / 10, np.arange(1, 9) / 4), key=cost)
    if usual_base is None:
        return ranked[0]
    before = merit((1, 0))
    return next((pair for pair in ranked if merit(pair) >= before), (1, 0.25))


def _by_choice(model: Predictor, data: Labelled, logits: Array) -> Array:
    """What the choice of a batch may add to its log-odds, which is not to be learnt.

    Picking by class shifts them, and picking a model's mistakes tilts them.
    """
    classes = len(model.classes)
    evidence = (logits - model.calibration.log_base) @ positions(classes) * 2
    signals = np.column_stack([np.ones(len(data)), evidence])
    belief = Belief(np.zeros((2, classes)), np.array(BY_CHOICE))
    return signals @ regress(signals, data.labels, logits, belief)


def _corrected(
    model: AnyModel, data: Labelled, learner: CorrectionLearner, logits: Array, shift: Array
) -> AnyModel:
    correction, _ = learner.fit(np.arange(len(data)), logits + shift)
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
