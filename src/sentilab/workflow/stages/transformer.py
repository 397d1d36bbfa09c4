"""Any scikit-learn transformer of raw texts, fitted inside each fold."""

from pathlib import Path
from typing import Any

from sentilab.experiment.components import build
from sentilab.workflow.artifacts import all_texts
from sentilab.workflow.folds import Validation, read_folds
from sentilab.workflow.vectors import save_vectors


def run(
    features: Path,
    texts: Path,
    split: Path,
    validation: Validation | None,
    transformer: str,
    options: dict[str, Any],
    seed: int,
) -> None:
    corpus = all_texts(texts)
    for fold in read_folds(split, validation):
        train, test = (corpus.take(ids).to_pylist() for ids in (fold.train, fold.test))
        fitted = build(transformer, options, seed)
        if hasattr(fitted, "fit_transform"):
            rows = fitted.fit_transform(train, fold.labels)
        else:
            rows = fitted.fit(train, fold.labels).transform(train)
        save_vectors(features, fold, rows, fitted.transform(test))
