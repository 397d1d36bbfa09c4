"""The n-grams of each class and order with the highest χ², in the first fold's training rows."""

from pathlib import Path

import numpy as np

from sentilab.features.chi_square import chi_square, class_counts
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.pipeline.artifacts import write_rows
from sentilab.pipeline.folds import read_folds

COUNT = 10


def run(out: Path, features: Path, split: Path) -> None:
    fold = read_folds(split)[0]
    ngrams = Ngrams.load(fold.path(features, "ngrams.npz"))
    rows = BinaryRows.load(fold.path(features, "train"))
    a, b = class_counts(rows, fold.positive, np.arange(len(fold.train)))
    positives, negatives = fold.positive.sum(), (~fold.positive).sum()
    scores, labels = chi_square(a, b, positives, negatives), a / positives > b / negatives
    ranked = np.argsort(-scores, kind="stable")
    kinds = (2 * ngrams.orders + labels)[ranked]
    top = np.concatenate(
        [ranked[:0], *(ranked[kinds == kind][:COUNT] for kind in np.unique(kinds))]
    )
    write_rows(
        out / "telling.parquet",
        ngram=np.array([ngrams.spell(ngram) for ngram in top], str),
        order=ngrams.orders[top],
        label=labels[top].astype(np.int8),
        chi2=scores[top],
        positive=a[top],
        negative=b[top],
    )
