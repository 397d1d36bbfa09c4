"""Stars, words and codes, read as positive, negative, neutral or unrated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentilab.errors import SentilabError
from sentilab.files.cells import as_text, listing
from sentilab.files.names import NAMES, stem
from sentilab.files.spellings import NEUTRAL as NEUTRAL
from sentilab.files.spellings import UNRATED as UNRATED
from sentilab.files.spellings import WORDS, Value, parse_label

LIMITS = {5: (2, 4), 10: (4, 7)}  # the highest negative and the lowest positive rating
CODES = [{0: 0, 1: 1}, {-1: 0, 1: 1, 0: NEUTRAL}, {1: 0, 2: 1}, {0: 0, 4: 1}]

Meanings = dict[Value, int]


@dataclass(frozen=True)
class Labels:
    labels: NDArray[np.int8]  # 1, 0, NEUTRAL or UNRATED
    stars: NDArray[np.float32]  # NaN where there are none
    scale: int | None
    meanings: dict[str, int]  # the class of each value that has one
    description: str


def read_labels(
    cells: Iterable[Any],
    *,
    positive: Sequence[Any] = (),
    negative: Sequence[Any] = (),
    scale: int | None = None,
    column: str = "",
) -> Labels:
    """Read a column of labels. Its name tells whether values such as 1 and 2 are stars."""
    texts = list(map(str, cells))
    rows = Counter(texts)
    parsed = {text: parse_label(text) for text in rows}
    counts: Counter[Value] = Counter()
    for text, (value, _) in parsed.items():
        counts[value] += rows[text]

    if len(positive) or len(negative):
        scale, meanings = None, _as_told(counts, positive, negative)
    else:
        stated = {scale} if scale else {top for _, top in parsed.values() if top}
        scale, meanings = _as_evident(counts, stated, stem(column) in NAMES["label"][0])

    places = {text: place for place, text in enumerate(rows)}
    row_places = np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))
    values = [value for value, _ in parsed.values()]
    labels = np.array([meanings.get(value, UNRATED) for value in values], np.int8)
    stars = np.array([v if scale and v in meanings else np.nan for v in values], np.float32)
    rated = {_spelt(value): label for value, label in meanings.items() if value in counts}
    description = _describe(meanings, scale)
    return Labels(
        labels[row_places], stars[row_places], scale, dict(sorted(rated.items())), description
    )


def _as_told(counts: Counter[Value], positive: Sequence[Any], negative: Sequence[Any]) -> Meanings:
    """Values named by neither option are neutral, but one left over takes the unnamed side."""
    good, bad = (
        {parse_label(as_text(name))[0] for name in ([side] if isinstance(side, str) else side)}
        for side in (positive, negative)
    )
    if good & bad:
        raise SentilabError(f"{_shown(good & bad)} cannot be both --positive and --negative.")
    others = {v for v in counts.keys() - good - bad if WORDS.get(v) != UNRATED}
    unclear = {value for value in others if WORDS.get(value) != NEUTRAL}
    for option, side in ("--positive", good), ("--negative", bad):
        if side and unclear and not side & counts.keys():
            raise SentilabError(
                f"No label is {_shown(side)}, which {option} names. The labels: {_shown(counts)}."
            )
    if not (good and bad):
        if len(unclear) > 1:
            raise _ambiguous(counts)
        good, bad = good or unclear, bad or unclear
    return dict.fromkeys(others, NEUTRAL) | dict.fromkeys(good, 1) | dict.fromkeys(bad, 0)


def _as_evident(
    counts: Counter[Value], stated: set[int], is_rating: bool
) -> tuple[int | None, Meanings]:
    if unknown := [value for value in counts if isinstance(value, str) and value not in WORDS]:
        raise SentilabError(
            f"Cannot tell what these labels mean: {_shown(unknown)}. "
            "Correct them, or name the values with --positive and --negative."
        )
    numbers = {value: rows for value, rows in counts.items() if isinstance(value, float)}
    words: Meanings = {v: WORDS[v] for v in counts if v not in numbers and WORDS[v] != UNRATED}
    if not numbers:
        return None, words
    # Under a name such as "rating", 1 and 2 are poor ratings and 0 is none.
    for code in [] if stated else CODES[:2] if is_rating or words else CODES:
        lone = len(numbers) == 1 and not words and (is_rating or max(numbers) > 1)
        if numbers.keys() <= code.keys() and not lone:
            return None, words | {number: code[int(number)] for number in numbers}
    if words:
        raise _ambiguous(counts)
    scale = _checked_scale(numbers, stated or {_evident_scale(numbers, is_rating)})
    low, high = LIMITS[scale]
    return scale, {n: 0 if n <= low else 1 if n >= high else NEUTRAL for n in numbers if n}


def _evident_scale(numbers: dict[float, int], is_rating: bool) -> int:
    top = max(numbers)
    from_zero = top < 5 and 0 in numbers and (not is_rating or numbers.keys() >= {1, 2, 3, 4})
    fractions = top <= 1 and not all(number.is_integer() for number in numbers)
    if min(numbers) < 0 or top > 10 or from_zero or fractions or (top <= 3 and not is_rating):
        raise _ambiguous(numbers)
    above_five = {number: rows for number, rows in numbers.items() if number > 5}
    if above_five and sum(above_five.values()) < 0.05 * sum(numbers.values()):
        raise SentilabError(
            f"Nearly all ratings are 5 or less, but a few are {_shown(above_five)}. "
            "Correct those, or pass --scale 10."
        )
    return 10 if above_five else 5


def _checked_scale(numbers: dict[float, int], scales: set[int]) -> int:
    if len(scales) > 1 or not scales <= LIMITS.keys():
        raise SentilabError(
            f"The ratings are out of {_shown(scales)}, and need one scale of 5 or 10. "
            "Name the values with --positive and --negative."
        )
    (scale,) = scales
    if outside := [number for number in numbers if not 0 <= number <= scale]:
        raise SentilabError(
            f"These ratings do not fit a scale of {scale}: {_shown(outside)}. "
            "Correct them, or pass another --scale."
        )
    return scale


def _ambiguous(values: Iterable[Value]) -> SentilabError:
    return SentilabError(
        f"Cannot tell which of the labels {_shown(values)} are positive and which negative. "
        "Name them with --positive and --negative, or pass --scale if they are stars."
    )


def _shown(values: Iterable[Value]) -> str:
    ordered = sorted(values, key=lambda value: (isinstance(value, str), value))
    return listing(list(map(_spelt, ordered)), most=12)


def _spelt(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def _describe(meanings: Meanings, scale: int | None) -> str:
    if scale:
        low, high = LIMITS[scale]
        return f"stars out of {scale}: {low} or fewer negative, {high} or more positive"
    sides = {"positive": 1, "negative": 0, "neutral": NEUTRAL}
    found = {name: [v for v in meanings if meanings[v] == side] for name, side in sides.items()}
    return "; ".join(f"{name}: {_shown(v)}" for name, v in found.items() if v) or "no labels"
