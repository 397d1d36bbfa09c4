"""The exponential of the RBF kernel, which is half of an SVM's work.

NumPy's uses vector instructions only with AVX-512. A polynomial can use them on any processor.
"""

import math

from sentilab.kernels import Array, kernel

LOWEST = -40.0  # e to this power is lost in rounding beside 1
HALVINGS = 7
TAYLOR = tuple(1 / math.factorial(power) for power in reversed(range(13)))


def exp(block: Array) -> Array:
    """eˣ = (e^(x / 128))¹²⁸ in place, to 13 digits, for x up to about 0."""
    _exponentiate(block.reshape(-1))
    return block


@kernel(fastmath={"contract"})
def _exponentiate(cells: Array) -> None:
    for i in range(len(cells)):
        x, value = max(cells[i], LOWEST) / 2**HALVINGS, 0.0
        for power in range(len(TAYLOR)):
            value = value * x + TAYLOR[power]
        for _ in range(HALVINGS):
            value *= value
        cells[i] = value if cells[i] > LOWEST else 0.0
