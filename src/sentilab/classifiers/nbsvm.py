"""NBSVM (Wang and Manning, ACL 2012): a linear SVM on n-grams scaled by their log-count ratio."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array, kernel

INTERCEPT_SQUARED = 0.1  # the intercept is a constant feature, regularised like the others
MOST_PASSES = 200


@dataclass(frozen=True)
class NbsvmOptions:
    order: int = 3
    min_df: int | None = None
    alpha: float = 2.0
    C: float = 1.0
    beta: float = 0.5
    tol: float = 0.01
    random_state: int | None = 0


def log_count_ratio(p: Array, q: Array, alpha: float) -> Array:
    """r = ln (p / ‖p‖₁) - ln (q / ‖q‖₁), for the counts p and q of positive and negative reviews.

    The 2α counts of smoothing are shared out in proportion to ‖p‖₁ and ‖q‖₁. Equal shares would
    make every rare n-gram look like a sign of the smaller class.
    """
    mass_p, mass_q = float(p.sum()) + 1, float(q.sum()) + 1
    prior = 2 * alpha / (mass_p + mass_q)
    rate_p, rate_q = p.astype(np.float32), q.astype(np.float32)
    for rate, mass in (rate_p, mass_p), (rate_q, mass_q):
        rate /= mass
        rate += prior
    rate_p /= rate_q
    return np.log(rate_p, out=rate_p)


class Weights(NamedTuple):
    """A review's score is bias + Σ w / ‖r‖, over its n-grams. `squares` has each row's ‖r‖²."""

    w: Array
    r: Array
    bias: float
    squares: Array


def fit_nbsvm(
    rows: BinaryRows, positive: Array, train: Array, min_df: int | Array, options: NbsvmOptions
) -> Weights:
    """N-grams that are rare in the training rows get no weight, as if mined from them alone."""
    p, q = rows.column_counts(train[positive[train]]), rows.column_counts(train[~positive[train]])
    frequent = p + q >= min_df
    p *= frequent
    q *= frequent
    r = log_count_ratio(p, q, options.alpha)
    r *= frequent
    r_squared = r**2
    squares = rows.dot(r_squared)
    shrink = 1 / np.sqrt(np.where(squares > 0, squares, 1))
    v, bias = _solve(rows, positive, train, r_squared, shrink, options)

    # The paper's interpolation with naive Bayes: w' = β w + (1 - β) mean |w|, where w = v / r.
    mean = np.abs(v / (r + (r == 0))).sum() / max(frequent.sum(), 1)
    w = options.beta * v + (1 - options.beta) * float(mean) * r
    return Weights(w, r, options.beta * bias, squares)


def _solve(
    rows: BinaryRows,
    positive: Array,
    train: Array,
    r_squared: Array,
    shrink: Array,
    options: NbsvmOptions,
) -> tuple[Array, float]:
    """The squared-hinge SVM, by dual coordinate descent (Hsieh et al., ICML 2008)."""
    table = np.zeros((len(r_squared), 2), np.float32)
    table[:, 1] = r_squared
    signs, duals, bias = np.where(positive, 1.0, -1.0), np.zeros(len(shrink)), np.zeros(1)
    rng, ridge = np.random.default_rng(options.random_state), 0.5 / options.C
    for _ in range(MOST_PASSES):
        order = rng.permutation(train)
        violation = _descend(
            rows.indptr, rows.indices, order, signs, shrink, ridge, table.ravel(), duals, bias
        )
        if violation < options.tol * len(train):
            break
    return table[:, 0], float(bias[0])


@kernel
def _descend(
    indptr: Array,
    indices: Array,
    order: Array,
    signs: Array,
    shrink: Array,
    ridge: float,
    cells: Array,
    duals: Array,
    bias: Array,
) -> float:
    """One pass over the rows. Returns the sum of their violations of optimality.

    Row i is shrink[i] · r on its n-grams, and is never built. The cells hold v = w · r beside r²,
    so a margin is a plain sum of v, and one cache line serves the sum and the update.
    """
    violation = 0.0
    for row in order:
        ngrams = indices[indptr[row] : indptr[row + 1]]
        total = np.float32(0)
        for ngram in ngrams:
            total += cells[2 * np.uint32(ngram)]
        gradient = signs[row] * (total * shrink[row] + bias[0]) - 1 + ridge * duals[row]
        change = max(-gradient / (1 + INTERCEPT_SQUARED + ridge), -duals[row])
        if change:
            violation += abs(gradient)
            duals[row] += change
            bias[0] += change * signs[row] * INTERCEPT_SQUARED
            step = np.float32(change * signs[row] * shrink[row])
            for ngram in ngrams:
                cells[2 * np.uint32(ngram)] += step * cells[2 * np.uint32(ngram) + 1]
    return violation
