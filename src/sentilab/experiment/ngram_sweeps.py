"""Cui's classifier against the size of its training set, and against the number of its features."""

from collections.abc import Iterator

import numpy as np

from sentilab.classifiers.passive_aggressive import PassiveAggressive
from sentilab.experiment.estimators import by_majority
from sentilab.experiment.folds import Fold
from sentilab.experiment.mined import Mined
from sentilab.experiment.sweeps import Point
from sentilab.features.bi_normal import bi_normal_separation
from sentilab.features.information_gain import information_gain
from sentilab.features.redundancy import adds_to_its_parts
from sentilab.features.rows import BinaryRows
from sentilab.features.selection import best, count_by_class, relevance
from sentilab.kernels import Array

ORDERS, TOP = (1, 2, 6), 100_000
HALVINGS, FEWEST_REVIEWS = 6, 200
FEATURE_COUNTS = (1000, 3000, 10_000, 30_000, 100_000)


def training_curve(mined: Mined, fold: Fold, seed: int) -> Iterator[Point]:
    """Short and long n-grams, on nested draws. Each draw has its own n-grams and χ²."""
    shuffled = np.random.default_rng(seed).permutation(len(fold.train))
    halves = [len(shuffled) >> step for step in range(HALVINGS, -1, -1)]
    for size in (size for size in halves if size >= min(FEWEST_REVIEWS, len(shuffled))):
        drawn = np.sort(shuffled[:size])
        counts, sizes = count_by_class(mined.train, fold.labels, drawn)
        scores, frequent = relevance(counts, sizes), counts.sum(axis=0) >= mined.min_df
        train, labels = _shuffled(mined, fold, drawn, seed)
        for order in ORDERS:
            columns = best(scores, TOP, frequent & (mined.ngrams.orders <= order))
            predicted = _predicted(train, labels, columns, mined.test)
            yield Point(str(order), size, len(columns), fold.test, predicted)


def selection_curve(mined: Mined, fold: Fold, seed: int) -> Iterator[Point]:
    """Each scheme of selection, at each count that leaves something out; and all features."""
    everyone, width = np.arange(len(fold.train)), len(mined.ngrams)
    counts, sizes = count_by_class(mined.train, fold.labels, everyone)
    by_chi_square = relevance(counts, sizes)
    schemes = {
        "chi-square": (by_chi_square, None),
        "information-gain": (relevance(counts, sizes, information_gain), None),
        "bi-normal": (relevance(counts, sizes, bi_normal_separation), None),
        "non-redundant": (by_chi_square, adds_to_its_parts(mined.ngrams, counts[1], counts[0])),
    }
    picks = [("all", width, np.arange(width))] + [
        (scheme, count, best(scores, count, eligible))
        for scheme, (scores, eligible) in schemes.items()
        for count in FEATURE_COUNTS
        if count < width
    ]
    train, labels = _shuffled(mined, fold, everyone, seed)
    for scheme, count, columns in picks:
        predicted = _predicted(train, labels, columns, mined.test)
        yield Point(scheme, count, len(columns), fold.test, predicted)


def _shuffled(mined: Mined, fold: Fold, rows: Array, seed: int) -> tuple[BinaryRows, Array]:
    """Training rows and labels in PA's order, so that its passes read memory straight on."""
    rows = np.random.default_rng(seed).permutation(rows)
    return mined.train.select(rows), fold.labels[rows]


def _predicted(train: BinaryRows, labels: Array, columns: Array, test: BinaryRows) -> Array:
    if not (len(columns) and np.ptp(labels)):
        return by_majority(labels, test.shape[0]).predicted
    fitted = PassiveAggressive(shuffle=False).fit(train.select(columns=columns), labels)
    weights = np.zeros(test.width)
    weights[columns] = fitted.coef_[0]
    return test.dot(weights) > 0
