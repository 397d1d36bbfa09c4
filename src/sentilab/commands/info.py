"""`sentilab info`."""

from pathlib import Path
from typing import Any

from sentilab.commands.printing import score_table
from sentilab.files.cells import listing
from sentilab.models.predictor import SENTIMENTS
from sentilab.models.storage import load


def info(path: Path) -> None:
    model = load(path)
    record, reading = model.record, model.reading
    facts = {
        "Classifier": model.classifier,
        "Classes": ", ".join(model.classes) + " stars" * model.has_stars,
        "Columns": _columns(reading),
        "Scale": reading.get("scale"),
        "Labels": _meanings(reading.get("meanings", {})),
        "Trained on": _counts(record.trained_on, record.trained),
        "Updated with": _counts(record.updated_with, record.updated),
        "Size": f"{model.scorer.size:,} n-grams, {path.stat().st_size / 1e6:.2f} MB",
        "Version": f"sentilab {record.version}, format 2" if record.version else "format 1",
    }
    for name, fact in facts.items():
        if fact:
            print(f"{name + ':':14}{fact}")
    if not model.measurement:
        print("\nIts errors are unknown, since an earlier release updated it. Train it again.")
        return
    when = "" if model.held_out_sample else ", before its last updates"
    print(f"\nScores on {model.held_out.reviews:,} held-out reviews{when}:")
    print(score_table(model.held_out.matrix, model.classes, model.classifier))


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
