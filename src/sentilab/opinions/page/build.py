"""Fills the page from a summary."""

import base64
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.opinions.page.chart import trend_chart
from sentilab.opinions.summary import Breakdown, Summary, Trend
from sentilab.opinions.topics import FEWEST_MENTIONS, TopicCounts
from sentilab.report.render import render

HERE = Path(__file__).parent
MOST_GROUPS, SMALL_GROUP, TOPICS_IN_SIGHT = 5000, 10, 10


@dataclass(frozen=True)
class TopicLine:
    """A topic's counts and quotes, the positive first, and its negative share with the interval."""

    name: str
    words: tuple[str, ...]
    counts: list[int]
    quotes: list[str | None]
    share: list[float]


@dataclass(frozen=True)
class GroupLine:
    """Figures that are not known are None."""

    name: str
    reviews: int
    unreadable: int
    share: float | None
    low: float | None
    high: float | None
    stars: float | None
    predicted_stars: float | None
    praised: list[TopicLine]
    criticised: list[TopicLine]
    changes: list[tuple[str, str]]


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def opinions_page(summary: Summary) -> str:
    script = (HERE / "groups.js").read_text(encoding="utf-8")
    whole, groups = summary.whole, summary.groups
    shown = min(len(groups.keys), MOST_GROUPS) if summary.reviews.by else 0
    changes = _changes(summary.group_trends)
    sizeable = groups.shares.readable >= SMALL_GROUP
    return render(
        HERE / "opinions.html",
        file=Path(summary.reviews.name).name,
        by=" / ".join(summary.reviews.by),
        caveats=summary.caveats,
        whole=_group(whole, 0, _changes(summary.trend)),
        other_sides=list(zip(whole.shares.sides[:-1], whole.shares.share[0], strict=False)),
        topics=[_topic(whole.topics, row) for row in whole.topics.rows_of(0)],
        chart=summary.trend and trend_chart(summary.trend),
        group_count=len(groups.keys),
        groups=[_group(groups, group, changes) for group in range(shown)],
        tenths=np.histogram(groups.shares.share[sizeable, -1].clip(0, 1), 10, (0, 1))[0].tolist(),
        small=SMALL_GROUP,
        in_sight=TOPICS_IN_SIGHT,
        fewest_mentions=FEWEST_MENTIONS,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _changes(trend: Trend | None) -> dict[int, list[tuple[str, str]]]:
    found: dict[int, list[tuple[str, str]]] = {}
    if trend:
        for change in trend.changes:
            period = trend.cells.keys[change.cell][-1]
            found.setdefault(change.group, []).append((period, str(change)))
    return found


def _group(parts: Breakdown, group: int, changes: dict[int, list[tuple[str, str]]]) -> GroupLine:
    def known(values: Any) -> float | None:
        return None if values is None or np.isnan(values[group]) else float(values[group])

    shares, topics = parts.shares, parts.topics
    return GroupLine(
        name=" / ".join(value or "(none given)" for value in parts.keys[group]),
        reviews=int(shares.reviews[group]),
        unreadable=int(shares.unreadable[group]),
        share=known(shares.share[:, -1]),
        low=known(shares.low[:, -1]),
        high=known(shares.high[:, -1]),
        stars=known(parts.stars),
        predicted_stars=known(shares.stars),
        praised=[_topic(topics, row) for row in topics.named(group, negative=False)],
        criticised=[_topic(topics, row) for row in topics.named(group, negative=True)],
        changes=changes.get(group, []),
    )


def _topic(topics: TopicCounts, row: int) -> TopicLine:
    quotes = [topics.quote(row, negative) for negative in (False, True)]
    share = [float(each[row]) for each in topics.negative_shares]
    topic = topics.about(row)
    return TopicLine(topic.name, topic.words, topics.counts[row].tolist(), quotes, share)
