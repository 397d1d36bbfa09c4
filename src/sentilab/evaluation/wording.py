"""How numbers and users' names are written, the same way everywhere."""

import unicodedata

import pandas as pd

from sentilab.evaluation.results import EFFECT, Row

SYNTHETIC = "Synthetic sample: generated reviews, which say nothing about the papers' claims."
MISSING = "–"


def percent(share: float | None, digits: int = 1) -> str:
    return MISSING if share is None or pd.isna(share) else f"{100 * share:.{digits}f}"


def score(row: Row, name: str = "accuracy", digits: int = 1) -> str:
    """A score and its interval, in percent."""
    if pd.isna(row.get(name)):
        return MISSING
    value, low, high = (percent(row[name + end], digits) for end in ("", "_low", "_high"))
    return f"{value} [{low}, {high}]"


def effect(row: Row) -> str:
    """A difference and its interval, in percentage points."""
    if pd.isna(row.get("effect")):
        return MISSING
    points = [100 * row[key] for key in EFFECT]
    digits = 2 if min(map(abs, points)) < 0.1 else 1  # so that a bound near zero shows its side
    value, low, high = (f"{point:+.{digits}f}".replace("-", "−") for point in points)
    return f"{value} [{low}, {high}]"


def p_value(p: float) -> str:
    if pd.isna(p):
        return MISSING
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def count(number: float | None) -> str:
    return MISSING if pd.isna(number) else f"{number:,.0f}"


def settings(chosen: Row) -> str:
    return ", ".join(f"{name} = {_setting(value)}" for name, value in chosen.items())


def _setting(value: object) -> str:
    if isinstance(value, dict):
        return f"({settings(value)})"
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def printable(text: str) -> str:
    """One line, without the characters that a terminal would obey or XML would refuse."""
    return "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in "\ufffe\uffff" else c
        for c in text
    )
