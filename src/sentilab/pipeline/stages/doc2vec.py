"""Doc2Vec: learnt once from all texts without their labels, or from each fold's training rows."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.features.doc2vec import Doc2VecVectorizer
from sentilab.pipeline.folds import read_folds
from sentilab.text.tokens import Tokens


def run(out: Path, tokens: Path, split: Path, fit_on: str, **options: Any) -> None:
    corpus, folds = Tokens.load(tokens / "tokens.npz"), read_folds(split)
    doc2vec = Doc2VecVectorizer(**options)
    if fit_on == "all":
        ids = np.union1d(folds[0].train, folds[0].test)
        vectors = doc2vec.fit_transform(corpus[ids])
    for fold in folds:
        if fit_on == "all":
            train, test = (vectors[np.searchsorted(ids, rows)] for rows in (fold.train, fold.test))
        else:
            train = doc2vec.fit_transform(corpus[fold.train])
            test = doc2vec.transform(corpus[fold.test])
        np.save(fold.path(out, "train.npy"), train)
        np.save(fold.path(out, "test.npy"), test)
