"""A column of texts, in any of the forms that callers give one."""

from collections.abc import Iterable
from typing import Any

from sentilab.errors import SentilabError


def is_arrow(texts: Any) -> bool:
    return hasattr(texts, "null_count") and "string" in str(getattr(texts, "type", ""))


def as_texts(documents: Any, missing: str | None = None, name: str = "texts") -> list[str]:
    """`missing`, if given, stands for None, NaN and pandas' NA."""
    is_column = isinstance(documents, Iterable) and getattr(documents, "ndim", 1) == 1
    if isinstance(documents, str | bytes | dict) or not is_column:
        raise SentilabError(
            f"Expected {name} to be a list or a single column of texts, "
            f"not {type(documents).__name__}."
        )
    texts = documents.to_pylist() if hasattr(documents, "to_pylist") else list(documents)
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            if missing is None or str(text) not in ("None", "nan", "<NA>"):
                raise SentilabError(f"Expected texts, but item {number} of {name} is {text!r}.")
            texts[number] = missing
    return texts
