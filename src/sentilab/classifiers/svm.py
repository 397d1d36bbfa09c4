"""Support vector machines with an exact RBF or linear kernel."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, Self

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from sentilab.classifiers.base import BinaryClassifier
from sentilab.classifiers.distances import Distances, Matrix, as_matrix, serial_blas
from sentilab.classifiers.smo import solve
from sentilab.errors import SentilabError
from sentilab.kernels import Array


class KernelSVC(BinaryClassifier):
    """The soft-margin SVM of scikit-learn's `SVC`, for two classes, on sparse or dense rows.

    The decision value of x is Σ βᵢ K(xᵢ, x) + b over the support vectors xᵢ, where K is xᵢ·x
    ("linear") or exp(-γ |xᵢ - x|²) ("rbf"). `gamma="scale"` is 1 / (columns × the variance of all
    cells), and "auto" is 1 / columns. Memory grows in line with the data: the whole kernel matrix is
    never held.
    """

    def __init__(
        self,
        kernel: Literal["rbf", "linear"] = "rbf",
        C: float = 1.0,
        gamma: float | Literal["scale", "auto"] = "scale",
        tol: float = 1e-3,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.tol = tol

    def fit(self, X: Any, y: Any) -> Self:
        self._check_settings()
        X = as_matrix(self, X, reset=True)
        signs = self._signs(y)
        check_consistent_length(X, signs)
        self.kernel_ = Radial(self._gamma(X)) if self.kernel == "rbf" else Linear()
        with serial_blas():
            beta, intercept = solve(self.kernel_, X, signs, float(self.C), float(self.tol))
        self.support_ = np.flatnonzero(beta)
        self.support_vectors_ = X[self.support_]
        self.dual_coef_ = beta[None, self.support_]
        self.intercept_ = np.array([intercept])
        return self

    def decision_function(self, X: Any) -> Array:
        check_is_fitted(self, "support_")
        X = as_matrix(self, X, reset=False)
        with serial_blas():
            return self.kernel_.sums(self.support_vectors_, self.dual_coef_[0], X) + self.intercept_

    def _gamma(self, X: Matrix) -> float:
        if self.gamma == "auto":
            return 1 / X.shape[1]
        if self.gamma == "scale":
            variance = (X * X).mean() - X.mean() ** 2 if sparse.issparse(X) else X.var()
            return 1 / (X.shape[1] * variance) if variance > 1e-200 else 1.0
        return float(self.gamma)

    def _check_settings(self) -> None:
        if self.kernel not in ("rbf", "linear"):
            raise SentilabError(f"The SVM's kernel must be 'rbf' or 'linear', not {self.kernel!r}.")
        if not _positive(self.C):
            raise SentilabError(f"The SVM's C must be a number above 0, not {self.C!r}.")
        if not (_positive(self.tol) and self.tol < 1):
            raise SentilabError(f"The SVM's tol must be between 0 and 1, not {self.tol!r}.")
        if self.gamma not in ("scale", "auto") and not _positive(self.gamma):
            raise SentilabError(
                f"The SVM's gamma must be 'scale', 'auto' or a number above 0, not {self.gamma!r}."
            )


def _positive(value: Any) -> bool:
    return isinstance(value, Real) and 0 < float(value) < np.inf


@dataclass(frozen=True)
class Radial:
    gamma: float
    working_rows = 2048  # each round ends in a costly pass over all rows, so rounds must be few

    def matrix(self, rows: Matrix) -> Array:
        return Distances(rows, -self.gamma).map(lambda block, _: np.exp(block, out=block), rows)

    def sums(self, rows: Matrix, weights: Array, queries: Matrix) -> Array:
        exponents = Distances(rows, -self.gamma)
        return exponents.map(lambda block, _: np.exp(block, out=block) @ weights, queries)


@dataclass(frozen=True)
class Linear:
    working_rows = 512  # rounds are cheap and steps are many, so steps must be cheap

    def matrix(self, rows: Matrix) -> Array:
        """-|a - b|² / 2, which gives the same steps as a·b because the β sum to zero."""
        return Distances(rows, -0.5).map(lambda block, _: block, rows)

    def sums(self, rows: Matrix, weights: Array, queries: Matrix) -> Array:
        return queries @ (weights @ rows)
