"""The values in a table, and how they are spelled as text."""

import json
import re
from typing import Any

Batch = dict[str, list[Any]]

PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?", re.ASCII)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: Any) -> str:
    """A cell as a CSV file would hold it: "" if it is missing, JSON if it is nested."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=as_text)
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    text = "" if cell is None else str(cell)
    return "" if text in ("nan", "NaT", "<NA>") else text


def is_blank(cell: Any) -> bool:
    text = as_text(cell)
    return not text or text.isspace()


def spreadsheet_safe(cell: Any) -> Any:
    """The cell, behind an apostrophe if a spreadsheet would take it for a formula."""
    risky = isinstance(cell, str) and cell.startswith(FORMULA_STARTS)
    return "'" + cell if risky and not PLAIN_NUMBER.fullmatch(cell) else cell


def listing(values: Any, most: int = 30) -> str:
    """Users' values, quoted and shortened to fit one line of a message."""
    shown = [repr(as_text(value)[:40]) for value in values]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")
