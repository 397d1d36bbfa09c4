"""Estimate each class's language model: on all training rows, and without the validation rows."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.classifiers.likelihood import write_models
from sentilab.pipeline.folds import read_folds
from sentilab.text.tokens import Tokens


def run(out: Path, tokens: Path, split: Path, validation: float, seed: int, **options: Any) -> None:
    corpus = Tokens.load(tokens / "tokens.npz")
    for fold in read_folds(split):
        held = fold.validation(validation, seed)
        for part, rows in (("whole", np.ones_like(held)), ("inner", ~held)):
            folder = fold.path(out, part)
            folder.mkdir()
            write_models(folder, corpus[fold.train[rows]], fold.positive[rows], **options)
