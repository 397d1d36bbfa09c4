"""TF-IDF, as in Avinash and Sivasankar's Table 2."""

from typing import Any, Literal, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize

from sentilab.text.tokens import UNKNOWN, Tokens


class TfidfVectorizer(TransformerMixin, BaseEstimator):
    """Weighs the words in at least `min_df` training documents and at most a share `max_df`.

    The weighting "scikit-learn" is (1 + ln count) (1 + ln((1 + N) / (1 + df))) in rows of unit
    length. "equations" is the paper's equations 1 to 3: count / length × ln(N / df).
    `min_df="auto"` is 5 on a large corpus, and falls to 1 on a small one.
    """

    def __init__(
        self,
        min_df: int | Literal["auto"] = 5,
        max_df: float = 0.8,
        weighting: Literal["scikit-learn", "equations"] = "scikit-learn",
    ) -> None:
        self.min_df = min_df
        self.max_df = max_df
        self.weighting = weighting

    def fit(self, X: Tokens, y: Any = None) -> Self:
        counts = _counts(X)
        df = np.bincount(counts.indices, minlength=len(X.words))
        least = np.clip(len(X.ids) // 200_000, 1, 5) if self.min_df == "auto" else self.min_df
        kept = np.flatnonzero((df >= least) & (df <= self.max_df * len(X))).tolist()
        kept.sort(key=X.words.__getitem__)
        self.words_ = [X.words[word] for word in kept]
        if self.weighting == "equations":
            self.idf_ = np.log(len(X) / df[kept])
        else:
            self.idf_ = 1 + np.log((1 + len(X)) / (1 + df[kept]))
        return self

    def transform(self, X: Tokens) -> csr_matrix:
        known = X.in_vocabulary(self.words_)
        weights = _counts(known.where(known.ids != UNKNOWN))
        if self.weighting == "equations":
            weights.data /= np.repeat(X.lengths, np.diff(weights.indptr))
        else:
            weights.data = 1 + np.log(weights.data)
        weights.data *= self.idf_[weights.indices]
        return weights if self.weighting == "equations" or not weights.nnz else normalize(weights)


def _counts(tokens: Tokens) -> csr_matrix:
    parts = (np.ones(len(tokens.ids)), tokens.ids.copy(), tokens.offsets.copy())
    counts = csr_matrix(
        parts, shape=(len(tokens), len(tokens.words))
    ).tocsc()  # sorts in linear time
    counts.sum_duplicates()
    return counts.tocsr()
