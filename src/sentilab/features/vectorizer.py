"""The n-gram miner as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from sentilab.errors import SentilabError
from sentilab.features.min_df import CUI_MIN_DF, CUI_ORDER
from sentilab.features.miner import mine
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array
from sentilab.text.tokenizer import as_tokens


class NgramVectorizer(TransformerMixin, BaseEstimator):
    """Marks the presence of each 1..`order`-gram that `min_df` or more training texts hold.

    It takes raw texts. Columns come shortest n-gram first.
    """

    def __init__(self, order: int = CUI_ORDER, min_df: int = CUI_MIN_DF) -> None:
        self.order = order
        self.min_df = min_df

    def fit(self, X: Any, y: Any = None) -> Self:
        self._fit(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self._fit(X).to_scipy()

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        return self.ngrams_.rows(as_tokens(X)).to_scipy()

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        check_is_fitted(self)
        return np.array(self.ngrams_.names(), dtype=object)

    def _fit(self, X: Any) -> BinaryRows:
        ngrams, rows = mine(as_tokens(X), self.order, self.min_df)
        if not len(ngrams):
            raise SentilabError(f"No word is in {self.min_df} or more texts. Lower min_df.")
        self.ngrams_ = ngrams
        return rows

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
