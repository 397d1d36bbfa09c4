"""What every source of reviews is read into."""

from dataclasses import dataclass, field
from typing import NamedTuple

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


def label_of(stars: int) -> int:
    """The class of a rating out of five."""
    return NEUTRAL if stars == 3 else int(stars > 3)
