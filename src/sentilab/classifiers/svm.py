"""Support vector machines with an exact RBF or linear kernel."""

from typing import Any, Literal, Self

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from sentilab.classifiers.base import BinaryClassifier, require, require_positive
from sentilab.classifiers.distances import Frame, Matrix, Points, as_matrix, serial_blas
from sentilab.classifiers.gram import CachedGram, Gram, Linear, Radial
from sentilab.classifiers.smo import solve
from sentilab.errors import SentilabError
from sentilab.kernels import Array

SHARPEST = 1e11  # beyond this γ|x|², rounding error in the exponent swamps the kernel


class KernelSVC(BinaryClassifier):
    """The soft-margin SVM of scikit-learn's `SVC`, for two classes, on sparse or dense rows.

    The decision value of x is Σ βᵢ K(xᵢ, x) + b over the support vectors xᵢ, where K is xᵢ·x
    ("linear") or exp(-γ |xᵢ - x|²) ("rbf"). `gamma="scale"` is 1 / (columns × the variance of all
    cells), and "auto" is 1 / columns. Of the kernel matrix, at most 1 GB is held.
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
        self._check_options()
        X = as_matrix(self, X, reset=True)
        signs = self._signs(y)
        check_consistent_length(X, signs)
        self.frame_ = Frame(X)
        points = self.frame_.points(X)
        is_radial = self.kernel == "rbf"
        gram = CachedGram(self._radial(X, points), points) if is_radial else Gram(Linear(), points)
        self.kernel_ = gram.function
        with serial_blas():
            beta, self.bias_ = solve(gram, signs, float(self.C), float(self.tol))
        self.support_ = np.flatnonzero(beta)
        self.points_, self.beta_ = points[self.support_], beta[self.support_]
        return self

    def decision_function(self, X: Any) -> Array:
        check_is_fitted(self, "support_")
        queries = self.frame_.points(as_matrix(self, X, reset=False))
        with serial_blas():
            return self.kernel_.sums(self.points_, self.beta_, queries) + self.bias_

    def _radial(self, X: Matrix, points: Points) -> Radial:
        gamma = self._gamma(X)
        if gamma * points.norms.max() > SHARPEST:
            raise SentilabError(
                f"The SVM's gamma of {gamma:g} is too large for features of this size. "
                "Scale the features or use gamma='scale'."
            )
        return Radial(gamma)

    def _gamma(self, X: Matrix) -> float:
        if self.gamma == "auto":
            return 1 / X.shape[1]
        if self.gamma == "scale":
            variance = (X * X).mean() - X.mean() ** 2 if sparse.issparse(X) else X.var()
            return 1 / (X.shape[1] * variance) if variance > 1e-200 else 1.0
        return float(self.gamma)

    def _check_options(self) -> None:
        require(self, "kernel", self.kernel in ("rbf", "linear"), "'rbf' or 'linear'")
        require_positive(self, "C", "tol")
        require(self, "tol", self.tol < 1, "below 1")
        if self.gamma not in ("scale", "auto"):
            require_positive(self, "gamma")
