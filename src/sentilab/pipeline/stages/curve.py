"""Passive-Aggressive with short and long n-grams, on nested draws of the training reviews."""

from pathlib import Path

import numpy as np

from sentilab.classifiers.passive_aggressive import PassiveAggressive
from sentilab.features.chi_square import top_columns
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.pipeline.artifacts import write_parts
from sentilab.pipeline.folds import read_folds

ORDERS = (1, 2, 6)
TOP = 100_000
POINTS, SMALLEST = 7, 200


def run(out: Path, features: Path, split: Path, min_df: int, seed: int) -> None:
    [fold] = read_folds(split)
    orders = Ngrams.load(fold.path(features, "ngrams.npz")).orders
    train, test = (BinaryRows.load(fold.path(features, part)) for part in ("train", "test"))
    shuffled = np.random.default_rng(seed).permutation(len(fold.train))
    halves = [len(shuffled) >> step for step in reversed(range(POINTS))]
    parts = []
    for size in (size for size in halves if size >= min(SMALLEST, len(shuffled))):
        drawn = np.sort(shuffled[:size])
        frequent = train.column_counts(drawn) >= min_df  # just what mining the draw would find
        for order in ORDERS:
            columns = top_columns(train, fold.positive, drawn, TOP, frequent & (orders <= order))
            predicted = np.full(len(fold.test), fold.positive[drawn].mean() > 0.5)
            if len(columns) and np.ptp(fold.positive[drawn].astype(int)):
                fitted = PassiveAggressive(random_state=seed)
                fitted.fit(train.select(drawn, columns), fold.positive[drawn])
                weights = np.zeros(len(orders))
                weights[columns] = fitted.coef_[0]
                predicted = test.dot(weights) > 0
            outcome = {"id": fold.test, "predicted": predicted.astype(np.int8)}
            parts.append({"size": size, "order": order, **outcome})
    write_parts(out / "predictions.parquet", parts)
