"""Estimate each class's language model, and score the test reviews at each sentence threshold.

The models of a whole fold are kept as ARPA. Those of inner folds would fill gigabytes.
"""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from isal import igzip

from sentilab.classifiers.likelihood import FILES, LikelihoodRatio, SentenceFilter, write_models
from sentilab.kernels import Array
from sentilab.workflow.artifacts import write_rows
from sentilab.workflow.folds import Validation, part_of, read_folds
from sentilab.workflow.tokens import load_tokens


def run(
    features: Path,
    tokens: Path,
    split: Path,
    validation: Validation | None,
    sentence_thresholds: list[str],
    **options: Any,
) -> None:
    corpus, thresholds = load_tokens(tokens), sorted({*map(float, sentence_thresholds)})
    features.mkdir()
    for fold in read_folds(split, validation):
        started = time.process_time()
        with TemporaryDirectory(dir=features) as scratch:
            write_models(Path(scratch), corpus[fold.train], fold.labels == 1, **options)
            reviews = SentenceFilter(LikelihoodRatio(Path(scratch)), corpus[fold.test])
            for name in () if validation else FILES:
                _compress(Path(scratch, name), part_of(features, fold, f"{name}.gz"))
        for threshold, scores, seconds in _scored(reviews, thresholds, started):
            path = part_of(features, fold, f"scores-{threshold}.parquet")
            write_rows(path, [{"score": scores}], {"seconds": seconds})


def _scored(
    reviews: SentenceFilter, thresholds: list[float], started: float
) -> Iterator[tuple[float, Array, float]]:
    """For each of the rising thresholds: the scores, and the time that they alone would take."""
    for threshold in thresholds:
        if threshold:
            _ = reviews.sentences
        before = time.process_time()
        yield threshold, reviews.scores(threshold), time.process_time() - started
        started += time.process_time() - before


def _compress(source: Path, target: Path) -> None:
    with source.open("rb") as plain, igzip.IGzipFile(target, "wb", 1, mtime=0) as packed:
        shutil.copyfileobj(plain, packed, 1 << 20)
