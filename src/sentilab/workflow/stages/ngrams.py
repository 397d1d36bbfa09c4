"""Mine each fold's training reviews, and find the same n-grams in its test reviews."""

from pathlib import Path
from typing import Any

from sentilab.experiment.mined import Mined, mine_as_cui
from sentilab.workflow.folds import read_folds
from sentilab.workflow.mined import save_mined
from sentilab.workflow.tokens import load_tokens


def run(features: Path, tokens: Path, split: Path, **options: Any) -> None:
    corpus = load_tokens(tokens)
    for fold in read_folds(split):
        ngrams, train, fewest = mine_as_cui(corpus[fold.train], **options)
        test = ngrams.rows(corpus[fold.test])
        save_mined(features, fold, Mined(ngrams, train, test, fold.train, fewest))
