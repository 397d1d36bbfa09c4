"""Reads the model files of the first release, which had two classes and exact n-grams."""

import re
import zipfile
from contextlib import suppress
from typing import Any

import numpy as np

from sentilab.classifiers.calibration import Calibration
from sentilab.features.ngrams import ROOT
from sentilab.files.scales import Scale
from sentilab.models.exact import ExactScorer, language_models, linear_scorer
from sentilab.models.held_out import HeldOut, HeldOutSample
from sentilab.models.predictor import Measurement
from sentilab.models.record import Record
from sentilab.models.scoring import require
from sentilab.models.texts import Piece
from sentilab.models.vocabulary import Vocabulary, short_hash
from sentilab.text.folding import as_utf8

CLASSES, SIDES = ("negative", "positive"), (-1, 1)
CLASSIFIERS = ("nbsvm", "pa", "winnow", "lm", "tfidf-logreg")
TYPES = {"words": "u1", "prefix": "<i4", "last": "<i4", "weights": "<f4", "scales": "<f4"}
SIDE_OF_MEANING = {1: 1, 0: -1, -1: 0}
MOST_HELD_OUT = 10**8


def read(packed: zipfile.ZipFile, about: dict[str, Any]) -> dict[str, Any]:
    """The fields of a model."""
    require(about["classifier"] in CLASSIFIERS)
    trained_on, updated_with = (
        dict(zip(CLASSES, map(int, reversed(about[key])), strict=True))
        for key in ("trained_on", "updated_with")
    )
    matrix = np.array(about["held_out"][::-1], np.int64).reshape(2, 2)
    require(min(*trained_on.values(), *updated_with.values(), matrix.min()) >= 0)
    require(matrix.max() < MOST_HELD_OUT)
    head, words = (
        _language_models(packed) if about["classifier"] == "lm" else _linear(packed, about)
    )
    log_base = np.log((np.array([*trained_on.values()]) + 0.5) / (sum(trained_on.values()) + 1))
    slope, intercept = map(float, about["calibration"])
    weights = np.outer([slope, intercept - (log_base[1] - log_base[0])], [-0.5, 0.5])
    return {
        "classifier": about["classifier"],
        "classes": CLASSES,
        "sides": SIDES,
        "record": Record(_reading(about["meanings"]), trained_on, updated_with),
        "vocabulary": _vocabulary(words, sum(trained_on.values())),
        "scorer": ExactScorer((head,)),
        "calibration": Calibration(log_base, weights),
        "held_out": HeldOut(matrix),
        # That release's updates moved a model away from its counts, or counted an unfair batch.
        "measurement": None if any(updated_with.values()) else Measurement(_sample(matrix), None),
    }


def _linear(packed: zipfile.ZipFile, about: dict[str, Any]) -> tuple[Any, list[str]]:
    arrays = {
        name: np.frombuffer(packed.read(name), kind).copy()
        for name, kind in TYPES.items()
        if name != "scales" or about["classifier"] in ("nbsvm", "tfidf-logreg")
    }
    require(all(np.isfinite(array).all() for array in arrays.values()))
    head = linear_scorer(about, arrays)
    unigrams = head.ngrams.last[head.ngrams.prefix == ROOT]
    return head, [head.ngrams.words[word] for word in unigrams.tolist()]


def _language_models(packed: zipfile.ZipFile) -> tuple[Any, list[str]]:
    head = language_models(packed.read("negative.arpa"), packed.read("positive.arpa"))
    unigrams = head.positive[: head.positive.index(b"\\2-grams:")].decode()
    return head, re.findall(r"^\S+\t(?!<\S+>)(\S+)", unigrams, re.MULTILINE)


def _vocabulary(words: list[str], reviews: int) -> Vocabulary:
    """The file has neither the words' uses nor their coverage, so both are rough guesses."""
    hashed = Piece.of(as_utf8(words)).hashed
    known = np.unique(short_hash(hashed.hashes[hashed.sizes > 0])).astype(np.uint32)
    uses = np.full(len(known), reviews / 10, np.float32)
    return Vocabulary(known, uses, coverage=1 - min(7 / np.sqrt(len(known) + 1), 0.5))


def _reading(meanings: dict[str, int]) -> dict[str, Any]:
    """The scale was not kept, but the meanings of the ratings show it."""
    sides = {label: SIDE_OF_MEANING[meaning] for label, meaning in meanings.items()}
    reading: dict[str, Any] = {"meanings": sides, "classes": 2}
    with suppress(ValueError):
        ratings = {float(label): side for label, side in sides.items()}
        for scale in Scale(10), Scale(5):
            if max(ratings) > 4 and all(scale.side(r) == side for r, side in ratings.items() if r):
                reading |= {"scale": str(scale), "lowest": 1}
    return reading


def _sample(matrix: Any) -> HeldOutSample:
    cells = np.repeat(np.arange(4, dtype=np.int8), matrix.ravel())
    verdicts = np.eye(2, dtype=np.float32)[cells % 2]
    return HeldOutSample(cells // 2, verdicts, np.full(len(cells), np.nan, np.float32), True)
