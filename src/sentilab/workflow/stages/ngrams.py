"""Mine each fold's training reviews, and find the same n-grams in its test reviews."""

from pathlib import Path

from sentilab.experiment.mined import Mined
from sentilab.features.min_df import CUI_MIN_DF, CUI_ORDER, cui_min_df
from sentilab.features.miner import mine
from sentilab.workflow.folds import read_folds
from sentilab.workflow.mined import save_mined
from sentilab.workflow.tokens import load_tokens


def run(
    features: Path,
    tokens: Path,
    split: Path,
    order: int = CUI_ORDER,
    min_df: int | str = CUI_MIN_DF,
) -> None:
    corpus = load_tokens(tokens)
    for fold in read_folds(split):
        fewest = min_df if isinstance(min_df, int) else cui_min_df(len(fold.train))
        ngrams, train = mine(corpus[fold.train], order, fewest)
        test = ngrams.rows(corpus[fold.test])
        save_mined(features, fold, Mined(ngrams, train, test, fold.train, fewest))
