"""A column of labels as two classes, three, or one for each star."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sentilab.errors import SentilabError
from sentilab.files.cells import coded
from sentilab.files.labels import SIDES, advice, read_meanings
from sentilab.files.options import Reading
from sentilab.files.scales import Scale, spelt
from sentilab.files.spellings import level_of, parse_label

NEUTRAL, UNRATED = -1, -2  # the labels of rows without a class
FEWEST_NEUTRAL = 5  # different reviews, for "auto" to make a class of them
MOST_STARS, MOST_LABELS, MOST_REMEMBERED = 11, 100_000, 200


@dataclass(frozen=True)
class Labels:
    classes: list[str]  # from the worst to the best
    sides: list[int]  # of each class: -1, 0 or 1
    labels: NDArray[np.int8]  # for each row, a place in `classes`, NEUTRAL or UNRATED
    stars: NDArray[np.float32]  # each row's rating as written; NaN where there is none
    scale: int | None  # the highest rating
    lowest: int | None
    reading: dict[str, Any]  # to be `remembered` for a later file
    description: str
    notes: list[str]


def read_labels(
    column: pa.Array,
    reading: Reading,
    remembered: Mapping[str, Any] | None = None,
    name: str = "",
    distinct: NDArray[np.bool_] | bool = True,
) -> Labels:
    """The column's `name` may tell stars from codes. `distinct` marks each text's first row."""
    (cells, codes), before = coded(column), remembered or {}
    if len(cells) > MOST_LABELS:
        raise SentilabError(f"There are over {MOST_LABELS:,} different labels. Round them.")
    meanings = read_meanings(
        Counter(dict(zip(cells, np.bincount(codes).tolist(), strict=True))), name, reading, before
    )
    values, scale = [parse_label(cell)[0] for cell in cells], meanings.scale
    sides = [meanings.sides.get(value) for value in values]

    kind = str(reading.classes or before.get("classes") or 2)
    if kind == "auto":  # three stars do not say "neutral", as the word does, or 0 between -1 and 1
        is_code = not (scale or meanings.told)
        says_so = [meanings.sides.get(v) == 0 and (is_code or level_of(v) == 3) for v in values]
        kind = "3" if np.sum(np.array(says_so, bool)[codes] & distinct) >= FEWEST_NEUTRAL else "2"
    ratings = [v if scale and isinstance(v, float) else level_of(v) or math.nan for v in values]
    if kind == "stars" and not scale and (before.get("classes") == kind or {1, 5} & set(ratings)):
        scale = Scale(5)  # words with grades, such as "very satisfied"
    stars = np.where([bool(scale) and side is not None for side in sides], ratings, np.nan)
    lowest = (scale.lowest if scale.bottom is not None or 0 in stars else 1) if scale else None
    lowest = before["lowest"] if scale and before.get("scale") == str(scale) else lowest

    if kind in ("2", "3"):
        classes = {name: side for side, name in SIDES.items() if side or kind == "3"}
        place = {None: UNRATED, 0: NEUTRAL} | {side: at for at, side in enumerate(classes.values())}
        labels = np.array([place[side] for side in sides])
    elif kind == "stars" and scale and lowest is not None and scale.top - lowest < MOST_STARS:
        whole, told = range(lowest, scale.top + 1), meanings.sides if meanings.told else {}
        classes = {str(star): told.get(star, scale.side(star)) or 0 for star in whole}
        # Half a star goes toward the middle, so that 3.5 of 5 stays neutral.
        nearest = np.round(stars + np.sign(np.mean(whole) - stars) / 1000).clip(lowest)
        labels = np.nan_to_num(nearest - lowest, nan=UNRATED)
    else:
        raise SentilabError(
            f"Cannot make the classes {kind!r}. Pass --classes 2 or --classes 3: stars need "
            f"ratings on a scale of at most {MOST_STARS} points."
        )
    known = [(spelt(value), side) for value, side in meanings.sides.items() if side is not None]
    memory = {
        "classes": int(kind) if kind.isdigit() else kind,
        "scale": meanings.scale and str(meanings.scale),
        "lowest": lowest,
        "meanings": dict(known[:MOST_REMEMBERED]),
    }
    return Labels(
        classes=list(classes),
        sides=list(classes.values()),
        labels=labels.astype(np.int8)[codes],
        stars=stars.astype(np.float32)[codes],
        scale=scale.top if scale else None,
        lowest=lowest,
        reading=memory | meanings.told,
        description=str(meanings),
        notes=[] if before else advice(meanings),
    )
