"""How commands speak."""

import sys

from sentilab.models.calibration import Confusion


def note(message: str) -> None:
    print(message, file=sys.stderr)


def score_table(confusion: Confusion, name: str) -> str:
    """Each class's scores, beside those of always naming the larger class."""
    lines = [f"{'':14}{'accuracy':>8}  {'class':10}{'precision':>9}{'recall':>8}{'F1':>7}"]
    for title, each in ((name, confusion), ("majority", confusion.of_majority())):
        lead = f"{title:14}{each.accuracy:8.3f}"
        for kind in ("positive", "negative"):
            precision, recall, f1 = each.of_class(kind == "positive")
            lines.append(f"{lead:22}  {kind:10}{precision:9.3f}{recall:8.3f}{f1:7.3f}")
            lead = ""
    return "\n".join(lines)


def tally(counts: dict[str, int]) -> str:
    parts = ", ".join(f"{count:,} {reason}" for reason, count in counts.items())
    return f"{sum(counts.values()):,} rows: {parts}."
