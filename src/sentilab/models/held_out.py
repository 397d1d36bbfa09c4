"""What a model knows of its own errors."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from sentilab.evaluation import metrics
from sentilab.kernels import Array

MOST_KEPT = 20_000


@dataclass(frozen=True)
class HeldOut:
    """The confusion matrix of reviews that a model had not learnt: a row for each true class."""

    matrix: Array

    @property
    def reviews(self) -> int:
        return int(self.matrix.sum())

    @property
    def accuracy(self) -> float:
        return float(metrics.accuracy(self.matrix))

    @property
    def balanced_accuracy(self) -> float:
        return float(metrics.balanced_accuracy(self.matrix))


@dataclass(frozen=True)
class HeldOutSample:
    """The true class, the probabilities and the familiarity of held-out reviews, without texts.

    It shows how each class is scored, but not how common each is. A file of format 1 kept
    `verdicts_only`, so there each probability is 0 or 1, and the familiarity is NaN.
    """

    labels: Array
    probabilities: Array
    familiarity: Array
    verdicts_only: bool = False

    @classmethod
    def of(cls, labels: Array, probabilities: Array, familiarity: Array) -> Self:
        """A draw, in which the rare classes stay whole. Its order tells nothing of the file's."""
        shuffled = np.random.default_rng(0).permutation(len(labels))
        classes = probabilities.shape[1]
        most = MOST_KEPT if len(labels) <= MOST_KEPT else MOST_KEPT // classes
        kept = np.concatenate([shuffled[labels[shuffled] == k][:most] for k in range(classes)])
        return cls(
            labels[kept].astype(np.int8),
            probabilities[kept].astype(np.float32),
            familiarity[kept].astype(np.float32),
        )
