"""A classifier that makes its own features from tokens."""

from pathlib import Path
from typing import Any

from sentilab.kernels import Array
from sentilab.pipeline.cells import Cell
from sentilab.pipeline.estimators import run_cell
from sentilab.pipeline.folds import Fold
from sentilab.text.tokens import Tokens


def run(out: Path, classifier: str, **settings: Any) -> None:
    cell = Cell(**settings)
    corpus = Tokens.load(cell.features / "tokens.npz")

    def sides(fold: Fold, held: Array | None) -> tuple[Tokens, Tokens]:
        train, test = fold.sides(held)
        return corpus[train], corpus[test]

    run_cell(out, cell, classifier, sides)
