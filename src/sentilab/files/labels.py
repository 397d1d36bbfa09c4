"""Stars, words and codes, read as negative (-1), neutral (0), positive (1) or unrated (None)."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sentilab.errors import SentilabError
from sentilab.files.cells import as_text
from sentilab.files.names import NAMES, plain, stem
from sentilab.files.options import Reading, several
from sentilab.files.scales import Scale, evident_scale, shown, spelt, starts_at_zero, unknown_scale
from sentilab.files.spellings import Value, level_of, parse_label

SIDES = {-1: "negative", 0: "neutral", 1: "positive"}
TOLD = "positive", "negative"  # the options that name labels
CODES = [{0: -1, 1: 1}, {-1: -1, 0: 0, 1: 1}, {1: -1, 2: 1}, {0: -1, 4: 1}]
RANGE = re.compile(r"([+-]?\d+(?:\.\d+)?)?\.\.([+-]?\d+(?:\.\d+)?)?")
STATED = re.compile(r"\b([01]) ?(?:-|–|to|\.\.) ?([3-9]|100?)\b|(?:out of |/ ?)(5|100?)\b")


@dataclass(frozen=True)
class Meanings:
    sides: Mapping[Value, int | None]
    scale: Scale | None = None
    told: dict[str, list[str]] = field(default_factory=dict)  # --positive and --negative

    def __str__(self) -> str:
        if self.scale and not self.told:
            (low, high), top = self.scale.cuts, self.scale.top
            span = f"out of {top}" if self.scale.bottom is None else f"{self.scale.lowest} to {top}"
            return f"stars {span}: {low:g} or fewer negative, {high:g} or more positive"
        if ".." in str(self.told):
            return "; ".join(
                f"{side}: {shown(names)}" for side, names in self.told.items() if names
            )
        found = {SIDES[s]: [v for v in self.sides if self.sides[v] == s] for s in (1, -1, 0)}
        return "; ".join(f"{name}: {shown(v)}" for name, v in found.items() if v) or "no labels"


def read_meanings(
    cells: Mapping[str, int], column: str, reading: Reading, remembered: Mapping[str, Any]
) -> Meanings:
    """From the number of rows with each spelling. The column's name may tell stars from codes."""
    counts: Counter[Any] = Counter()
    tops, anchors = set(), {}
    for cell, rows in cells.items():
        value, top, anchors[cell] = parse_label(cell)
        counts[value] += rows
        tops |= {top} if top else set()
    counts = Counter({value: rows for value, rows in counts.items() if level_of(value) != 0})
    numbers = Counter({value: rows for value, rows in counts.items() if isinstance(value, float)})
    scale = Scale.parse(reading.scale) if reading.scale else None
    is_rating = stem(column) in NAMES["label"][0]
    told = {side: [*map(as_text, several(getattr(reading, side)))] for side in TOLD}
    if any(told.values()):
        if numbers and (reading.classes or remembered.get("classes")) == "stars":
            scale = scale or evident_scale(numbers, is_rating)
            # Each star needs a side, though no row may have it.
            counts.update(map(float, range(scale.bottom or 1, min(scale.top, 100) + 1)))
        return Meanings(_as_told(counts, told), scale, told)

    if scale == Scale(5) and 4 in numbers and starts_at_zero(numbers, is_rating):
        raise SentilabError(
            "The ratings run from 0 to 4. Pass --scale 0..4 if 0 is the worst, or --scale 1..5 if "
            "it means unrated."
        )
    if not scale and len(tops) > 1:
        raise SentilabError(
            f"The ratings are out of {shown(tops)}. "
            "Put them on one scale, or name another column with --label."
        )
    if not scale and tops:
        scale = Scale.parse(tops.pop())
    # A name such as "Rating (1-7)" states the scale too.
    if not scale and numbers and (named := STATED.search(column)):
        scale = Scale.parse(named[3] or f"{named[1]}..{named[2]}")
    meanings = None if scale else _as_remembered(counts, numbers, column, remembered)
    meanings = meanings or _as_evident(counts, numbers, scale, is_rating)
    for cell, level in anchors.items():
        if level and (level - 3) * (meanings.sides[parse_label(cell)[0]] or 0) < 0:
            raise SentilabError(
                f"In the label {cell!r}, the number and the words disagree. Name the numbers of "
                "each side with --positive and --negative."
            )
    return meanings


def _as_told(counts: Counter[Value], told: Mapping[str, list[str]]) -> dict[Value, int | None]:
    """Values named by neither option are neutral, but one left over takes the unnamed side."""
    good, bad = (_named(counts, told[side]) for side in TOLD)
    if good & bad:
        raise SentilabError(f"{shown(good & bad)} cannot be both --positive and --negative.")
    others = counts.keys() - good - bad
    unclear = {value for value in others if level_of(value) != 3}
    for side, values in ("positive", good), ("negative", bad):
        has_range = ".." in "".join(told[side])
        if told[side] and unclear and not values & counts.keys() and not has_range:
            raise SentilabError(
                f"No label is {shown(values)}, which --{side} names. The labels: {shown(counts)}."
            )
        if not told[side] and len(unclear) > 1:
            raise SentilabError(f"Say with --{side} which of {shown(unclear)} are {side}.")
    good, bad = good if told["positive"] else unclear, bad if told["negative"] else unclear
    sides: dict[Value, int | None] = dict.fromkeys(others, 0)
    if 0 in others and all(isinstance(value, float) and value > 0 for value in good | bad):
        sides[0.0] = None  # below both sides, it is no rating rather than a middling one
    return sides | dict.fromkeys(good, 1) | dict.fromkeys(bad, -1)


def _named(counts: Counter[Value], names: list[str]) -> set[Value]:
    """The values that are named, or lie in a range such as 8..10, ..4 or 8.."""
    values: set[Value] = set()
    for name in names:
        if ends := RANGE.fullmatch(name.replace(",", ".").replace(" ", "")):
            low, high = sorted([float(ends[1] or "-inf"), float(ends[2] or "inf")])
            values |= {v for v in counts if isinstance(v, float) and low <= v <= high}
        else:
            values.add(parse_label(name)[0])
    return values


def _as_remembered(
    counts: Counter[Value], numbers: Counter[float], column: str, before: Mapping[str, Any]
) -> Meanings | None:
    """A small batch may not show its scale: a lone 1 may be one star, or the code for good."""
    known = {parse_label(value)[0]: side for value, side in before.get("meanings", {}).items()}
    told = {side: before[side] for side in TOLD if side in before}
    scale = Scale.parse(before["scale"]) if before.get("scale") else None
    is_same = not column or plain(before.get("label") or column) == plain(column)
    is_coded = any(numbers.keys() <= code.keys() for code in CODES)
    if numbers and not is_same and (is_coded or not scale or max(numbers) == 5):
        return None
    if not scale or told:
        sides = {value: _side_of(value) for value in counts if level_of(value)}
        if numbers and ".." in str(told):
            sides |= _as_told(Counter(dict.fromkeys([*known, *numbers], 1)), told)
        sides |= known
        return Meanings(sides, scale, told) if known and counts.keys() <= sides.keys() else None
    if numbers != counts or scale.misfits(numbers) or (set(numbers) == {0, 1} and scale.lowest):
        return None
    if scale.top > 5 == max(numbers, default=0) and numbers[5] > max(numbers.total() / 3, 10):
        raise SentilabError(
            f"The model learnt ratings up to {scale.top}, but these look like stars out of 5. "
            f"Pass --scale 5 if they are, or else --scale {scale}."
        )
    return Meanings({number: scale.side(number) for number in numbers}, scale)


def _as_evident(
    counts: Counter[Value], numbers: Counter[float], scale: Scale | None, is_rating: bool
) -> Meanings:
    words = {value: _side_of(value) for value in counts if isinstance(value, str)}
    unknown = [word for word in words if not level_of(word)]
    if any(word.startswith("not at all") for word in words):  # then "slightly" is faint praise
        unknown += [word for word in words if word.startswith(("slightly", "moderately"))]
    if unknown:
        raise SentilabError(
            f"Cannot tell what these labels mean: {shown(unknown)}. Correct them, or name all "
            f"values of each side with --positive and --negative. The labels: {shown(counts)}."
        )
    sides: dict[Value, int | None] = dict(words.items())
    if not numbers:
        return Meanings(sides)
    # Under a name such as "rating", 1 and 2 are poor ratings and 0 is none.
    for code in [] if scale else CODES[:2] if is_rating or words else CODES:
        lone = len(numbers) == 1 and not words and (is_rating or max(numbers) > 1)
        if numbers.keys() <= code.keys() and not lone:
            return Meanings(sides | {number: code[int(number)] for number in numbers})
    if words and not scale:
        raise unknown_scale(numbers)
    scale = scale or evident_scale(numbers, is_rating)
    if outside := scale.misfits(numbers):
        raise SentilabError(
            f"These ratings do not fit a scale of {scale}: {shown(outside)}. "
            "Correct them, or pass another --scale."
        )
    return Meanings(sides | {number: scale.side(number) for number in numbers}, scale)


def _side_of(words: Value) -> int | None:
    level = level_of(words)
    return (level > 3) - (level < 3) if level else None


def advice(meanings: Meanings) -> list[str]:
    """What the user should know of how the ratings were read."""
    if not (scale := meanings.scale) or meanings.told:
        return []
    rated = sorted(
        v for v, side in meanings.sides.items() if isinstance(v, float) and side is not None
    )
    notes = []
    if scale.bottom is None and scale.lowest and 0 in meanings.sides:
        notes.append(f"A rating of 0 is unrated. If it is the worst, pass --scale 0..{scale.top}.")
    lacking = [SIDES[side] for side in (-1, 1) if side not in meanings.sides.values()]
    if lacking and len(rated) > 3:
        low, high = rated[: len(rated) // 2], rated[len(rated) // 2 :]
        notes.append(
            f"No rating is {lacking[0]}. Ranges set other cuts, such as --negative "
            f"{spelt(low[0])}..{spelt(low[-1])} --positive {spelt(high[0])}..{spelt(high[-1])}."
        )
    return notes
