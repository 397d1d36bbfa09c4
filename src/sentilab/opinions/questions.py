"""What `summarize` and `topics` do with their options, on the command line and in Python."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from sentilab.errors import SentilabError
from sentilab.files.options import Reading, several
from sentilab.models.model import Model
from sentilab.models.progress import progress
from sentilab.opinions.mentions import find_mentions
from sentilab.opinions.reviews import read_reviews
from sentilab.opinions.summary import FEW_UNREADABLE, Summary, summary_of, unreadable_note
from sentilab.opinions.tables import Table, topics_table
from sentilab.opinions.topics import FEWEST_MENTIONS, count_topics

Names: TypeAlias = str | Iterable[str] | None
OwnTopics: TypeAlias = Mapping[str, str | Iterable[str]] | Names


def ask_summary(
    model: Model,
    source: Any,
    by: Names,
    date: str | None,
    date_order: str | None,
    topics: OwnTopics,
    **options: Any,
) -> Summary:
    if date_order and not date:
        raise SentilabError("--date-order needs --date, which names the column of dates.")
    own, reading = own_topics(topics), Reading(**options)
    reviews = read_reviews(source, reading, model.reading, several(by), date, date_order)
    return summary_of(model, reviews, own)


def ask_topics(
    model: Model, source: Any, by: Names, topics: OwnTopics, **options: Any
) -> tuple[Table, list[str], list[str]]:
    """The table, notes on how the file was read, and caveats."""
    own, reading = own_topics(topics), Reading(**options, label="")
    reviews = read_reviews(source, reading, model.reading, several(by))
    with progress(lambda: f"Scoring {len(reviews.texts):,} reviews"):
        p_positive = np.concatenate([model.p_positive(chunk) for chunk in reviews.texts.chunks])
    readable = ~np.isnan(p_positive)
    mentions = find_mentions(model, reviews.texts, p_positive, own)
    sizes = np.bincount(reviews.group[readable], minlength=len(reviews.keys))
    table = topics_table(reviews, count_topics(mentions, reviews.group, sizes))

    caveats: list[str] = []
    notes, unread = list(reviews.notes), int(np.sum(~readable))
    if unread:
        many = unread > FEW_UNREADABLE * len(readable)
        (caveats if many else notes).append(unreadable_note(unread, len(readable)))
    where = " of one group" if reviews.by else ""
    if absent := [name for name in own if name not in table["topic"]]:
        names = ", ".join(map(repr, absent))
        caveats.append(
            f"Judged in fewer than {FEWEST_MENTIONS} reviews{where}, so left out: {names}."
        )
    elif not table["topic"]:
        caveats.append(f"No topic is judged in {FEWEST_MENTIONS} reviews{where} or more.")
    return table, notes, caveats


def own_topics(topics: OwnTopics) -> dict[str, list[str]]:
    """From a mapping of names to words, or from texts such as "price=price,cost" and "battery"."""
    if isinstance(topics, Mapping):
        pairs = list(topics.items())
    else:
        pairs = [(each.partition("=")[0], each.split("=", 1)[-1]) for each in several(topics)]
    own: dict[str, list[str]] = {}
    for name, given in pairs:
        parts = given.replace("，", ",").split(",") if isinstance(given, str) else given
        words = [word.strip() for word in parts if word.strip()]
        if not name.strip() or not words or not all(any(map(str.isalnum, w)) for w in words):
            raise SentilabError(
                f"The topic {name!r} needs a name and words, as in --topic price=price,cost."
            )
        own.setdefault(name.strip(), []).extend(words)
    return own
