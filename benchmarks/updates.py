"""What each kind of batch does to a model's accuracy, and to `summarize`'s intervals."""

import warnings
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

import sentilab
from benchmarks.data import CAMERAS, rated, shuffled
from benchmarks.measure import table
from benchmarks.quality import sides, trained
from sentilab.corpora.reviews import Review

REPEATS, TRAINED_ON, FILE = 10, 4000, 300
SHARES = (0.1, 0.3, 0.5, 0.7, 0.9)


def run() -> None:
    if not CAMERAS.exists():
        return
    header = ["Updated with", "Balanced accuracy", "At worst", "Measured anew", "Intervals cover"]
    table("Updating a model of camera reviews", header, _same_source())
    table("Updating the hotel model", ["Camera reviews", "Cameras", "Hotels"], _other_source())


def _batches(
    model: sentilab.Model, old: list[Review], new: list[Review]
) -> dict[str, list[Review]]:
    texts, labels = sides(new)
    p = np.nan_to_num(model.p_positive(texts), nan=0.5)
    good, bad = ([review for review in new if review.label == label] for label in (1, 0))
    return {
        "nothing new": old[:100],
        "10 reviews": new[:10],
        "4,000 reviews": new[:4000],
        "the first reviews again, and 400 more": old + new[:400],
        "90 positive, 400 negative": good[:90] + bad[:400],
        "500 positive, 90 negative": good[:500] + bad[:90],
        "400 negative": bad[:400],
        "the 260 nearest to 0.5": [new[row] for row in np.argsort(abs(p - 0.5))[:260]],
        "its mistakes": [new[row] for row in np.flatnonzero((p > 0.5) != labels)],
    }


def _same_source() -> Iterator[list[str]]:
    """Each repeat draws its own training reviews, and a file of other products for each share."""
    test, found = rated("cameras", True), defaultdict(list)
    for seed in range(REPEATS):
        reviews = shuffled(rated("cameras", False), seed)
        model = trained(old := reviews[:TRAINED_ON])
        before, files = _balanced_accuracy(model, test), _files(shuffled(test, seed))
        for name, batch in _batches(model, old, reviews[TRAINED_ON:]).items():
            after = model.update(*sides(batch))
            anew = after.held_out is not model.held_out
            found[name].append(
                (_balanced_accuracy(after, test) - before, anew, _covers(after, files))
            )
    for name, repeats in found.items():
        changes, anew, covers = map(np.array, zip(*repeats, strict=True))
        gains = (f"{100 * change:+.1f}" for change in (changes.mean(), changes.min()))
        yield [name, *gains, f"{anew.sum()} of {REPEATS}", f"{covers.sum()} of {covers.size}"]


def _files(reviews: list[Review]) -> dict[float, pd.DataFrame]:
    good, bad = ([r.text for r in reviews if r.label == label] for label in (1, 0))
    return {
        share: pd.DataFrame(
            {"text": good[: round(share * FILE)] + bad[round(share * FILE) - FILE :]}
        )
        for share in SHARES
    }


def _covers(model: sentilab.Model, files: dict[float, pd.DataFrame]) -> list[bool]:
    """A file without an interval counts as not covered."""
    with warnings.catch_warnings(action="ignore"):
        rows = {
            s: sentilab.summarize(model, file, topics={"any": ["camera"]}).iloc[0]
            for s, file in files.items()
        }
    return [bool(row["share_low"] <= share <= row["share_high"]) for share, row in rows.items()]


def _other_source() -> Iterator[list[str]]:
    model, new = trained(rated("lara", False)), shuffled(rated("cameras", False))
    for size in 0, 200, 2000, len(new):
        after = model.update(*sides(new[:size])) if size else model
        scores = []
        for texts, labels in sides(rated("cameras", True)), sides(rated("lara", True)):
            p = after.p_positive(texts)
            scores.append(f"{np.mean(~np.isnan(p) & ((p > 0.5) == labels)):.1%}")
        yield [f"{size:,}", *scores]


def _balanced_accuracy(model: sentilab.Model, reviews: list[Review]) -> float:
    texts, labels = sides(reviews)
    p = model.p_positive(texts)
    return (np.mean(p[labels == 1] > 0.5) + np.mean(p[labels == 0] <= 0.5)) / 2
