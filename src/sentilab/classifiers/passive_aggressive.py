"""The Passive-Aggressive classifier: Figure 1 of Cui, Mittal and Datar."""

import numpy as np

from sentilab.classifiers.base import require_count, require_positive
from sentilab.classifiers.online import OnlineClassifier, Rows
from sentilab.kernels import Array, kernel

ROWS_AT_ONCE, INDICES_IN_A_LINE = 64, 16


class PassiveAggressive(OnlineClassifier):
    """Moves the weights just far enough to give each row a margin of one.

    For a row x with label y = ±1, the loss is l = max(0, 1 - y w·x), the step is τ = l / ‖x‖², and
    w becomes w + τ y x. There is no intercept. A number `C` caps τ, which is the variant PA-I.
    """

    def __init__(
        self,
        passes: int = 10,
        C: float | None = None,
        shuffle: bool = True,
        random_state: int | None = 0,
    ) -> None:
        self.passes = passes
        self.C = C
        self.shuffle = shuffle
        self.random_state = random_state

    def decision_function(self, X: Array) -> Array:
        return self._products(X)

    def _check_options(self) -> None:
        require_count(self, "passes")
        if self.C is not None:
            require_positive(self, "C")

    def _start(self) -> None:
        self.coef_ = np.zeros((1, self.n_features_in_))

    def _learn(self, rows: Rows, signs: Array, order: Array) -> None:
        caps = np.full(len(signs), np.inf if self.C is None else float(self.C))
        take_steps(*rows, signs, order, np.ones(len(signs)), caps, self.coef_[0])


@kernel
def take_steps(
    indptr: Array,
    indices: Array,
    values: Array | None,
    signs: Array,
    order: Array,
    margins: Array,
    caps: Array,
    w: Array,
) -> int:
    """One pass over the rows in `order`, each with its margin and its cap on τ. Changes `w`.

    Rows are brought into the cache many at a time, by reading a sum that is returned only so that
    the compiler keeps it.
    """
    read = 0
    for place, row in enumerate(order):
        if place % ROWS_AT_ONCE == 0:
            for coming in order[place : place + ROWS_AT_ONCE]:
                read += indptr[coming] + (signs[coming] < margins[coming] + caps[coming])
            for coming in order[place : place + ROWS_AT_ONCE]:
                for at in range(indptr[coming], indptr[coming + 1], INDICES_IN_A_LINE):
                    read += indices[np.uint64(at)]
        product = square = 0.0
        for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            x = 1.0 if values is None else values[at]
            product += w[np.uint32(indices[at])] * x
            square += x * x
        loss = margins[row] - signs[row] * product
        if loss > 0 and square > 0:
            step = min(caps[row], loss / square) * signs[row]
            for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                w[np.uint32(indices[at])] += step * (1.0 if values is None else values[at])
    return read
