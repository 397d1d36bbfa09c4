"""Ratings that a review states in its text, which give its label away."""

from typing import Any

import pyarrow.compute as pc

_NUMBER = r"(?:\d{1,2}(?:[.,]\d{1,2})?|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
_OUT_OF = r"\s*(?:stars?\s*)?(?:/|out\s+of|outta)\s*"
_RATING = "|".join(
    [
        rf"\b{_NUMBER}{_OUT_OF}(?:10|ten|5|five)\b(?:\s*stars?\b)?",  # 7/10, two out of five stars
        rf"\b{_NUMBER}(?:\s+and\s+a\s+half)?[\s-]*stars?\b",  # 4 stars, one-star
        rf"\*+\s*(?:1/2)?{_OUT_OF}\*+",  # ** out of ****
        rf"\b(?:give|gave|giving|rate|rated)\s+(?:it|this)(?:\s+\w+)?\s+an?\s+{_NUMBER}\b",
    ]
)


def without_ratings(texts: Any) -> Any:
    """From an Arrow array of texts to another."""
    return pc.replace_substring_regex(texts, f"(?i){_RATING}", " ")
