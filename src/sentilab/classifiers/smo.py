"""The SVM's dual problem, solved by sequential minimal optimisation on a working set at a time.

With βᵢ = yᵢαᵢ, the problem is to maximise y·β - β·Kβ / 2, where the βᵢ sum to zero and each lies
between 0 and yᵢC. Its gradient is the residual y - Kβ. It is solved when no β that can rise has a
residual `tol` above that of one that can fall, which is LIBSVM's rule.

Pairs are chosen as in Fan, Chen and Lin (JMLR 2005). Steps look only at the working set's own
kernel matrix, so each is cheap, and the other rows' residuals are brought up to date in one batch.
"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from sentilab.classifiers.gram import Gram
from sentilab.kernels import Array, kernel

WORKING_ROWS = 384
PROGRESS = 0.05  # a working set is left once its gap has shrunk to this share
STEPS_PER_ROW = 10_000  # in all, before giving up on a badly scaled problem
STEPS_PER_ROUND = 100_000
FLAT = 1e-12  # the curvature assumed between equal rows


def solve(K: Gram, signs: Array, C: float, tol: float) -> tuple[Array, float]:
    """β and the intercept."""
    low, high = np.minimum(signs * C, 0), np.maximum(signs * C, 0)
    beta, residual = np.zeros(len(signs)), signs.copy()
    rows = np.empty(0, np.intp)
    steps_left = STEPS_PER_ROW * max(len(signs), 1000)
    while True:
        rising = np.where(beta < high, residual, -np.inf)
        falling = np.where(beta > low, residual, np.inf)
        free = (beta > low) & (beta < high)
        gap = rising.max() - falling.min()
        if gap < tol:
            break
        if steps_left <= 0:
            message = "The SVM did not converge. Scale the features or lower C."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
            break
        rows = _working_set(rising, falling, rows[free[rows]], WORKING_ROWS)
        whole = len(rows) == len(signs)
        part, part_residual = beta[rows], residual[rows]
        target = tol if whole else max(tol / 2, PROGRESS * gap)
        steps = _optimise(K.among(rows), part, part_residual, low[rows], high[rows], target)
        steps_left -= steps + len(rows)  # the round itself costs about that many steps
        change = part - beta[rows]
        beta[rows] = part
        moved, stays_free = change != 0, (part > low[rows]) & (part < high[rows])
        residual -= K.sums(rows[moved], change[moved], stays_free[moved])
    intercept = residual[free].mean() if free.any() else (rising.max() + falling.min()) / 2
    return beta, float(intercept)


def _working_set(rising: Array, falling: Array, previous: Array, size: int) -> Array:
    """The rows keenest to rise and to fall, and some of the last set, which prevents zigzags."""
    if len(rising) <= size:
        return np.arange(len(rising))
    if len(previous) > size // 2:
        previous = previous[::2]
    half = (size - len(previous)) // 2
    return np.unique(np.concatenate([previous, _lowest(-rising, half), _lowest(falling, half)]))


def _lowest(values: Array, count: int) -> Array:
    """Of equals the earlier wins, on any processor."""
    low = np.flatnonzero(values <= np.partition(values, count)[count])
    return low[np.argsort(values[low], kind="stable")[:count]]


@kernel
def _optimise(K: Array, beta: Array, residual: Array, low: Array, high: Array, tol: float) -> int:
    """Improve `beta` a pair at a time until its gap is under `tol`. Returns the steps taken."""
    size = len(beta)
    diagonal, scores = np.empty(size), np.empty(size)
    for t in range(size):
        diagonal[t] = K[t, t]
    for steps in range(STEPS_PER_ROUND):
        for t in range(size):
            scores[t] = residual[t] if beta[t] < high[t] else -np.inf
        i = _argmax(scores)
        top, violators = scores[i], 0
        for t in range(size):
            gap = top - residual[t] if beta[t] > low[t] else 0.0
            curvature = max(diagonal[i] + diagonal[t] - 2 * K[i, t], FLAT)
            scores[t] = gap * abs(gap) / curvature
            violators += gap >= tol
        if not violators:
            return steps
        j = _argmax(scores)
        curvature = max(diagonal[i] + diagonal[j] - 2 * K[i, j], FLAT)
        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        step = min((top - residual[j]) / curvature, room_i, room_j)
        beta[i] = high[i] if step == room_i else beta[i] + step
        beta[j] = low[j] if step == room_j else beta[j] - step
        for t in range(size):
            residual[t] -= step * (K[i, t] - K[j, t])
    return STEPS_PER_ROUND


@kernel
def _argmax(values: Array) -> int:
    best, place = values[0], 0
    for t in range(len(values)):
        if values[t] > best:
            best, place = values[t], t
    return place
