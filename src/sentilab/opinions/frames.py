"""`sentilab.summarize` and `sentilab.topics`."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from sentilab.atomic import replacing
from sentilab.errors import SentilabError
from sentilab.files.writers import refuse_overwrite
from sentilab.models.arguments import refuse_unknown
from sentilab.models.model import Model
from sentilab.models.storage import load
from sentilab.opinions.dates import ORDERS
from sentilab.opinions.page.build import is_page, opinions_page
from sentilab.opinions.questions import Names, OwnTopics, ask_summary, ask_topics
from sentilab.opinions.tables import Table, summary_table


def summarize(
    model: Model | str | PathLike[str],
    reviews: pd.DataFrame | str | PathLike[str],
    by: Names = None,
    *,
    date: str | None = None,
    date_order: str | None = None,
    topics: OwnTopics = None,
    page: str | PathLike[str] | None = None,
    **how: Any,
) -> pd.DataFrame:
    """The positive share, and what is praised and criticised, for each group and period.

    `page` also writes the HTML page. `text`, `title`, `label`, `scale` and `encoding` say how to
    read the reviews. What the command would print as a caveat is a warning.
    """
    allowed = ("text", "title", "label", "scale", "encoding")
    arguments = {"by": by, "date": date, "date_order": date_order, "topics": topics, "page": page}
    _check(how, allowed, model=model, reviews=reviews, **arguments)
    inputs = [Path(each) for each in (model, reviews) if isinstance(each, str | PathLike)]
    refuse_overwrite(Path(page) if page else None, *inputs)
    summary = ask_summary(_loaded(model), reviews, by, date, date_order, topics, **how)
    if page:
        with replacing(Path(page)) as draft:
            draft.write_text(opinions_page(summary), encoding="utf-8")
    return _frame(summary_table(summary), summary.caveats)


def topics(
    model: Model | str | PathLike[str],
    reviews: pd.DataFrame | str | PathLike[str],
    by: Names = None,
    *,
    topics: OwnTopics = None,
    **how: Any,
) -> pd.DataFrame:
    """What the reviews are about, and how each topic is judged in each group.

    `topics` gives your own, as in `{"price": ["price", "cost"]}`. `text`, `title` and `encoding`
    say how to read the reviews.
    """
    _check(how, ("text", "title", "encoding"), model=model, reviews=reviews, by=by, topics=topics)
    table, _, caveats = ask_topics(_loaded(model), reviews, by, topics, **how)
    return _frame(table, caveats)


def _loaded(model: Model | str | PathLike[str]) -> Model:
    return model if isinstance(model, Model) else load(model)


def _frame(table: Table, caveats: list[str]) -> pd.DataFrame:
    for caveat in caveats:
        warnings.warn(caveat, stacklevel=3)
    return pd.DataFrame(table)


def _is_path(value: Any) -> bool:
    return isinstance(value, str | PathLike)


def _is_name(value: Any) -> bool:
    return isinstance(value, str)


def _are_names(value: Any) -> bool:
    many = isinstance(value, list | tuple | set | pd.Index)
    return _is_name(value) or (many and all(map(_is_name, value)))


def _are_topics(value: Any) -> bool:
    if isinstance(value, Mapping):
        return all(map(_is_name, value)) and all(map(_are_names, value.values()))
    return _are_names(value)


_EXPECTED: dict[str, tuple[Callable[[Any], bool], str]] = {
    "model": (lambda value: isinstance(value, Model) or _is_path(value), "a Model or its path"),
    "reviews": (
        lambda value: isinstance(value, pd.DataFrame) or _is_path(value),
        "a DataFrame or a path",
    ),
    "by": (_are_names, "a column's name, or a list of names"),
    "text": (_are_names, "a column's name, or a list of names"),
    "title": (_is_name, "a column's name"),
    "label": (_is_name, "a column's name"),
    "date": (_is_name, "a column's name"),
    "date_order": (lambda value: _is_name(value) and value in ORDERS, "'dmy', 'mdy' or 'ymd'"),
    "topics": (_are_topics, "names with their words, as in {'price': ['price', 'cost']}"),
    "page": (lambda value: _is_path(value) and is_page(Path(value)), "a path that ends in .html"),
    "scale": (lambda value: isinstance(value, int | str), "the highest rating, or a range"),
    "encoding": (_is_name, "the name of an encoding"),
}


def _check(how: dict[str, Any], allowed: Iterable[str], **arguments: Any) -> None:
    refuse_unknown(how, [*arguments, *allowed], "reviews")
    for name, value in (arguments | how).items():
        fits, expected = _EXPECTED[name]
        if (value is not None or name in ("model", "reviews")) and not fits(value):
            given = repr(value) if _is_name(value) else f"a {type(value).__name__}"
            raise SentilabError(f"`{name}` must be {expected}, not {given}.")
