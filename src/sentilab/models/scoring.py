"""What a model needs of a classifier: a `Scorer` to keep, and a `Learner` to make one."""

from typing import Any, ClassVar, NamedTuple, Protocol, TypeAlias

import numpy as np

from sentilab.classifiers.calibration import Belief
from sentilab.kernels import Array
from sentilab.models.texts import Piece
from sentilab.text.tokens import Tokens

# Something to store: what goes into the model's JSON, and arrays by name.
Members: TypeAlias = tuple[dict[str, Any], dict[str, Array]]


class Scores(NamedTuple):
    """What is calibrated, a row for each text; and the share of its n-grams that were known."""

    signals: Array
    familiarity: Array


class Evidence(NamedTuple):
    """At [n - 1, i], what the n-gram that ends at token i adds, or NaN if it is unknown."""

    tokens: Tokens
    weights: Array


class Scorer(Protocol):
    KIND: ClassVar[str]

    @property
    def size(self) -> int:
        """How many n-grams it knows."""

    def scores(self, piece: Piece) -> Scores: ...

    def evidence(self, piece: Piece, slopes: Array) -> Evidence:
        """For the sum of the signals times these slopes."""

    def to_members(self) -> Members: ...


class Learner(Protocol):
    def fit(self, train: Array, test: Array) -> tuple[Scorer | None, Scores]:
        """Fit some rows and score others. The scorer is needed only if there are no others."""

    def belief(self, signals: Array) -> Belief:
        """What to expect of the calibration of these held-out signals."""


def share_known(known: Array, lengths: Array, order: int) -> Array:
    """Familiarity: the different known n-grams, over the places where an n-gram could be."""
    places = sum(np.maximum(lengths - n, 0) for n in range(order))
    return (known / np.maximum(places, 1)).astype(np.float32)


def require(condition: Any) -> None:
    """Compiled code trusts a model's arrays as indices, so a file's are checked in full."""
    if not condition:
        raise ValueError("inconsistent model file")
