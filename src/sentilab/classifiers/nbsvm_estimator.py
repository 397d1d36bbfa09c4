"""NBSVM for scikit-learn. It is apart from the method so that `sentilab train` starts quickly."""

from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from sentilab.classifiers.linear import LinearScorer
from sentilab.classifiers.nbsvm import Problem, Settings
from sentilab.classifiers.text import TextClassifier
from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.text.tokenizer import as_tokens
from sentilab.text.tokens import Tokens


class NBSVM(TextClassifier):
    """Binary 1..`order`-grams, scaled by their log-count ratio and to unit length, into an SVM.

    `min_df=None` suits the corpus's size. `alpha` smooths the counts, `C` is the SVM's penalty,
    and `beta` runs from naive Bayes alone (0) to the SVM alone (1).
    """

    def __init__(
        self,
        order: int = Settings.order,
        min_df: int | None = Settings.min_df,
        alpha: float = Settings.alpha,
        C: float = Settings.C,
        beta: float = Settings.beta,
        tol: float = Settings.tol,
        random_state: int | None = Settings.random_state,
    ) -> None:
        self.order = order
        self.min_df = min_df
        self.alpha = alpha
        self.C = C
        self.beta = beta
        self.tol = tol
        self.random_state = random_state

    def decision_function(self, X: Any) -> Array:
        check_is_fitted(self)
        return self.scorer_.scores(as_tokens(X))

    def _fit(self, tokens: Tokens, positive: Array) -> LinearScorer:
        if not (self.alpha > 0 and self.C > 0 and 0 <= self.beta <= 1):
            raise SentilabError("alpha and C must be above 0, and beta from 0 to 1.")
        problem = Problem(tokens, positive, Settings(**self.get_params()))
        self.n_ngrams_ = len(problem.ngrams)
        return problem.fit(np.arange(len(tokens)))
