"""TF-IDF, fitted inside each fold."""

from pathlib import Path
from typing import Any

from sentilab.features.tfidf import TfidfVectorizer
from sentilab.workflow.folds import Validation, read_folds
from sentilab.workflow.tokens import load_tokens
from sentilab.workflow.vectors import save_vectors


def run(
    features: Path, tokens: Path, split: Path, validation: Validation | None, **options: Any
) -> None:
    corpus, tfidf = load_tokens(tokens), TfidfVectorizer(**options)
    for fold in read_folds(split, validation):
        train = tfidf.fit_transform(corpus[fold.train])
        save_vectors(features, fold, train, tfidf.transform(corpus[fold.test]))
