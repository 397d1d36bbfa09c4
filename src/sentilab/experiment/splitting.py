"""Splits a corpus once for all its models, and accounts for every review."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from sentilab.corpora import splits
from sentilab.corpora.reviews import NEUTRAL
from sentilab.corpora.splits import TRAIN_ONLY, UNUSED
from sentilab.errors import SentilabError
from sentilab.kernels import Array

Columns: TypeAlias = dict[str, Array]

FEWEST_TO_TRAIN = 4  # of each class
TEST_PRODUCTS = 0.35  # in a split by stars, the share of products that give the test reviews


@dataclass
class Split:
    """Reviews as columns: `id`, `label`, `stars`, `group`, `copy`, `characters` and `fold`."""

    rows: Columns
    classes: list[str]
    dropped: dict[str, int] = field(default_factory=dict)
    has_products: bool = False
    by_product: bool = False  # whether no product is on both sides

    def keep(self, mask: Array, reason: str) -> None:
        self.dropped[reason] = self.dropped.get(reason, 0) + int((~mask).sum())
        self.rows = {name: column[mask] for name, column in self.rows.items()}

    def audit(self) -> dict[str, Any]:
        rows, fold = self.rows, self.rows["fold"]

        def balance(mask: Array) -> dict[str, int]:
            counts = np.bincount(rows["label"][mask], minlength=len(self.classes))
            return dict(zip(self.classes, counts.tolist(), strict=True))

        texts = np.unique(np.column_stack([rows["copy"], fold]), axis=0)[:, 0]
        measures = (np.min, np.median, np.mean, np.max)
        return {
            "read": len(fold) + sum(self.dropped.values()),
            "dropped": {reason: count for reason, count in self.dropped.items() if count},
            "used": len(fold),
            "classes": self.classes,
            "folds": int(fold.max()) + 1,
            "groups": len(np.unique(rows["group"])) if self.has_products else None,
            "grouped": self.by_product,
            "train": balance((fold == TRAIN_ONLY) | (fold.max() > 0)),
            "test": balance(fold != TRAIN_ONLY),
            "characters": {f.__name__: float(f(rows["characters"])) for f in measures},
            "shared_texts": int((np.bincount(texts) > 1).sum()),
        }


def assign_classes(split: Split, classes: int | str) -> None:
    """Turn a reader's labels (1, 0 or NEUTRAL) and stars into classes numbered from 0."""
    rows = split.rows
    if classes == "stars":
        if np.isnan(rows["stars"]).any():
            raise SentilabError("classes: stars needs star ratings, and this corpus has none.")
        ratings, rows["label"] = np.unique(rows["stars"], return_inverse=True)
        split.classes = [f"{rating:g}" for rating in ratings]
    elif classes == 3:
        rows["label"] = np.where(rows["label"] == NEUTRAL, 1, 2 * rows["label"])
        split.classes = ["negative", "neutral", "positive"]
    else:
        split.keep(rows["label"] != NEUTRAL, "neutral")
        split.classes = ["negative", "positive"]


def assign_folds(
    split: Split,
    method: str,
    separate: bool,
    seed: int,
    folds: int | None = None,
    test_share: float | None = None,
    scale: list[int] | None = None,
) -> None:
    """With `separate`, copies of a text and, where possible, products stay on one side.

    `scale` is the lowest and the highest rating.
    """
    rows = split.rows
    labels, together = rows["label"], np.arange(len(rows["id"]))
    if separate:
        products = rows["group"] if split.has_products else None
        together, split.has_products = splits.inseparable(labels, products, rows["copy"])
        rows["group"], split.by_product = together, split.has_products and method != "given"

    if method == "folds" and folds:
        rows["fold"] = splits.into_folds(labels, together, folds, seed)
    elif method == "holdout" and test_share:
        rows["fold"] = _one_fold(splits.hold_out(labels, together, test_share, seed))
    elif method == "stars":
        _by_stars(split, together, scale, seed)
    else:
        rows["fold"] = _one_fold(rows["official_test"])
        if method == "given":
            drop_copies_of_test(split)
    require_every_class(split, folds or 1)


def draw(split: Split, seed: int, shuffle: bool, **sizes: int) -> None:
    """Keep so many `reviews` of any class, or so many `positive` and `negative` ones."""
    labels = split.rows["label"]
    if "reviews" in sizes:
        labels, sizes = np.ones_like(labels), {"positive": sizes["reviews"], "negative": 0}
    split.keep(splits.drawn(labels, shuffle=shuffle, seed=seed, **sizes), "not drawn")


def transfer(test: Columns, train: Columns, offset: int) -> Columns:
    """One corpus's test rows, then another's training rows with ids from `offset` on."""
    trains = (train["fold"] == TRAIN_ONLY) | (train["fold"].max() > 0)
    first = {name: column[test["fold"] != TRAIN_ONLY] for name, column in test.items()}
    second = {name: column[trains] for name, column in train.items()}
    second["id"], second["group"] = second["id"] + offset, second["group"] + offset
    rows = {name: np.concatenate([first[name], second[name]]) for name in first}
    return rows | {"fold": _one_fold(rows["id"] < offset)}


def drop_copies_of_test(split: Split) -> None:
    """Where the test reviews are given, it is the training reviews that give way."""
    copies, test = split.rows["copy"], split.rows["fold"] != TRAIN_ONLY
    split.keep(test | ~np.isin(copies, copies[test]), "a copy of a test review")


def require_every_class(split: Split, folds: int) -> None:
    for fold in range(folds):
        test = split.rows["fold"] == fold
        counts = np.bincount(split.rows["label"][~test], minlength=len(split.classes))
        if counts.min() < FEWEST_TO_TRAIN or not test.any():
            raise SentilabError(
                f"This split leaves {test.sum()} test reviews in a fold, and {counts.min()} "
                f"training reviews of the class {split.classes[counts.argmin()]!r}. "
                "Use fewer folds, another split or more reviews."
            )


def _one_fold(test: Array) -> Array:
    return np.where(test, 0, TRAIN_ONLY).astype(np.int8)


def _by_stars(split: Split, together: Array, scale: list[int] | None, seed: int) -> None:
    """Ratings alone decide a review's side, so keeping groups apart means leaving reviews out."""
    if scale is None:
        raise SentilabError("A split by stars needs star ratings, and this corpus has none.")
    split.rows["fold"] = splits.by_stars(split.rows["stars"], scale[1], scale[0])
    used = split.rows["fold"] != UNUSED
    split.keep(used, "a rating that the split by stars does not use")
    train, together = split.rows["fold"] == TRAIN_ONLY, together[used]
    if split.by_product:
        apart = train != splits.hold_out(split.rows["label"], together, TEST_PRODUCTS, seed)
    else:
        apart = train | ~np.isin(together, together[train])
    split.keep(apart, "would put a product or text on both sides")
