"""The model file: an uncompressed ZIP of JSON and plain arrays. See docs/models.md."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.atomic import replacing
from sentilab.classifiers.calibration import Calibration
from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.models.correction import Correction
from sentilab.models.held_out import HeldOut, HeldOutSample
from sentilab.models.predictor import SENTIMENTS, Measurement, Predictor
from sentilab.models.record import Record
from sentilab.models.scoring import Members, require
from sentilab.models.vocabulary import BITS, Vocabulary

FORMAT, VERSION, HEADER = "sentilab-model", 2, "model.json"


def refuse_to_replace(path: Path) -> None:
    """Stop unless nothing is there, or an empty file, or a model."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not path.is_file():
        raise SentilabError(f"A model is one plain file, which {path} is not.")
    try:
        with zipfile.ZipFile(path) as packed:
            require(json.loads(packed.read(HEADER))["format"] == FORMAT)
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError):
        raise SentilabError(
            f"{path} is not a sentilab model, so it is not replaced. Name another file."
        ) from None


def save(model: Predictor, path: Path) -> None:
    refuse_to_replace(path)
    parts = _parts(model)
    about = {"format": FORMAT, "version": VERSION, "classifier": model.classifier}
    about |= {"classes": model.classes, "sides": model.sides, "kind": model.scorer.KIND}
    about |= {"held_out": model.held_out.matrix.tolist(), "choice": model.choice}
    about |= {name: own for name, (own, _) in parts.items()}
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as packed:
        packed.writestr(zipfile.ZipInfo(HEADER), json.dumps(about, indent=1))
        for part, (_, arrays) in parts.items():
            for name, array in arrays.items():
                with packed.open(zipfile.ZipInfo(f"{part}/{name}.npy"), "w") as member:
                    np.save(member, np.ascontiguousarray(array), allow_pickle=False)


def _parts(model: Predictor) -> dict[str, Members]:
    parts = {
        "record": _split(vars(model.record)),
        "vocabulary": _split(asdict(model.vocabulary)),
        "scorer": model.scorer.to_members(),
        "calibration": _split(model.calibration._asdict()),
    }
    if model.correction:
        parts["correction"] = model.correction.to_members()
    if model.encoder_stage:
        parts["encoder"] = model.encoder_stage.to_members()
    if model.measurement:
        sample, correction, stage = model.measurement
        if stage and stage is not model.encoder_stage:
            parts["measured_encoder"] = stage.to_members()
        parts["sample"] = _split(vars(sample) | {"is_current": correction is model.correction})
        if correction and correction is not model.correction:
            parts["measured_correction"] = correction.to_members()
    return parts


def _split(values: dict[str, Any]) -> Members:
    arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
    return {name: value for name, value in values.items() if name not in arrays}, arrays


def read(packed: zipfile.ZipFile, about: dict[str, Any]) -> dict[str, Any]:
    """The fields of a model."""

    def part(name: str) -> Members:
        members = [each for each in packed.namelist() if each.startswith(f"{name}/")]
        return about[name], {
            each[len(name) + 1 : -len(".npy")]: _array(packed, each) for each in members
        }

    def joined(name: str) -> dict[str, Any]:
        own, arrays = part(name)
        return own | arrays

    def correction(name: str) -> Correction | None:
        return Correction.from_members(*part(name)) if name in about else None

    def stage(name: str) -> Any:
        if name not in about:
            return None
        from sentilab.models.hybrid import EncoderStage

        own, arrays = part(name)
        return EncoderStage.from_members(own | {"classes": about["classes"]}, arrays)

    fields = {
        "choice": about.get("choice"),
        "encoder_stage": stage("encoder"),
        "classifier": str(about["classifier"]),
        "classes": tuple(about["classes"]),
        "sides": tuple(about["sides"]),
        "record": Record(**joined("record")),
        "vocabulary": Vocabulary(**joined("vocabulary")),
        "scorer": _scorer_class(about["kind"]).from_members(*part("scorer")),
        "calibration": Calibration(**joined("calibration")),
        "held_out": HeldOut(np.array(about["held_out"], np.int64)),
        "correction": correction("correction"),
        "measurement": None,
    }
    if "sample" in about:
        sample = joined("sample")
        then: Any = (
            fields["correction"] if sample.pop("is_current") else correction("measured_correction")
        )
        fields["measurement"] = Measurement(
            HeldOutSample(**sample), then, stage("measured_encoder") or fields["encoder_stage"]
        )
    return fields


def check(model: Predictor) -> None:
    """What an answer to any one text would not show to be wrong."""
    classes, record, words = len(model.classes), model.record, model.vocabulary.words
    require(2 <= classes == len(model.sides) and set(model.sides) <= set(SENTIMENTS))
    require(
        all(name in SENTIMENTS.values() or name.lstrip("-").isdigit() for name in model.classes)
    )
    require(model.held_out.matrix.shape == (classes, classes) and model.held_out.matrix.min() >= 0)
    require(model.calibration.log_base.shape == model.calibration.weights.shape[1:] == (classes,))
    require(words.dtype == np.uint32 and words.max(initial=0) < 1 << BITS)
    require(0 <= model.vocabulary.coverage <= 1 and model.vocabulary.uses.shape == words.shape)
    require(tuple(record.trained_on) == tuple(record.updated_with) == model.classes)
    require(record.learnt.dtype == np.uint64 and "classes" in record.reading)
    if model.measurement:
        sample = model.measurement.sample
        require(sample.probabilities.shape == (len(sample.labels), classes))
        require(sample.familiarity.shape == sample.labels.shape)
        require(((sample.labels >= 0) & (sample.labels < classes)).all())


def _array(packed: zipfile.ZipFile, name: str) -> Array:
    with packed.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
    require(array.dtype.kind in "iuf" and array.flags.c_contiguous)
    require(array.dtype.kind != "f" or name.endswith("familiarity.npy") or np.isfinite(array).all())
    return array


def _scorer_class(kind: str) -> Any:
    if kind == "hashed":
        from sentilab.models.hashed import HashedScorer

        return HashedScorer
    from sentilab.models.exact import ExactScorer

    require(kind == ExactScorer.KIND)
    return ExactScorer
