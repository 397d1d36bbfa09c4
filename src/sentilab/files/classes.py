"""A column of labels as two classes, three, or one for each star."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sentilab.errors import SentilabError
from sentilab.files.cells import coded
from sentilab.files.labels import SIDES, read_meanings
from sentilab.files.options import Reading
from sentilab.files.scales import Scale
from sentilab.files.spellings import level_of, parse_label, spelt

NEUTRAL, UNRATED = -1, -2  # the labels of rows without a class
FEWEST_NEUTRAL = 5  # different reviews, for "auto" to make a class of them
MOST_STARS, MOST_REMEMBERED = 11, 200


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
    column: pa.Array, reading: Reading, remembered: Any = None, name: str = "", distinct: Any = True
) -> Labels:
    """The column's `name` may tell stars from codes. `distinct` marks each text's first row."""
    (cells, codes), before = coded(column), remembered or {}
    meant = read_meanings(dict(zip(cells, np.bincount(codes), strict=True)), name, reading, before)
    values, scale = [parse_label(cell)[0] for cell in cells], meant.scale
    sides = [meant.sides.get(value) for value in values]
    kind = str(reading.classes or before.get("classes") or 2)
    if kind == "auto":  # three stars do not say "neutral", as the word does, or 0 between -1 and 1
        is_code = not (scale or meant.told)
        says_so = [meant.sides.get(v) == 0 and (is_code or level_of(v) == 3) for v in values]
        kind = "3" if np.sum(np.array(says_so, bool)[codes] & distinct) >= FEWEST_NEUTRAL else "2"
    ratings = [v if scale and isinstance(v, float) else level_of(v) or np.nan for v in values]
    if kind == "stars" and not scale and (before.get("classes") == kind or {1, 5} & set(ratings)):
        scale = Scale(5)  # words with grades, such as "very satisfied"
    stars = np.where([bool(scale) and side is not None for side in sides], ratings, np.nan)
    top, lowest = scale or (None, None)
    if scale and lowest is None:
        lowest = before["lowest"] if before.get("scale") == str(top) else int(0 not in stars)

    if kind in ("2", "3"):
        classes = {SIDES[side]: side for side in (-1, 0, 1) if side or kind == "3"}
        place = {None: UNRATED, 0: NEUTRAL} | {side: at for at, side in enumerate(classes.values())}
        labels = np.array([place[side] for side in sides])
    elif kind == "stars" and scale and lowest is not None and scale.top - lowest < MOST_STARS:
        whole = range(lowest, scale.top + 1)
        classes = {str(star): meant.sides.get(star, scale.side(star)) or 0 for star in whole}
        # Half a star goes toward the middle, so that 3.5 of 5 stays neutral.
        nearest = np.round(stars + np.sign(np.mean(whole) - stars) / 1000).clip(lowest)
        labels = np.nan_to_num(nearest - lowest, nan=UNRATED)
    else:
        need = f"stars need ratings on a scale of at most {MOST_STARS} points"
        raise SentilabError(f"Cannot make the classes {kind!r}. Pass --classes 2 or 3: {need}.")
    known = [(spelt(value), side) for value, side in meant.sides.items() if side is not None]
    memory: Any = {"classes": int(kind) if kind.isdigit() else kind, "lowest": lowest, **meant.told}
    memory |= {"scale": meant.scale and str(meant.scale), "meanings": dict(known[:MOST_REMEMBERED])}
    rows = labels.astype(np.int8)[codes], stars.astype(np.float32)[codes]
    notes = [] if before else meant.advice()
    return Labels([*classes], [*classes.values()], *rows, top, lowest, memory, str(meant), notes)
