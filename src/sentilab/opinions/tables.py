"""The tables of `summarize` and `topics`, as named columns."""

from typing import Any, TypeAlias

import numpy as np

from sentilab.files.names import giving_way
from sentilab.opinions.reviews import Reviews
from sentilab.opinions.summary import Summary
from sentilab.opinions.topics import TopicCounts

Table: TypeAlias = dict[str, Any]


def summary_table(summary: Summary) -> Table:
    """A row for each group or, with dates, for each of its periods."""
    trend = summary.group_trends
    parts = trend.cells if trend else summary.groups
    shares, rows = parts.shares, range(len(parts.keys))
    table: Table = {"period": [key[-1] for key in parts.keys]} if trend else {}
    table |= {
        "reviews": shares.reviews,
        "positive_share": shares.share[:, -1].round(4),
        "share_low": shares.low[:, -1].round(4),
        "share_high": shares.high[:, -1].round(4),
        "predicted_positive": shares.predicted_positive,
        "praised": [parts.topics.listed(row, negative=False) for row in rows],
        "criticised": [parts.topics.listed(row, negative=True) for row in rows],
        "unreadable": shares.unreadable,
    }
    if "neutral" in shares.sides:
        for column, side in enumerate(shares.sides[:-1]):
            ends = {"share": shares.share, "low": shares.low, "high": shares.high}
            table |= {f"{side}_{end}": each[:, column].round(4) for end, each in ends.items()}
    for name, stars in ("predicted_stars", shares.stars), ("mean_stars", parts.stars):
        if stars is not None:
            table[name] = stars.round(2)
    if trend:
        changes = {change.cell: str(change) for change in trend.changes}
        table["change"] = [changes.get(row, "") for row in rows]
    return _keyed(summary.reviews.by, parts.keys, table)


def topics_table(reviews: Reviews, topics: TopicCounts) -> Table:
    """A row for each topic of each group."""
    rows = np.array(
        [row for group in range(len(reviews.keys)) for row in topics.rows_of(group)], int
    )
    share, low, high = (each[rows].round(4) for each in topics.negative_shares)
    table = {
        "topic": [topics.about(row).name for row in rows],
        "mentions": topics.totals[rows],
        "negative_share": share,
        "share_low": low,
        "share_high": high,
        "positive_quote": [topics.quote(row, negative=False) for row in rows],
        "negative_quote": [topics.quote(row, negative=True) for row in rows],
        "words": [", ".join(topics.about(row).words) for row in rows],
    }
    return _keyed(reviews.by, [reviews.keys[group] for group in topics.group[rows]], table)


def _keyed(by: list[str], keys: list[tuple[str, ...]], table: Table) -> Table:
    """The table behind its `by` columns, which give way if they have the name of another."""
    names = giving_way(by, table).values()
    return {name: [key[place] for key in keys] for place, name in enumerate(names)} | table
