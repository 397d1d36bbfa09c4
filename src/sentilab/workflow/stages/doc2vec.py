"""Doc2Vec: learnt once from all texts without their labels, or from each fold's training rows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.experiment.folds import Fold
from sentilab.features.doc2vec import Doc2VecVectorizer, EmptyVocabularyError
from sentilab.kernels import Array
from sentilab.text.tokens import Tokens
from sentilab.workflow.folds import Validation, read_folds
from sentilab.workflow.tokens import load_tokens
from sentilab.workflow.vectors import save_vectors


def run(
    features: Path,
    tokens: Path,
    split: Path,
    validation: Validation | None,
    fit_on: str,
    **options: Any,
) -> None:
    corpus, folds = load_tokens(tokens), read_folds(split, validation)
    learn = _from_all if fit_on == "all" else _from_training
    try:
        vectors = list(learn(Doc2VecVectorizer(**options), corpus, folds))
    except EmptyVocabularyError:  # no features, which the report shows
        vectors = [(np.empty((len(f.train), 0)), np.empty((len(f.test), 0))) for f in folds]
    for fold, (train, test) in zip(folds, vectors, strict=True):
        save_vectors(features, fold, train, test)


def _from_all(
    doc2vec: Doc2VecVectorizer, corpus: Tokens, folds: list[Fold]
) -> Iterator[tuple[Array, Array]]:
    ids = np.unique(np.concatenate([part for fold in folds for part in (fold.train, fold.test)]))
    vectors = doc2vec.fit_transform(corpus[ids])
    for fold in folds:
        yield vectors[np.searchsorted(ids, fold.train)], vectors[np.searchsorted(ids, fold.test)]


def _from_training(
    doc2vec: Doc2VecVectorizer, corpus: Tokens, folds: list[Fold]
) -> Iterator[tuple[Array, Array]]:
    for fold in folds:
        yield doc2vec.fit_transform(corpus[fold.train]), doc2vec.transform(corpus[fold.test])
