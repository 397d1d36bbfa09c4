"""A classifier that makes its own features from tokens."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from sentilab.pipeline.cells import Cell
from sentilab.pipeline.estimators import run_cell
from sentilab.pipeline.folds import Fold
from sentilab.text.tokens import Tokens


def run(out: Path, classifier: str, **settings: Any) -> None:
    load = lru_cache(maxsize=1)(Tokens.load)

    def sides(features: Path, fold: Fold) -> tuple[Tokens, Tokens]:
        corpus = load(features / "tokens.npz")
        return corpus[fold.train], corpus[fold.test]

    run_cell(out, Cell(**settings), classifier, sides)
