"""Estimate each class's language model, and score the test reviews at each sentence threshold.

The models of a whole fold are kept as ARPA. Those of inner folds would fill gigabytes.
"""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from isal import igzip

from sentilab.classifiers.likelihood import FILES, LikelihoodRatio, write_models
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
    """Scores come with their time, since a model without a filter should not be charged for it."""
    corpus, thresholds = load_tokens(tokens), sorted({*map(float, sentence_thresholds)} - {0})
    features.mkdir()
    for fold in read_folds(split, validation):
        started = time.process_time()
        with TemporaryDirectory(dir=features) as scratch:
            write_models(Path(scratch), corpus[fold.train], fold.labels == 1, **options)
            ratio, test = LikelihoodRatio(Path(scratch)), corpus[fold.test]
            for name in () if validation else FILES:
                _compress(Path(scratch, name), part_of(features, fold, f"{name}.gz"))
        plain = {"score": ratio.scores(test)}
        write_rows(part_of(features, fold, "plain.parquet"), [plain], time.process_time() - started)
        if thresholds:
            filtered = ratio.filtered_scores(test, thresholds)
            scores = dict(zip(map(str, thresholds), filtered, strict=True))
            seconds = time.process_time() - started
            write_rows(part_of(features, fold, "filtered.parquet"), [scores], seconds)


def _compress(source: Path, target: Path) -> None:
    with source.open("rb") as plain, igzip.IGzipFile(target, "wb", 1, mtime=0) as packed:
        shutil.copyfileobj(plain, packed, 1 << 20)
