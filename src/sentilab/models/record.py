"""What a model remembers of its training."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np

from sentilab.kernels import Array

LABEL_BITS = np.uint64(4)


@dataclass(frozen=True)
class Record:
    """`reading` is the columns, scale and label meanings. `trained_on` and `updated_with` count
    the reviews of each class. Format 1 kept no dates, no version and no fingerprints."""

    reading: dict[str, Any]
    trained_on: dict[str, int]
    updated_with: dict[str, int]
    trained: str | None = None
    updated: str | None = None
    version: str | None = None
    # Rising. Each is a review's fingerprint, with its class in place of the lowest bits.
    learnt: Array = field(default_factory=lambda: np.empty(0, np.uint64), repr=False)

    def has_seen(self, fingerprints: Array) -> Array:
        """Whether each text was learnt, with any label."""
        return _among(self.learnt >> LABEL_BITS, fingerprints >> LABEL_BITS)

    def has_learnt(self, fingerprints: Array, labels: Array) -> Array:
        """Whether each text was learnt with this label. With another, it is a correction."""
        return _among(self.learnt, marks(fingerprints, labels))


def marks(fingerprints: Array, labels: Array) -> Array:
    return fingerprints >> LABEL_BITS << LABEL_BITS | labels.astype(np.uint64)


def today() -> str:
    return date.today().isoformat()


def _among(rising: Array, values: Array) -> Array:
    if not len(rising):
        return np.zeros(len(values), bool)
    return rising.take(np.searchsorted(rising, values), mode="clip") == values
