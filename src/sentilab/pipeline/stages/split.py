"""Split a corpus once for all its models, and audit it."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.corpora import splits
from sentilab.corpora.splits import TRAIN_ONLY, UNUSED
from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.pipeline.artifacts import Columns, read_json, read_rows, write_json, write_rows


def run(
    out: Path,
    reviews: Path,
    method: str,
    separate: bool,
    folds: int,
    test_share: float,
    draw: dict[str, Any] | None,
    seed: int,
) -> None:
    """With `separate`, copies of a text and, where possible, products stay on one side."""
    rows, source = read_rows(reviews / "reviews.parquet"), read_json(reviews / "source.json")
    dropped = source["dropped"]

    def keep(mask: Array, reason: str) -> Columns:
        dropped[reason] = int((~mask).sum())
        return {name: column[mask] for name, column in rows.items()}

    if draw:
        rows = keep(splits.drawn(rows["label"], seed=seed, **draw), "not drawn")
    labels, together, grouped = rows["label"], np.arange(len(rows["id"])), False
    if separate:
        products = rows["group"] if source["has_groups"] else None
        together, grouped = splits.inseparable(labels, products, rows["copy"])
        rows["group"] = together

    if method == "folds":
        rows["fold"] = splits.into_folds(labels, together, folds, seed)
    elif method == "stars":
        if source["scale"] is None:
            raise SentilabError("A split by stars needs star ratings, and this corpus has none.")
        rows["fold"] = splits.by_stars(rows["stars"], source["scale"])
        rows["together"] = together
        rows = keep(rows["fold"] != UNUSED, "a rating that the split by stars does not use")
        rows = keep(_apart(rows, grouped, seed), "would put a product or text on both sides")
    else:
        official = method == "official"
        test = (
            rows["official_test"]
            if official
            else splits.hold_out(labels, together, test_share, seed)
        )
        rows["fold"] = np.where(test, 0, TRAIN_ONLY).astype(np.int8)

    _require_both_classes(rows, folds if method == "folds" else 1)
    stored = ("id", "label", "stars", "group", "fold")
    write_rows(out / "split.parquet", **{name: rows[name] for name in stored})
    has_groups = grouped if separate else source["has_groups"]
    how = {"split": method, "grouped": grouped, "description": source["description"]}
    write_json(out / "audit.json", _audit(rows, dropped, has_groups) | how)


def _apart(rows: Columns, grouped: bool, seed: int) -> Array:
    """Ratings alone decide a review's side, so keeping groups apart means leaving reviews out."""
    train = rows["fold"] == TRAIN_ONLY
    if grouped:
        return train != splits.hold_out(rows["label"], rows["together"], 0.35, seed)
    return train | ~np.isin(rows["together"], rows["together"][train])


def _require_both_classes(rows: Columns, folds: int) -> None:
    for fold in range(folds):
        test = rows["fold"] == fold
        fewest = np.bincount(rows["label"][~test], minlength=2).min()
        if fewest < 4 or not test.any():
            raise SentilabError(
                f"This split leaves {test.sum()} test reviews in a fold, and {fewest} training "
                "reviews of a class. Use fewer folds, another split or more reviews."
            )


def _audit(rows: Columns, dropped: dict[str, int], has_groups: bool) -> dict[str, Any]:
    def balance(mask: Array) -> dict[str, int]:
        negative, positive = np.bincount(rows["label"][mask], minlength=2).tolist()
        return {"positive": positive, "negative": negative}

    fold, lengths = rows["fold"], rows["characters"]
    text_in_fold = np.unique(rows["copy"] * 256 + (fold.astype(int) + 1))
    return {
        "read": len(fold) + sum(dropped.values()),
        "dropped": {reason: count for reason, count in dropped.items() if count},
        "used": len(fold),
        "folds": int(fold.max()) + 1,
        "groups": len(np.unique(rows["group"])) if has_groups else None,
        "train": balance((fold == TRAIN_ONLY) | (fold.max() > 0)),
        "test": balance(fold != TRAIN_ONLY),
        "characters": {f.__name__: float(f(lengths)) for f in (np.min, np.median, np.mean, np.max)},
        "shared_texts": int((np.bincount(text_in_fold // 256) > 1).sum()),
    }
