"""TF-IDF, fitted inside each fold."""

from pathlib import Path
from typing import Any

from scipy.sparse import save_npz

from sentilab.features.tfidf import TfidfVectorizer
from sentilab.pipeline.folds import Validation, read_folds
from sentilab.text.tokens import Tokens


def run(
    out: Path, tokens: Path, split: Path, validation: Validation | None, **options: Any
) -> None:
    corpus = Tokens.load(tokens / "tokens.npz")
    for fold in read_folds(split, validation):
        tfidf = TfidfVectorizer(**options).fit(corpus[fold.train])
        for part, rows in (("train.npz", fold.train), ("test.npz", fold.test)):
            save_npz(fold.path(out, part), tfidf.transform(corpus[rows]), compressed=False)
