"""How numbers and users' names are written, the same way everywhere."""

import unicodedata

import pandas as pd

from sentilab.evaluation.results import Row, with_interval

SYNTHETIC = "Synthetic sample: generated reviews, which say nothing about real ones."
MISSING = "–"
MARK = "†"
PRETRAINED = (
    f"{MARK} Pretrained: the encoder may have met public corpora before, so these rows can lean "
    "high. No verdict on a paper uses them."
)
METRIC_NAMES = {
    "accuracy": "accuracy",
    "macro_f1": "macro F1",
    "recall_neg": "negatives found",
    "kappa": "κ",
    "mae": "mean error",
}
PLAIN_METRICS = ("mae", "kappa")  # not shares, so not written in percent


def synthetic(shown: list[str], generated: list[str]) -> str:
    """The warning for something that shows these corpora, if any of them was generated."""
    affected = [corpus for corpus in shown if corpus in generated]
    if not affected or len(affected) == len(shown):
        return SYNTHETIC if affected else ""
    return f"Synthetic: the reviews of {listed(affected)} are generated, and say nothing real."


def axis_label(metric: str) -> str:
    name = METRIC_NAMES[metric]
    label = name if metric == "kappa" else name[0].upper() + name[1:]
    return label if metric in PLAIN_METRICS else f"{label} (%)"


def listed(words: list[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def percent(share: float | None, digits: int = 1) -> str:
    return MISSING if share is None or pd.isna(share) else f"{100 * share:.{digits}f}"


def score(row: Row, name: str = "accuracy", digits: int = 1) -> str:
    """A score and its interval, in percent if it is a share."""
    if pd.isna(row.get(name)):
        return MISSING
    value, low, high = (
        f"{row[key]:z.3f}".replace("-", "−") if name in PLAIN_METRICS else percent(row[key], digits)
        for key in with_interval(name)
    )
    return f"{value} [{low}, {high}]"


def effect(row: Row, name: str = "effect") -> str:
    """A difference and its interval, in percentage points if it is one of shares."""
    if pd.isna(row.get(name)):
        return MISSING
    plain = row.get("metric") in PLAIN_METRICS
    points = [row[key] * (1 if plain else 100) for key in with_interval(name)]
    # A second digit lets a bound near zero show its side.
    digits = 3 if plain else 2 if min(map(abs, points)) < 0.1 else 1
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
