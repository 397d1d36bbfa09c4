"""Multinomial logistic regression on an encoder's vectors, which can start from an earlier head."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sentilab.classifiers.calibration import positions
from sentilab.kernels import Array


class Prior(NamedTuple):
    """Variances about zero. For two classes, that of the slopes is scikit-learn's C."""

    slopes: float
    intercept: float


FROM_NOTHING = Prior(slopes=3.0, intercept=4.0)
FROM_A_START = Prior(slopes=2.0, intercept=0.1)
RESCALING = 0.1  # the variance of the factor on an earlier head's scores
# Neighbouring classes are alike, so each further bend in the scores across them is less likely.
BEND = 0.6


@dataclass(frozen=True)
class Head:
    """The log-odds of K ordered classes are `vectors @ weights + bias`."""

    weights: Array
    bias: Array

    def __add__(self, other: "Head") -> "Head":
        return Head(self.weights + other.weights, self.bias + other.bias)

    def __matmul__(self, matrix: Array) -> "Head":
        return Head(self.weights @ matrix, self.bias @ matrix)

    def logits(self, vectors: Array) -> Array:
        # Unlike BLAS, einsum sums each row in one order, whatever rows come with it.
        return np.einsum("nd,dk->nk", np.asarray(vectors, float), self.weights) + self.bias

    def for_classes(self, count: int) -> "Head":
        """A head of three classes on another scale: a parabola through its three scores."""
        x = 2 * positions(count)
        return self @ np.array([x * (x - 1) / 2, 1 - x**2, x * (x + 1) / 2])


def fit_head(
    vectors: Array,
    labels: Array,
    classes: int,
    start: Head | None = None,
    weights: Array | None = None,
) -> Head:
    """With a `start`, it learns a factor on that head's scores, and a correction to them."""
    if start is None:
        nothing = Head(np.zeros((vectors.shape[1], classes)), np.zeros(classes))
        return _fit(nothing, vectors, labels, FROM_NOTHING, weights=weights)[0]
    correction, rescaling = _fit(start, vectors, labels, FROM_A_START, weights=weights)
    return start + rescaling + correction


def nudged(head: Head, vectors: Array, labels: Array, offset: Array, firmness: float) -> Head:
    """The head with a correction for reviews that may not be a fair sample.

    Picking them by class adds `offset` to their log-odds, and picking the head's mistakes rescales
    those. Both are allowed for, and then forgotten. `firmness` divides the correction's variance.
    """
    prior = Prior(FROM_A_START.slopes / firmness, FROM_A_START.intercept / firmness)
    return head + _fit(head, vectors, labels, prior, offset)[0]


def _fit(
    start: Head,
    vectors: Array,
    labels: Array,
    prior: Prior,
    offset: Array | float = 0.0,
    weights: Array | None = None,
) -> tuple[Head, Head]:
    """The most probable additions to `start`: a head of its own, and a multiple of `start`."""
    if not len(labels):
        nothing = Head(0 * start.weights, 0 * start.bias)
        return nothing, nothing
    vectors, earlier = np.asarray(vectors, float), start.logits(vectors)
    centre = np.average(vectors, axis=0, weights=weights)
    spread = max(np.linalg.norm(vectors - centre, axis=1).mean(), 0.1)
    # Each feature is scaled by its prior's deviation, so that all weights get the same penalty.
    own, constant = np.sqrt(prior.slopes) / spread, np.sqrt(prior.intercept)
    contrasts = _contrasts(len(start.bias)) * np.sqrt(RESCALING)
    design = [(vectors - centre) * own, np.full(len(labels), constant), earlier @ contrasts]
    table = _regress(np.column_stack(design), labels, earlier + offset, weights)
    slopes, intercept, factors = np.split(table, [len(centre), len(centre) + 1])
    correction = Head(slopes * own, intercept[0] * constant - centre @ slopes * own)
    return correction, start @ (contrasts @ factors)


def _regress(design: Array, labels: Array, offsets: Array, weights: Array | None) -> Array:
    """By L-BFGS, since Newton's method would take seconds on so many features."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    classes = offsets.shape[1]
    basis = (_contrasts(classes) * BEND ** np.arange(classes - 1)).T / np.sqrt(2)
    counts = np.ones((len(labels), 1)) if weights is None else weights[:, None]
    truth, design = np.eye(classes)[labels], design.astype(np.float32)

    def loss(flat: Array) -> tuple[float, Array]:
        scores = design @ flat.reshape(-1, classes - 1).astype(np.float32)
        log_p = log_softmax(offsets + scores @ basis, axis=1)
        residuals = (counts * (np.exp(log_p) - truth) @ basis.T).astype(np.float32)
        gradient = flat + (residuals.T @ design).T.ravel()
        return flat @ flat / 2 - np.sum(counts * truth * log_p), gradient

    origin = np.zeros(design.shape[1] * (classes - 1))
    found = minimize(loss, origin, jac=True, method="L-BFGS-B", options={"ftol": 1e-7})
    return found.x.reshape(-1, classes - 1) @ basis


def _contrasts(classes: int) -> Array:
    """Orthonormal polynomials over the classes, as columns: the linear one, the quadratic, ..."""
    return np.linalg.qr(np.vander(positions(classes), increasing=True))[0][:, 1:]
