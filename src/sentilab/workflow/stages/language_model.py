"""Estimate each class's language model, keep it as ARPA, and score the test reviews."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.classifiers.likelihood import LikelihoodRatio, write_models
from sentilab.text.tokens import Tokens
from sentilab.workflow.folds import Validation, part_of, read_folds


def run(
    features: Path, tokens: Path, split: Path, validation: Validation | None, **options: Any
) -> None:
    corpus = Tokens.load(tokens)
    for fold in read_folds(split, validation):
        folder = part_of(features, fold, "models")
        folder.mkdir(parents=True)
        write_models(folder, corpus[fold.train], fold.labels == 1, **options)
        np.save(folder / "scores.npy", LikelihoodRatio(folder).scores(corpus[fold.test]))
