"""The starter glances at a long text first, and reads more only if that leaves it unsure."""

from dataclasses import dataclass

import numpy as np

from sentilab.classifiers.calibration import softmax
from sentilab.classifiers.head import Head
from sentilab.features.encoder import Remembering
from sentilab.kernels import Array

GLANCE = 64  # tokens
SURE = 0.8  # the likeliest class's probability. At 0.6, hotel reviews lose two points


@dataclass(frozen=True)
class Glancing:
    """Not for a trained model, whose error rates were measured on full readings."""

    remembering: Remembering
    head: Head

    def encode(self, texts: list[str]) -> Array:
        vectors = self.remembering.encode(texts, GLANCE)
        unsure = np.flatnonzero(softmax(self.head.logits(vectors)).max(axis=1) < SURE)
        again = unsure[self.remembering.encoder.exceed([texts[row] for row in unsure], GLANCE)]
        vectors[again] = self.remembering.encode([texts[row] for row in again])
        return vectors
