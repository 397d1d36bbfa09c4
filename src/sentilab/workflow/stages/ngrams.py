"""Mine each fold's training reviews, and find the same n-grams in its test reviews."""

from pathlib import Path

from sentilab.features.min_df import CUI_MIN_DF, CUI_ORDER, cui_min_df
from sentilab.features.miner import mine
from sentilab.text.tokens import Tokens
from sentilab.workflow.folds import Validation, part_of, read_folds


def run(
    features: Path,
    tokens: Path,
    split: Path,
    validation: Validation | None,
    order: int = CUI_ORDER,
    min_df: int | str = CUI_MIN_DF,
) -> None:
    corpus = Tokens.load(tokens)
    features.mkdir()
    for fold in read_folds(split, validation):
        fewest = min_df if isinstance(min_df, int) else cui_min_df(len(fold.train))
        ngrams, rows = mine(corpus[fold.train], order, fewest)
        rows.save(part_of(features, fold, "train"))
        del rows
        ngrams.rows(corpus[fold.test]).save(part_of(features, fold, "test"))
        ngrams.save(part_of(features, fold, "ngrams.npz"))
