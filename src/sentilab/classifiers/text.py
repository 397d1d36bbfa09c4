"""The base of scikit-learn classifiers that take raw texts."""

from typing import Any, Self

from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length

from sentilab.classifiers.base import BinaryClassifier
from sentilab.kernels import Array
from sentilab.text.tokenizer import as_tokens
from sentilab.text.tokens import Tokens


class TakesTexts:
    """Tells scikit-learn that an estimator reads raw texts, and no matrix."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.string = True
        tags.input_tags.two_d_array = tags.input_tags.sparse = False
        return tags


class TextClassifier(TakesTexts, BinaryClassifier):
    def fit(self, X: Any, y: Any) -> Self:
        self._check_options()
        tokens, signs = as_tokens(X), self._signs(y)
        check_consistent_length(tokens, signs)
        self.scorer_ = self._fit(tokens, signs > 0)
        return self

    def _fit(self, tokens: Tokens, positive: Array) -> Any:
        raise NotImplementedError
