"""Mine each fold's training reviews, and find the same n-grams in its test reviews."""

from pathlib import Path

from sentilab.features.miner import mine
from sentilab.pipeline.folds import Validation, read_folds
from sentilab.text.tokens import Tokens


def run(
    out: Path, tokens: Path, split: Path, validation: Validation | None, order: int, min_df: int
) -> None:
    corpus = Tokens.load(tokens / "tokens.npz")
    for fold in read_folds(split, validation):
        ngrams, rows = mine(corpus[fold.train], order, min_df)
        rows.save(fold.path(out, "train"))
        del rows
        ngrams.rows(corpus[fold.test]).save(fold.path(out, "test"))
        ngrams.save(fold.path(out, "ngrams.npz"))
