"""The ratio of the cached language models' probabilities."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from sentilab.classifiers.likelihood import LikelihoodRatio
from sentilab.kernels import Array
from sentilab.pipeline.cells import Cell, Fitted
from sentilab.pipeline.folds import Fold
from sentilab.text.tokens import Tokens


def run(out: Path, tokens: Path, **settings: Any) -> None:
    cell, corpus = Cell(**settings), Tokens.load(tokens / "tokens.npz")
    load = lru_cache(maxsize=1)(LikelihoodRatio)

    def learn(fold: Fold, held: Array | None, options: dict[str, Any]) -> Fitted:
        ratio = load(fold.path(cell.features, "whole" if held is None else "inner"))
        return Fitted(lambda: ratio.scores(corpus[fold.sides(held)[1]], **options))

    cell.run(out, learn)
