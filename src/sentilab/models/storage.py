"""The model file: an uncompressed ZIP of JSON, plain arrays and text. See docs/models.md."""

import json
import math
import zipfile
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.atomic import replacing
from sentilab.classifiers.linear import LinearScorer
from sentilab.errors import SentilabError
from sentilab.features.ngrams import ROOT, Ngrams
from sentilab.models import CLASSIFIERS
from sentilab.models.calibration import Calibration, Confusion
from sentilab.models.model import Model, Scorer
from sentilab.text.tokens import pack, unpack

FORMAT = "sentilab-model"
VERSION = 1
LONGEST_NGRAM = 32
TYPES = {"prefix": "<i4", "last": "<i4", "weights": "<f4", "scales": "<f4"}


def save(model: Model, path: Path) -> None:
    scorer: Any = model.scorer
    about = {key: value for key, value in vars(model).items() if key != "scorer"}
    if isinstance(scorer, LinearScorer):
        about |= {"bias": scorer.bias, "sublinear": scorer.sublinear}
        arrays = vars(scorer.ngrams) | vars(scorer)
        members = {"words": pack(scorer.ngrams.words).tobytes()} | {
            name: arrays[name].astype(kind, copy=False).tobytes()
            for name, kind in TYPES.items()
            if arrays[name] is not None
        }
    else:
        members = {"negative.arpa": scorer.negative, "positive.arpa": scorer.positive}
    header = json.dumps({"format": FORMAT, "version": VERSION} | about, indent=1).encode()
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as packed:
        for name, content in ({"model.json": header} | members).items():
            packed.writestr(zipfile.ZipInfo(name), content)


def load(path: str | PathLike[str]) -> Model:
    """Read a model file. Nothing in it is run."""
    with Path(path).open("rb") as file:
        try:
            with zipfile.ZipFile(file) as packed:
                _require(all(m.compress_type == zipfile.ZIP_STORED for m in packed.infolist()))
                return _read(packed, path)
        except SentilabError:
            raise
        except Exception as error:  # whatever stops a file from parsing, the remedy is the same
            raise SentilabError(
                f"{path} is not a sentilab model, or is damaged or cut short."
            ) from error


def _read(packed: zipfile.ZipFile, path: str | PathLike[str]) -> Model:
    about = json.loads(packed.read("model.json"))
    _require(about["format"] == FORMAT and about["version"] >= 1)
    if about["version"] > VERSION:
        raise SentilabError(
            f"{path} has format version {about['version']}, and this sentilab reads up to "
            f"{VERSION}. Upgrade sentilab."
        )
    (positives, negatives), (more_positives, more_negatives) = (
        map(int, about[key]) for key in ("trained_on", "updated_with")
    )
    calibration = Calibration(*map(float, about["calibration"]))
    held_out = Confusion(*map(int, about["held_out"]))
    _require(about["classifier"] in CLASSIFIERS and all(map(math.isfinite, calibration)))
    _require(min(positives, negatives, more_positives, more_negatives, *held_out) >= 0)
    scorer = _language_models(packed) if about["classifier"] == "lm" else _linear(packed, about)
    meanings = {value: int(label) for value, label in about["meanings"].items()}
    counts = (positives, negatives), (more_positives, more_negatives)
    return Model(about["classifier"], scorer, calibration, held_out, meanings, *counts)


def _linear(packed: zipfile.ZipFile, about: dict[str, Any]) -> LinearScorer:
    """Compiled code trusts these arrays as indices, so they are checked in full."""
    arrays = {
        name: np.frombuffer(packed.read(name), kind).copy()
        for name, kind in TYPES.items()
        if name != "scales" or about["classifier"] in ("nbsvm", "tfidf-logreg")
    }
    prefix, last = arrays["prefix"], arrays["last"]
    ngrams = Ngrams(prefix, last, unpack(np.frombuffer(packed.read("words"), np.uint8)))
    _require(all(len(array) == len(last) and np.isfinite(array).all() for array in arrays.values()))
    _require(((prefix >= ROOT) & (prefix < np.arange(len(prefix), dtype=np.int32))).all())
    _require(((last >= 0) & (last < len(ngrams.words))).all())
    _require(ngrams.depth <= LONGEST_NGRAM and math.isfinite(about["bias"]))
    sublinear = bool(about["sublinear"])
    return LinearScorer(ngrams, arrays["weights"], about["bias"], arrays.get("scales"), sublinear)


def _language_models(packed: zipfile.ZipFile) -> Scorer:
    from sentilab.classifiers.likelihood import FILES, LanguageModels

    texts = [packed.read(name) for name in FILES]
    _require(all(text.startswith(b"\\data\\") for text in texts))  # never KenLM's binary format
    models = LanguageModels(*texts)
    _require(models.ratio.positive.order == models.ratio.negative.order)
    return models


def _require(condition: Any) -> None:
    if not condition:
        raise ValueError("inconsistent model file")
