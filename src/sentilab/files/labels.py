"""Stars, words and codes, read as negative (-1), neutral (0), positive (1) or unrated (None)."""

import re
from collections import Counter
from typing import Any, NamedTuple

from sentilab.errors import SentilabError
from sentilab.files.names import NAMES, plain, stem
from sentilab.files.options import Reading
from sentilab.files.scales import Scale, evident_scale, starts_at_zero, stated_scale, unknown_scale
from sentilab.files.spellings import Value, level_of, parse_label, shown, side_of

SIDES = {1: "positive", -1: "negative", 0: "neutral"}
CODES = [{0: -1, 1: 1}, {-1: -1, 0: 0, 1: 1}, {1: -1, 2: 1}, {0: -1, 4: 1}]
RANGE = re.compile(r"([+-]?\d+(?:\.\d+)?)?\.\.([+-]?\d+(?:\.\d+)?)?")


class Meanings(NamedTuple):
    sides: dict[Any, int | None]
    scale: Scale | None
    told: dict[str, list[str]]  # --positive and --negative

    def __str__(self) -> str:
        if self.scale and not self.told:
            (low, high), (top, bottom) = self.scale.cuts(), self.scale
            span = f"out of {top}" if bottom is None else f"{bottom} to {top}"
            return f"stars {span}: {low:g} or fewer negative, {high:g} or more positive"
        found = {name: [v for v in self.sides if self.sides[v] == s] for s, name in SIDES.items()}
        found = self.told if ".." in str(self.told) else found
        return "; ".join(f"{name}: {shown(v)}" for name, v in found.items() if v) or "no labels"

    def advice(self) -> list[str]:
        """What the user should know of how the ratings were read."""
        sides, scale, notes = self.sides, None if self.told else self.scale, []
        rated = sorted(v for v in sides if isinstance(v, float) and sides[v] is not None)
        if scale and scale.bottom is None and None in sides.values():
            notes.append(f"A rating of 0 is unrated. If it is the worst, pass --scale 0..{scale}.")
        if scale and not {-1, 1} <= set(sides.values()) and (half := len(rated) // 2) > 1:
            low, high = (f"{part[0]:g}..{part[-1]:g}" for part in (rated[:half], rated[half:]))
            cuts = f"Ranges set other cuts, such as --negative {low} --positive {high}."
            notes.append(
                f"No rating is {'positive' if -1 in sides.values() else 'negative'}. {cuts}"
            )
        return notes


def read_meanings(cells: dict[str, int], column: str, how: Reading, before: Any) -> Meanings:
    """From the number of rows with each spelling. The column's name may tell stars from codes."""
    counts: Counter[Any] = Counter()
    for cell, rows in cells.items():
        if level_of(value := parse_label(cell)[0]) != 0:
            counts[value] += rows
    numbers = Counter({value: rows for value, rows in counts.items() if isinstance(value, float)})
    scale = Scale.parse(how.scale) if how.scale else None
    is_rating = stem(column) in NAMES["label"][0]
    if how.told:
        if numbers and (how.classes or before.get("classes")) == "stars":
            scale = scale or evident_scale(numbers, is_rating)
            counts.update(
                map(float, range(scale.bottom or 1, min(scale.top, 100) + 1))
            )  # each star needs a side
        return Meanings(_as_told(set(counts), how.told), scale, how.told)
    scale = scale or (stated_scale(cells, column) if numbers else None)
    remembered = None if scale else _as_remembered(counts, numbers, column, before)
    meant = remembered or _as_evident(counts, numbers, scale, is_rating)
    for cell, (value, _, side) in zip(cells, map(parse_label, cells), strict=True):
        if side and meant.sides[value] == -side:
            remedy = "Name the numbers of each side with --positive and --negative."
            raise SentilabError(f"In the label {cell!r}, the number and words disagree. {remedy}")
    return meant


def _as_told(values: set[Value], told: dict[str, list[str]]) -> dict[Value, int | None]:
    """Values named by neither option are neutral, but one left over takes the unnamed side."""
    good, bad = ({v for name in names for v in _named(name, values)} for names in told.values())
    if good & bad:
        raise SentilabError(f"{shown(good & bad)} cannot be both --positive and --negative.")
    unclear = {value for value in values - good - bad if level_of(value) != 3}
    for side, named in ("positive", good), ("negative", bad):
        if unclear and named and not named & values:
            raise SentilabError(f"No label is {shown(named)}. The labels are {shown(values)}.")
        if not told[side] and len(unclear) > 1:
            raise SentilabError(f"Say with --{side} which of {shown(unclear)} are {side}.")
        named.update(() if told[side] else unclear)
    sides: dict[Value, int | None] = {v: (v in good) - (v in bad) for v in values | good | bad}
    if 0 in values and all(isinstance(value, float) and value > 0 for value in good | bad):
        sides[0.0] = None  # below both sides, it is no rating rather than a middling one
    return sides


def _named(name: str, values: set[Value]) -> list[Value]:
    """The value of that name, or those in a range such as 8..10, ..4 or 8.."""
    if not (ends := RANGE.fullmatch(name.replace(",", ".").replace(" ", ""))):
        return [parse_label(name)[0]]
    low, high = sorted([float(ends[1] or "-inf"), float(ends[2] or "inf")])
    return [value for value in values if isinstance(value, float) and low <= value <= high]


def _as_remembered(counts: Any, numbers: Any, column: str, before: Any) -> Meanings | None:
    """A small batch may not show its scale: a lone 1 may be one star, or the code for good."""
    told = {side: before[side] for side in ("positive", "negative") if side in before}
    scale, top = before.get("scale") and Scale.parse(before["scale"]), max(numbers, default=0)
    is_other = column and plain(before.get("label") or column) != plain(column)
    if numbers and is_other and (not scale or top == 5 or any({*numbers} <= {*c} for c in CODES)):
        return None
    if told or not scale:
        known = {parse_label(value)[0]: side for value, side in before.get("meanings", {}).items()}
        ranged = _as_told({*known, *numbers}, told) if numbers and ".." in str(told) else {}
        sides = {value: side_of(value) for value in counts if level_of(value)} | ranged | known
        return Meanings(sides, scale, told) if known and counts.keys() <= sides.keys() else None
    if numbers != counts or scale.misfits(numbers) or (set(numbers) == {0, 1} and scale.lowest):
        return None
    if scale.top > 5 == top and numbers[5] > max(numbers.total() / 3, 10):
        doubt = f"The model learnt ratings up to {scale.top}, but these look like stars out of 5."
        raise SentilabError(f"{doubt} Pass --scale 5 if they are, or else --scale {scale}.")
    return Meanings({number: scale.side(number) for number in numbers}, scale, {})


def _as_evident(counts: Any, numbers: Any, scale: Scale | None, is_rating: bool) -> Meanings:
    words = {value: side_of(value) for value in counts if isinstance(value, str)}
    unknown = [word for word, side in words.items() if side is None]
    if any(word.startswith("not at all") for word in words):  # then "slightly" is faint praise
        unknown += [word for word in words if word.startswith(("slightly", "moderately"))]
    if unknown:
        raise SentilabError(
            f"Cannot tell what these labels mean: {shown(unknown)}. Correct them, or name all "
            f"values of each side with --positive and --negative. The labels: {shown(counts)}."
        )
    # Under a name such as "rating", 1 and 2 are poor ratings and 0 is none.
    is_lone = len(counts) == len(numbers) == 1 and (is_rating or max(numbers) > 1)
    for code in CODES[:2] if is_rating or words else CODES:
        if not numbers or (numbers.keys() <= code.keys() and not scale and not is_lone):
            return Meanings(words | {number: code[number] for number in numbers}, None, {})
    if words and not scale:
        raise unknown_scale(numbers)
    scale = scale or evident_scale(numbers, is_rating)
    if outside := scale.misfits(numbers):
        misfit = f"These ratings do not fit a scale of {scale}: {shown(outside)}."
        raise SentilabError(f"{misfit} Correct them, or pass another --scale.")
    if scale == Scale(5) and 4 in numbers and starts_at_zero(numbers, is_rating):
        remedy = "Pass --scale 0..4 if 0 is the worst, or --scale 1..5 if it means unrated."
        raise SentilabError(f"The ratings run from 0 to 4. {remedy}")
    return Meanings(words | {number: scale.side(number) for number in numbers}, scale, {})
