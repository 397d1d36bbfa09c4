"""Estimate each class's language model, and keep it as ARPA."""

from pathlib import Path
from typing import Any

from sentilab.classifiers.likelihood import write_models
from sentilab.pipeline.folds import Validation, read_folds
from sentilab.text.tokens import Tokens


def run(
    out: Path, tokens: Path, split: Path, validation: Validation | None, **options: Any
) -> None:
    corpus = Tokens.load(tokens / "tokens.npz")
    for fold in read_folds(split, validation):
        folder = fold.path(out, "models")
        folder.mkdir()
        write_models(folder, corpus[fold.train], fold.positive, **options)
