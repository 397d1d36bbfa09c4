"""Scales of ratings: which one a column is on, and where it is cut."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sentilab.errors import SentilabError
from sentilab.files.spellings import parse_label, shown

ENOUGH = 50  # among so many ratings, the top of the scale would have been given
STATED = re.compile(r"\b([01]) ?(?:-|–|to|\.\.) ?([3-9]|100?)\b|(?:out of |/ ?)(5|100?)\b")


class Scale(NamedTuple):
    top: int
    bottom: int | None = None  # unless given it is 1; and 0 is the worst of 10 or more, or unrated

    @classmethod
    def parse(cls, given: int | str) -> "Scale":
        found = re.fullmatch(r"(?:([+-]?\d+) ?(?:\.\.|-) ?)?\+?(\d+)", str(given).strip())
        if not found or int(found[2]) <= int(found[1] or 1):
            raise SentilabError(f"--scale takes the top rating or a range, as 0..4: not {given}.")
        return cls(int(found[2]), int(found[1]) if found[1] else None)

    def __str__(self) -> str:
        return str(self.top) if self.bottom is None else f"{self.bottom}..{self.top}"

    @property
    def lowest(self) -> int:
        return self.bottom if self.bottom is not None else 1 if self.top < 10 else 0

    def cuts(self) -> tuple[float, float]:
        """The highest negative and the lowest positive rating."""
        middle, span = (self.lowest + self.top) / 2, self.top - self.lowest
        if self.top >= 10 and self.lowest in (0, 1):
            return self.top * 4 / 10, self.top * 7 / 10
        if span <= 2:
            return middle - span / 10, middle + span / 10
        return math.ceil(middle) - 1, math.floor(middle) + 1

    def side(self, rating: float) -> int | None:
        low, high = self.cuts()
        return None if rating == 0 < self.lowest else (rating >= high) - (rating <= low)

    def misfits(self, ratings: Iterable[float]) -> list[float]:
        floor = 0 if self.lowest == 1 else self.lowest  # half a star, or none
        return [rating for rating in ratings if not floor <= rating <= self.top]


def stated_scale(cells: Iterable[str], column: str) -> Scale | None:
    """As in the cell "4/5", or the name "Rating (1-7)"."""
    if len(tops := {top for _, top, _ in map(parse_label, cells) if top}) > 1:
        raise SentilabError(f"The ratings are out of {shown(tops)}. Put them on one scale.")
    named = STATED.search(column)
    given = tops.pop() if tops else named and (named[3] or named.expand(r"\1..\2"))
    return Scale.parse(given) if given else None


def evident_scale(numbers: Counter[float], is_rating: bool) -> Scale:
    """Stars out of 5 or 10, unless the ratings could as well be on another scale."""
    low, top, rows = min(numbers), max(numbers), numbers.total()
    above_five = Counter({number: count for number, count in numbers.items() if number > 5})
    if 0 < above_five.total() < 0.05 * rows and top <= 10:
        few = f"Nearly all ratings are 5 or less, but a few are {shown(above_five)}."
        raise SentilabError(f"{few} Correct those, or pass --scale 10 if they are out of 10.")
    fractions = top <= 1 and not all(number.is_integer() for number in numbers)
    short = 5 < top <= 7 or (rows >= ENOUGH and top in (3, 4, 8, 9) and top - 1 in numbers)
    coded = starts_at_zero(numbers, is_rating) or (top <= 3 and not is_rating)
    if low < 0 or top > 10 or fractions or short or coded:
        raise unknown_scale(numbers)
    return Scale(10 if above_five else 5)


def starts_at_zero(numbers: Counter[float], is_rating: bool) -> bool:
    return 0 in numbers and max(numbers) < 5 and (not is_rating or len(numbers) > 2)


def unknown_scale(numbers: Iterable[float]) -> SentilabError:
    low, top = math.floor(min(numbers)), math.ceil(max(numbers))
    top = max(top, -low) if top <= 10 else 20 if top <= 20 else max(top, 100)
    scale = Scale(top, -top if low < 0 else 0 if top > 10 else min(low, 1))
    return SentilabError(
        f"Cannot tell which of the labels {shown(numbers)} are positive and which negative. If "
        f"{scale.lowest} is the worst and {top} the best, pass --scale {scale}. Otherwise give "
        "the true scale, or name values or ranges with --positive and --negative."
    )
