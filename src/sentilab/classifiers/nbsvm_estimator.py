"""NBSVM for scikit-learn, on exact n-grams. It is apart so that `sentilab train` starts quickly."""

from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from sentilab.classifiers import ordinal
from sentilab.classifiers.base import classes_of, require, require_count, require_positive
from sentilab.classifiers.calibration import (
    Belief,
    calibrate,
    held_out_folds,
    left_out,
    log_shares,
    softmax,
)
from sentilab.classifiers.linear import LinearScorer
from sentilab.classifiers.nbsvm import NbsvmOptions, fit_nbsvm
from sentilab.classifiers.probabilistic import ProbabilisticClassifier
from sentilab.classifiers.text import TakesTexts, TextClassifier
from sentilab.errors import SentilabError
from sentilab.features.min_df import nbsvm_min_df
from sentilab.features.miner import mine
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array
from sentilab.text.tokenizer import as_tokens
from sentilab.text.tokens import Tokens
from sentilab.threads import in_threads

TWO_SLOPES = Belief(np.array([[-2.5, 2.5], [-2.5, 2.5]]), np.full(2, 0.05))


class _NbsvmBase:
    def __init__(
        self,
        order: int = NbsvmOptions.order,
        min_df: int | None = NbsvmOptions.min_df,
        alpha: float = NbsvmOptions.alpha,
        C: float = NbsvmOptions.C,
        beta: float = NbsvmOptions.beta,
        tol: float = NbsvmOptions.tol,
        random_state: int | None = NbsvmOptions.random_state,
    ) -> None:
        self.order = order
        self.min_df = min_df
        self.alpha = alpha
        self.C = C
        self.beta = beta
        self.tol = tol
        self.random_state = random_state

    def _check_options(self) -> None:
        require_count(self, "order", *["min_df"] * (self.min_df is not None))
        require_positive(self, "alpha", "C", "tol")
        is_share = isinstance(self.beta, int | float) and 0 <= self.beta <= 1
        require(self, "beta", is_share, "a number from 0 to 1")

    def _mine(self, tokens: Tokens) -> tuple[Ngrams, BinaryRows, int, NbsvmOptions]:
        options = NbsvmOptions(**{name: getattr(self, name) for name in vars(NbsvmOptions())})
        min_df = self.min_df or nbsvm_min_df(len(tokens.ids))
        ngrams, rows = mine(tokens, self.order, min_df)
        self.n_ngrams_ = len(ngrams)
        return ngrams, rows, min_df, options


class NBSVM(_NbsvmBase, TextClassifier):
    """Binary 1..`order`-grams, scaled by their log-count ratio and to unit length, into an SVM.

    `min_df=None` suits the corpus's size. `alpha` smooths the counts, `C` is the SVM's penalty,
    and `beta` runs from naive Bayes alone (0) to the SVM alone (1). `probability=False` spares the
    fits on held-out reviews that `predict_proba` needs.
    """

    def __init__(
        self,
        order: int = NbsvmOptions.order,
        min_df: int | None = NbsvmOptions.min_df,
        alpha: float = NbsvmOptions.alpha,
        C: float = NbsvmOptions.C,
        beta: float = NbsvmOptions.beta,
        tol: float = NbsvmOptions.tol,
        random_state: int | None = NbsvmOptions.random_state,
        probability: bool = True,
    ) -> None:
        super().__init__(order, min_df, alpha, C, beta, tol, random_state)
        self.probability = probability

    def decision_function(self, X: Any) -> Array:
        check_is_fitted(self)
        return self.scorer_.scores(as_tokens(X))

    def predict_proba(self, X: Any) -> Array:
        """Calibrated with a slope on each side of zero, so that it agrees with `predict`."""
        scores = self.decision_function(X)
        if self.calibration_ is None:
            raise SentilabError(
                "predict_proba needs an NBSVM that was fitted with probability=True."
            )
        return softmax(self.calibration_.logits(_by_side(scores)))

    def _fit(self, tokens: Tokens, positive: Array) -> LinearScorer:
        ngrams, rows, min_df, options = self._mine(tokens)
        labels = positive.astype(int)
        folds = _folds(labels) if self.probability else np.full(len(labels), -1)

        def without(test: Array) -> tuple[LinearScorer, Array]:
            fitted = fit_nbsvm(rows, positive, np.flatnonzero(~test), min_df, options)
            scorer = LinearScorer(ngrams, fitted.w, fitted.bias, scales=np.abs(fitted.r))
            return scorer, scorer.score_rows(rows.select(np.flatnonzero(test)))

        (scorer, _), *held = in_threads(without, tests := left_out(folds))
        self.calibration_ = None
        if held:
            scores = np.concatenate([scores for _, scores in held])
            truth = np.concatenate([labels[test] for test in tests])
            fitted = calibrate(_by_side(scores), truth, np.zeros(2), TWO_SLOPES)
            self.calibration_ = fitted._replace(
                weights=np.maximum(fitted.weights[:, 1:], 0.05) * [-1, 1]
            )
        return scorer


class OrdinalNBSVM(_NbsvmBase, TakesTexts, ProbabilisticClassifier):
    """For ordered classes, such as stars: an NBSVM for each threshold, over one mining.

    A multinomial logistic regression on their held-out scores gives the probabilities. `predict`
    takes their median if there are more than three classes. The options are those of `NBSVM`.
    """

    def fit(self, X: Any, y: Any) -> Self:
        self._fit_folds(X, y, every_row=False)
        return self

    def fit_held_out(self, X: Any, y: Any) -> tuple[Array, Array]:
        """Fit, and return the held-out probabilities of every review, and its fold."""
        signals, folds = self._fit_folds(X, y, every_row=True)
        places = np.argsort(np.argsort(folds, kind="stable"))
        return softmax(self.calibration_.logits(signals[places])), folds

    def _fit_folds(self, X: Any, y: Any, every_row: bool) -> tuple[Array, Array]:
        self._check_options()
        tokens = as_tokens(X)
        self.classes_, labels = classes_of(y)
        check_consistent_length(tokens, labels)
        classes = len(self.classes_)
        self.ngrams_, rows, min_df, options = self._mine(tokens)

        def without(test: Array) -> tuple[ordinal.Thresholds | None, Array]:
            train = np.flatnonzero(~test)
            fitted = ordinal.Thresholds.fit(rows, labels, classes, train, min_df, options)
            return None if test.any() else fitted, fitted.signals(rows, np.flatnonzero(test))[0]

        folds = _folds(labels, every_row)
        fits = in_threads(without, tests := left_out(folds))
        signals = np.concatenate([signals for _, signals in fits])
        truth = np.concatenate([labels[test] for test in tests])
        self.thresholds_: Any = fits[0][0]
        base = log_shares(labels, classes)
        self.calibration_ = calibrate(signals, truth, base, ordinal.belief(classes))
        return signals, folds

    def predict_proba(self, X: Any) -> Array:
        check_is_fitted(self, "calibration_")
        signals, _ = self.thresholds_.signals(self.ngrams_.rows(as_tokens(X)))
        return softmax(self.calibration_.logits(signals))


def _folds(labels: Array, every_row: bool = False) -> Array:
    return held_out_folds(labels, np.arange(len(labels)), np.bincount(labels).min(), every_row)


def _by_side(scores: Array) -> Array:
    return np.column_stack([np.minimum(scores, 0), np.maximum(scores, 0)])
