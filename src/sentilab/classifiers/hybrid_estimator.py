"""`encoder-logreg` and `hybrid` for scikit-learn, for any number of ordered classes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from sentilab.classifiers.base import classes_of
from sentilab.classifiers.calibration import softmax
from sentilab.classifiers.head import fit_head
from sentilab.classifiers.hybrid import fit_blend
from sentilab.classifiers.nbsvm_estimator import OrdinalNBSVM
from sentilab.classifiers.probabilistic import ProbabilisticClassifier
from sentilab.classifiers.text import TakesTexts
from sentilab.features.encoder import Encodes, open_encoder
from sentilab.features.encoder_files import DEFAULT
from sentilab.kernels import Array
from sentilab.text.columns import as_texts
from sentilab.text.tokenizer import as_tokens


@dataclass(frozen=True)
class Encoded:
    """Texts with their vectors, for a `Hybrid` that is fitted to them many times."""

    texts: Any
    vectors: Array

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: Array | slice) -> "Encoded":
        return Encoded(np.array(as_texts(self.texts), object)[rows], self.vectors[rows])

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def encode(self, texts: list[str]) -> Array:
        rows = {text: row for row, text in enumerate(as_texts(self.texts))}
        return self.vectors[[rows[text] for text in texts]]


class EncoderLogisticRegression(ProbabilisticClassifier):
    """Logistic regression on an encoder's vectors, centred and scaled to unit mean length."""

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        self.classes_, labels = classes_of(y)
        self.head_ = fit_head(X, labels, len(self.classes_))
        return self

    def predict_proba(self, X: Any) -> Array:
        check_is_fitted(self)
        return softmax(self.head_.logits(validate_data(self, X, reset=False)))


class Hybrid(TakesTexts, ProbabilisticClassifier):
    """`OrdinalNBSVM`, blended on held-out scores with a head on this pretrained encoder.

    It takes raw texts, or `Encoded` ones. Its head starts from nothing: the starter has met the
    public corpora, so a study on those must not start from it, as `sentilab train` does.
    """

    def __init__(self, encoder: str = DEFAULT.name, random_state: int | None = 0) -> None:
        self.encoder = encoder
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        texts, encoder = self._texts_and_encoder(X)
        tokens = as_tokens(texts)
        self.ngrams_ = OrdinalNBSVM(random_state=self.random_state)
        held_out, folds = self.ngrams_.fit_held_out(tokens, y)
        self.classes_ = self.ngrams_.classes_
        labels = np.searchsorted(self.classes_, column_or_1d(y))
        self.blend_, _ = fit_blend(encoder, texts, tokens.lengths, labels, held_out, folds)
        return self

    def predict_proba(self, X: Any) -> Array:
        check_is_fitted(self)
        texts, encoder = self._texts_and_encoder(X)
        return self.blend_.revise(encoder, texts, self.ngrams_.predict_proba(texts))

    def _texts_and_encoder(self, X: Any) -> tuple[list[str], Encodes]:
        if isinstance(X, Encoded):
            return as_texts(X.texts), X
        return as_texts(X), open_encoder(self.encoder)
