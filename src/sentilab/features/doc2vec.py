"""Paragraph vectors (Le and Mikolov, ICML 2014), trained by gensim so that runs repeat exactly."""

import math
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, Self

import numpy as np
from gensim.models import Doc2Vec
from gensim.models.doc2vec_corpusfile import d2v_train_epoch_dbow, d2v_train_epoch_dm
from gensim.models.word2vec_corpusfile import CythonVocab
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from sentilab.errors import SentilabError
from sentilab.features.doc2vec_inference import infer
from sentilab.kernels import Array
from sentilab.text.tokenizer import as_tokens
from sentilab.text.tokens import UNKNOWN, Tokens

LONGEST = 10_000  # gensim ignores whatever follows this many words of a document
LOWEST = {"vector_size": 1, "window": 1, "min_count": 1, "negative": 0, "epochs": 1, "seed": 0}


class EmptyVocabularyError(SentilabError):
    """The training texts have too few words to learn from."""


class Doc2VecVectorizer(TransformerMixin, BaseEstimator):
    """One dense vector for each text, learnt without labels by predicting the text's words.

    `dm=1` is distributed memory, which predicts a word from the mean of the text's vector and the
    words within `window`. `dm=0` is distributed bag of words, which uses the text's vector alone.
    `negative` is the number of noise words for each real one; 0 selects hierarchical softmax.
    Words more frequent than the share `sample` are randomly thinned; 0 keeps them all.

    `fit_transform` returns the vectors learnt in training, and `transform` infers vectors with the
    model held fixed. A text with no known word gets the zero vector.

    A model knows its training texts by heart, so their vectors are longer than those of new texts,
    which misleads a classifier. `reinfer=True` puts the two on one footing: both are inferred, in a
    quarter of the epochs so that neither is fitted closely, and scaled to unit length.
    """

    def __init__(
        self,
        dm: int = 0,
        vector_size: int = 100,
        window: int = 10,
        min_count: int = 1,
        sample: float | Literal["auto"] = 1e-4,
        negative: int = 5,
        epochs: int | Literal["auto"] = "auto",
        seed: int = 0,
        reinfer: bool = False,
    ) -> None:
        self.dm = dm
        self.vector_size = vector_size
        self.window = window
        self.min_count = min_count
        self.sample = sample
        self.negative = negative
        self.epochs = epochs
        self.seed = seed
        self.reinfer = reinfer

    def fit(self, X: Tokens | Iterable[str], y: Any = None) -> Self:
        self._learn(as_tokens(X))
        return self

    def fit_transform(self, X: Tokens | Iterable[str], y: Any = None) -> Array:
        tokens = as_tokens(X)
        learnt = self._learn(tokens)
        return self.transform(tokens) if self.reinfer else learnt

    def transform(self, X: Tokens | Iterable[str]) -> Array:
        check_is_fitted(self, "model_")
        tokens, epochs = self._known(as_tokens(X)), self.model_.epochs
        if not self.reinfer:
            return infer(self.model_, tokens, epochs)
        vectors = infer(self.model_, tokens, math.ceil(epochs / 4))
        return normalize(vectors, copy=False) if len(vectors) else vectors

    def _learn(self, tokens: Tokens) -> Array:
        """Train the model, and return each text's vector: the mean of its pieces', by length."""
        self._check_settings()
        self.words_ = _vocabulary(tokens, self.min_count)
        tokens = self._known(tokens)
        pieces, owners = _pieces(tokens)
        # The weights drift as an epoch goes by. With texts sorted by class, the drift would write
        # the labels into the vectors.
        order = np.random.default_rng(self.seed).permutation(len(pieces))
        pieces, owners = pieces[order], owners[order]

        self.model_ = self._untrained_model(pieces)
        _train(self.model_, pieces)

        vectors = np.zeros((len(tokens), self.vector_size), np.float32)
        weights = (pieces.lengths / tokens.lengths[owners]).astype(np.float32)
        np.add.at(vectors, owners, self.model_.dv.vectors * weights[:, None])
        return vectors

    def _known(self, tokens: Tokens) -> Tokens:
        tokens = tokens.in_vocabulary(self.words_)
        return tokens.where(tokens.ids != UNKNOWN)

    def _untrained_model(self, tokens: Tokens) -> Doc2Vec:
        """A model in which word number i is called `str(i)` and has row i."""
        size = len(tokens.ids)
        model = Doc2Vec(
            dm=self.dm,
            vector_size=self.vector_size,
            window=self.window,
            sample=suited_sample(size) if self.sample == "auto" else self.sample,
            negative=self.negative,
            hs=int(self.negative == 0),
            epochs=suited_epochs(size, self.dm) if self.epochs == "auto" else self.epochs,
            seed=self.seed,
            min_count=1,
            sorted_vocab=0,
            workers=1,  # several workers race, so no run would repeat
        )
        model.dv.index_to_key = list(range(len(tokens)))
        counts = np.bincount(tokens.ids).tolist()
        model.build_vocab_from_freq({str(word): count for word, count in enumerate(counts)})
        return model

    def _check_settings(self) -> None:
        for name, lowest in LOWEST.items():
            value = getattr(self, name)
            whole = isinstance(value, int | np.integer) and value >= lowest
            if not whole and (name, value) != ("epochs", "auto"):
                raise SentilabError(
                    f"Doc2Vec's {name} must be a whole number from {lowest} up, not {value!r}."
                )
        if self.dm not in (0, 1):
            raise SentilabError(f"Doc2Vec's dm must be 0 or 1, not {self.dm!r}.")
        share = isinstance(self.sample, int | float) and 0 <= self.sample < 1
        if not share and self.sample != "auto":
            raise SentilabError(
                f"Doc2Vec's sample must be 'auto' or a number from 0 to under 1, "
                f"not {self.sample!r}."
            )


def suited_epochs(words: int, dm: int) -> int:
    """Passes for a corpus of this many words: the smaller it is, the more it needs.

    The constants were chosen on validation rows, where distributed memory overfits sooner.
    """
    return int(np.clip(round((24_000 if dm else 40_000) / words**0.5), 10, 200))


def suited_sample(words: int) -> float:
    """Thin the words above a thousandth of the corpus, but none that occurs under ten times."""
    return float(np.clip(10 / words, 0.001, 0.5))


def _vocabulary(tokens: Tokens, min_count: int) -> list[str]:
    """Most frequent first and then by spelling, so that the tokens' own numbering plays no part."""
    counts = np.bincount(tokens.ids[tokens.ids != UNKNOWN])
    frequent = np.flatnonzero(counts >= min_count).tolist()
    if len(frequent) < 2:
        raise EmptyVocabularyError(
            f"Doc2Vec has nothing to learn from: under two distinct words reach min_count = "
            f"{min_count} in the training texts. Add texts, keep stop words or lower min_count."
        )
    ranked = sorted((-int(counts[word]), tokens.words[word]) for word in frequent)
    return [word for _, word in ranked]


def _pieces(tokens: Tokens) -> tuple[Tokens, Array]:
    """The texts as gensim can take them, and the text that each piece came from.

    Long texts are cut into several pieces. Empty ones get none, as gensim would skip the blank line
    and shift every later vector by a row.
    """
    starts = [
        start
        for first, stop in pairwise(tokens.offsets.tolist())
        for start in range(first, stop, LONGEST)
    ]
    owners = np.searchsorted(tokens.offsets, starts, side="right") - 1
    return Tokens(tokens.ids, np.array([*starts, len(tokens.ids)]), tokens.words), owners


def _train(model: Doc2Vec, tokens: Tokens) -> None:
    """`model.train(corpus_file=...)`, less its rebuilding of the vocabulary before each epoch."""
    train_epoch = d2v_train_epoch_dm if model.dm else d2v_train_epoch_dbow
    vocabulary = CythonVocab(model.wv, hs=model.hs)
    work = np.zeros((2, model.vector_size), np.float32)
    texts, words = len(tokens), len(tokens.ids)
    with TemporaryDirectory(prefix="sentilab-") as folder:
        path = Path(folder, "corpus.txt")
        with path.open("w") as file:
            numbered = Tokens(tokens.ids, tokens.offsets, model.wv.index_to_key)
            file.writelines(" ".join(text) + "\n" for text in numbered)
        for epoch in range(model.epochs):
            train_epoch(model, bytes(path), 0, 0, vocabulary, epoch, texts, words, *work, texts)
