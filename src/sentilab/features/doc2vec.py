"""Doc2Vec: a vector for each text, with gensim's settings, learnt so that runs repeat exactly."""

import math
from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from sentilab.compiled.registers import packed, unpacked
from sentilab.errors import SentilabError
from sentilab.features.paragraph_vectors import infer, small_vectors, train, untrained
from sentilab.kernels import Array, shares
from sentilab.text.tokenizer import as_tokens
from sentilab.text.tokens import UNKNOWN, Tokens
from sentilab.threads import in_threads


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
        sample: float | Literal["auto"] = "auto",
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
        check_is_fitted(self, "network_")
        tokens = self._known(as_tokens(X))
        epochs = math.ceil(self.epochs_ / 4) if self.reinfer else self.epochs_
        table = packed(np.zeros((len(tokens), self.vector_size), np.float32))

        def infer_share(share: tuple[int, int]) -> None:
            offsets, own = tokens.offsets[share[0] : share[1] + 1], table[share[0] : share[1]]
            infer(self.network_, tokens.ids, offsets, own, epochs, self.state_)

        in_threads(infer_share, shares(tokens.offsets))
        vectors = unpacked(table, self.vector_size)
        return normalize(vectors, copy=False) if self.reinfer and len(vectors) else vectors

    def _learn(self, tokens: Tokens) -> Array:
        """Train the network, and return the vector that it learnt for each text."""
        self.words_ = _vocabulary(tokens, self.min_count)
        tokens, rng = self._known(tokens), np.random.default_rng(self.seed)
        size, window = len(tokens.ids), self.window if self.dm else 0
        self.epochs_ = suited_epochs(size, self.dm) if self.epochs == "auto" else int(self.epochs)
        sample = suited_sample(size) if self.sample == "auto" else self.sample
        counts = np.bincount(tokens.ids)
        self.network_ = untrained(counts, self.vector_size, window, self.negative, sample, rng)
        self.state_ = rng.integers(2**64, dtype=np.uint64)

        # The weights drift as an epoch goes by. With texts sorted by class, the drift would write
        # the labels into the vectors.
        order = rng.permutation(np.flatnonzero(tokens.lengths))
        shuffled, learnt = tokens[order], small_vectors(len(order), self.vector_size, rng)
        train(self.network_, shuffled.ids, shuffled.offsets, learnt, self.epochs_, self.state_)
        vectors = np.zeros((len(tokens), self.vector_size), np.float32)
        vectors[order] = unpacked(learnt, self.vector_size)
        return vectors

    def _known(self, tokens: Tokens) -> Tokens:
        tokens = tokens.in_vocabulary(self.words_)
        return tokens.where(tokens.ids != UNKNOWN)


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
