"""`sentilab info`."""

from pathlib import Path
from typing import Any

from sentilab.commands.printing import score_table
from sentilab.files.cells import listing
from sentilab.models import STARTER
from sentilab.models.hybrid import EncoderStage
from sentilab.models.predictor import SENTIMENTS
from sentilab.models.storage import is_starter, load


def info(path: Path) -> None:
    model = load(path)
    record, reading = model.record, model.reading
    facts = {
        "Classifier": model.classifier,
        "Choice": model.choice,
        "Encoder": model.encoder_stage and _encoder(model.encoder_stage),
        "Classes": ", ".join(model.classes) + " stars" * model.has_stars,
        "Columns": _columns(reading),
        "Scale": reading.get("scale"),
        "Labels": _meanings(reading.get("meanings", {})),
        "Trained on": _counts(record.trained_on, record.trained),
        "Updated with": _counts(record.updated_with, record.updated),
        "Size": None if is_starter(path) else _size(model.scorer.size, path),
        "Version": f"sentilab {record.version}, format 2"
        if record.version
        else "the first release",
    }
    for name, fact in facts.items():
        if fact:
            print(f"{name + ':':14}{fact}")
    if model.classifier == STARTER:
        print("\nIts errors on your reviews are unknown. `sentilab train` on some measures them.")
        return
    if not model.measurement:
        print("\nIts errors are unknown, since an earlier release updated it. Train it again.")
        return
    when = "" if model.held_out_sample else ", before its last updates"
    print(f"\nScores on {model.held_out.reviews:,} held-out reviews{when}:")
    print(score_table(model.held_out.matrix, model.classes, model.classifier))


def _encoder(stage: EncoderStage) -> str:
    name, revision, limit = (
        stage.checkpoint.name,
        stage.checkpoint.revision,
        stage.blend.unsure_below,
    )
    when = "every text" if limit > 1 else f"texts of which the n-grams are under {limit:.0%} sure"
    return f"{name}{f' at {revision[:7]}' if revision else ''}, for {when}"


def _size(ngrams: int, path: Path) -> str:
    return f"{ngrams:,} n-grams, {path.stat().st_size / 1e6:.2f} MB"


def _columns(reading: dict[str, Any]) -> str:
    names = {role: reading.get(role) for role in ("text", "title", "label", "group")}
    return "; ".join(
        f"{role}: {listing(name if isinstance(name, list) else [name])}"
        for role, name in names.items()
        if name
    )


def _meanings(meanings: dict[str, int]) -> str:
    def in_order(label: str) -> tuple[int, str]:
        return len(label.partition(".")[0]) if label[:1].isdigit() else 0, label

    labels = {
        name: sorted((label for label in meanings if meanings[label] == side), key=in_order)
        for side, name in SENTIMENTS.items()
    }
    return "; ".join(f"{name}: {listing(own, 12)}" for name, own in labels.items() if own)


def _counts(counts: dict[str, int], day: str | None) -> str | None:
    parts = ", ".join(f"{name}: {count:,}" for name, count in counts.items())
    total = sum(counts.values())
    return f"{total:,} reviews ({parts}){f', {day}' if day else ''}" if total else None
