"""Whether a title is the review's own headline, and what of it is evidence."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.files.spellings import STAR

STATED_RATING = (
    r"(?i)(\b(rated )?(\d+([.,]\d)?|zero|one|two|three|four|five)"
    rf"(( ?/ ?| out of | von | sur | de | su )(5|10|five)\b([ -]?({STAR}))?|[ -]?({STAR})(\s|$|\b))"
    r"|[★☆⭐][★☆⭐️]*)[\s.,:!–-]*"
)
OPINION = re.compile(
    r"(?i)\b(not?|i|it|my|very|so|but|too|good|great|best|nice|love[ds]?|excellent|perfect|works?"
    r"|amazing|awesome|worth|ok|fine|bad|poor|worst|awful|terrible|waste|broke|disappoint\w+)\b|!"
)
PROPER_NAME = re.compile(r"\d|^(?!.*\b[a-zà-ÿа-я]\w{3})[A-ZÀ-ÞА-Я].* ")  # or with a model number


def without_ratings(titles: pa.Array) -> pa.Array:
    """A model would learn the label from "Five Stars", and nothing from the review."""
    return pc.replace_substring_regex(titles, STATED_RATING, "")


def are_headlines(titles: pa.Array, products: list[str] | None) -> bool:
    """Names go with their product, recur, or are capitalised, and seldom hold an opinion."""
    cells = without_ratings(titles).to_pylist()
    pairs = [pair for pair in zip(cells, products or (), strict=False) if all(pair)]
    if len(set(pairs)) == len({product for _, product in pairs}) < len(pairs) * 0.8:
        return False
    cells = [cell for cell in cells if cell.strip()]
    if len(cells) < 3 or np.mean([bool(OPINION.search(cell)) for cell in cells]) > 0.6:
        return True
    like_names = np.mean([bool(PROPER_NAME.search(cell[:200])) for cell in cells]) > 0.7
    return not like_names and len(set(cells)) > len(cells) / 2
