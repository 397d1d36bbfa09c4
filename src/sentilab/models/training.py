"""Trains a model, and measures it on reviews that it has not seen."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import inf
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sentilab import __version__
from sentilab.classifiers.calibration import (
    calibrate,
    cross_calibrated,
    held_out_folds,
    left_out,
    log_shares,
)
from sentilab.classifiers.ordinal import verdicts
from sentilab.errors import SentilabError
from sentilab.evaluation.metrics import confusion
from sentilab.kernels import Array
from sentilab.models import DEFAULT_CLASSIFIER, WITH_ENCODER
from sentilab.models.catalogue import HASHED, check_savable, savable
from sentilab.models.hashed import HashedLearner
from sentilab.models.held_out import HeldOut, HeldOutSample
from sentilab.models.labelled import Labelled, read_labelled
from sentilab.models.model import Model
from sentilab.models.predictor import Measurement
from sentilab.models.progress import progress
from sentilab.models.record import Record, marks, today
from sentilab.models.scoring import Learner, Scorer, Scores
from sentilab.models.vocabulary import Vocabulary
from sentilab.threads import meanwhile, streamed

if TYPE_CHECKING:
    from sentilab.config.schema import Settings

FEWEST_OF_A_CLASS = 5
MOST_FOR_AUTO = 64 << 20  # bytes of text: with more, it would not choose the encoder


class Training(NamedTuple):
    """A model, and the probabilities and familiarity of each review while its fold was held out.

    A review that was never held out has the fold -1, and NaN.
    """

    model: Model
    probabilities: Array
    familiarity: Array
    folds: Array


def train(
    reviews: Any,
    labels: Iterable[Any] | None = None,
    *,
    classifier: str = DEFAULT_CLASSIFIER,
    encoder: str | PathLike[str] | None = None,
    **how: Any,
) -> Model:
    """Train on a file or DataFrame of reviews, or on texts and their labels.

    `text`, `title`, `label` and `group` name columns that are not evident. For texts, `groups`
    gives each one's product. `positive`, `negative` and `scale` say how to read labels, and
    `classes` is 2, 3 or "stars". `encoder` is a name or a folder, for "hybrid" and "auto".
    """
    model = fit(read_for(classifier, reviews, labels, how), classifier, encoder=encoder).model
    if model.choice:
        from sentilab.models.hybrid_choice import FELL_BACK

        level = logging.WARNING if model.choice.startswith(FELL_BACK) else logging.INFO
        logging.getLogger("sentilab").log(level, model.choice)
    return model


def train_entry(settings: "Settings", name: str, reviews: Any, how: Mapping[str, Any]) -> Model:
    """The same for a model of any catalogue, which must be `catalogue.savable`."""
    data, entry = read_for(name, reviews, None, how, settings), settings.models.get(name)
    features = entry and settings.features.get(entry.features or "")
    return fit(data, name, settings=settings, encoder=getattr(features, "encoder", None)).model


def read_for(
    classifier: str,
    reviews: Any,
    labels: Iterable[Any] | None,
    how: Mapping[str, Any],
    settings: "Settings | None" = None,
) -> Labelled:
    """Refuses an unknown classifier first. Neutral is a class where the labels say it."""
    if not isinstance(classifier, str):
        raise SentilabError(f"classifier must be a name, such as 'nbsvm', not {classifier!r}.")
    if exact := classifier not in HASHED + WITH_ENCODER:
        check_savable(settings or _default_settings(), classifier, how.get("classes") or 2)
    two_only = exact and not savable(settings or _default_settings(), classifier, 3)
    how = {**how, "classes": how.get("classes") or (2 if two_only else "auto")}
    most_kept = 0 if classifier in HASHED else MOST_FOR_AUTO if classifier == "auto" else inf
    return read_labelled(reviews, labels, how, most_kept=most_kept)


def fit(
    data: Labelled,
    classifier: str,
    every_row: bool = False,
    settings: "Settings | None" = None,
    encoder: str | PathLike[str] | None = None,
) -> Training:
    """Held-out scores give the calibration and the error rates. The model itself sees all rows."""
    positives, negatives = data.on_side(1), data.on_side(-1)
    if min(positives, negatives) < FEWEST_OF_A_CLASS:
        raise SentilabError(
            f"Training needs at least {FEWEST_OF_A_CLASS} different reviews of each class, but "
            f"there are {positives:,} positive and {negatives:,} negative. "
            + " ".join(data.account.notes)
        )
    if not any(len(piece.hashes) for piece in data.pieces):
        raise SentilabError("The reviews hold no words to learn from.")
    if classifier in WITH_ENCODER:
        return _fit_hybrid(data, classifier, every_row, encoder)
    if encoder is not None:
        raise SentilabError(f"An encoder is for the classifier hybrid or auto, not {classifier}.")
    return _fit_ngrams(data, classifier, every_row, settings)


def _fit_hybrid(
    data: Labelled, classifier: str, every_row: bool, encoder: str | PathLike[str] | None
) -> Training:
    # Imported late, since n-grams alone need none of the encoder's modules.
    from sentilab.models.hybrid import EncoderStage
    from sentilab.models.hybrid_choice import compare, plan

    lengths = np.concatenate([piece.lengths for piece in data.pieces])
    checkpoint, choice = plan(classifier, data, lengths, encoder)
    ngrams = _fit_ngrams(data, "nbsvm", every_row or checkpoint is not None)
    if checkpoint:
        texts, labels = data.texts.to_pylist(), data.labels
        stage, p = EncoderStage.fit(
            checkpoint, texts, lengths, labels, ngrams.probabilities, ngrams.folds
        )
        stays = True
        if classifier == "auto":
            favoured = stage.english or encoder is not None
            stays, choice = compare(labels, ngrams.probabilities, p, favoured)
        if stays:
            sample = HeldOutSample.of(labels, p, ngrams.familiarity)
            model = replace(
                ngrams.model,
                classifier="hybrid",
                held_out=HeldOut(confusion(labels, verdicts(p), len(data.classes))),
                measurement=Measurement(sample, None, stage),
                encoder_stage=stage,
                choice=choice,
            )
            return ngrams._replace(model=model, probabilities=p)
    return ngrams._replace(model=replace(ngrams.model, choice=choice))


def _fit_ngrams(
    data: Labelled, classifier: str, every_row: bool, settings: "Settings | None" = None
) -> Training:
    splitting = meanwhile(_folds, data, every_row)
    vocabulary, record = meanwhile(Vocabulary.of, list(data.pieces)), meanwhile(_record, data)
    tests: list[Array] = []
    fits: list[tuple[Scorer | None, Scores]] = []

    def status() -> str:
        stage = f"{len(fits)} of {len(tests)} fits" if tests else "finding n-grams"
        return f"Training on {len(data):,} reviews: {stage}"

    with progress(status):
        learner, folds = _learner(classifier, data, settings), splitting.result()
        tests += left_out(folds)
        fits += streamed(lambda t: learner.fit(np.flatnonzero(~t), np.flatnonzero(t)), tests)
    scorer, held = fits[0][0], np.concatenate([np.flatnonzero(test) for test in tests])
    scores = Scores(*map(np.concatenate, zip(*(scores for _, scores in fits), strict=True)))
    assert scorer

    classes, truth, belief = len(data.classes), data.labels[held], learner.belief(scores.signals)
    calibration = calibrate(scores.signals, truth, log_shares(data.labels, classes), belief)
    probabilities = np.full((len(data), classes), np.nan)
    probabilities[held] = p = cross_calibrated(scores.signals, truth, calibration, belief)
    model = Model(
        classifier,
        data.classes,
        tuple(data.account.sides),
        record.result(),
        vocabulary.result(),
        scorer,
        calibration,
        HeldOut(confusion(truth, verdicts(p), classes)),
        Measurement(HeldOutSample.of(truth, p, scores.familiarity), correction=None),
    )
    familiarity = np.full(len(data), np.nan)
    familiarity[held] = scores.familiarity
    return Training(model, probabilities, familiarity, folds)


def _folds(data: Labelled, every_row: bool) -> Array:
    return held_out_folds(data.labels, data.groups[0], data.on_smaller_side, every_row)


def _learner(classifier: str, data: Labelled, settings: "Settings | None") -> Learner:
    if classifier in HASHED:
        return HashedLearner(data.pieces, data.labels, len(data.classes))
    # scikit-learn and pydantic take longer to load than the default takes to train.
    from sentilab.models.catalogue_learner import CatalogueLearner

    return CatalogueLearner(settings or _default_settings(), classifier, data)


def _default_settings() -> "Settings":
    """As in a study of a user's file, Cui's floor of 20 reviews gives way to one that suits it."""
    from sentilab.config.loading import load_settings

    return load_settings({"features": {"ngrams": {"min_df": "auto"}}})


def _record(data: Labelled) -> Record:
    return Record(
        data.reading,
        trained_on=dict(zip(data.classes, data.counts.tolist(), strict=True)),
        updated_with=dict.fromkeys(data.classes, 0),
        trained=today(),
        version=__version__,
        learnt=np.sort(marks(data.fingerprints, data.labels)),
    )
