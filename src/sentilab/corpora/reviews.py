"""What every source of reviews is read into."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NEUTRAL = -1


class Review(NamedTuple):
    text: str
    label: int  # 1, 0 or NEUTRAL
    stars: float | None = None
    group: str | None = None  # the product or film
    official_test: bool = False


@dataclass
class Source:
    """Reviews in an order that does not depend on how they were packed, and what was left out."""

    reviews: list[Review]
    scale: int | None = None
    dropped: dict[str, int] = field(default_factory=dict)


def codes(values: Sequence[Hashable]) -> NDArray[np.int64]:
    """Number equal values alike; each None gets a number of its own."""
    numbers: dict[Hashable, int] = {}
    keys = ((None, row) if value is None else value for row, value in enumerate(values))
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def label_of(stars: int) -> int:
    """The class of a rating out of five."""
    return NEUTRAL if stars == 3 else int(stars > 3)
