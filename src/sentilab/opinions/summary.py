"""All that a file of reviews says: as a whole, by group, and over time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sentilab.kernels import Array
from sentilab.models.model import Model
from sentilab.models.progress import progress
from sentilab.opinions.mentions import Mentions, find_mentions
from sentilab.opinions.periods import periods_for
from sentilab.opinions.reviews import Reviews
from sentilab.opinions.shares import Shares, shares_of
from sentilab.opinions.topics import TopicCounts, count_topics
from sentilab.opinions.trends import Change, find_changes
from sentilab.opinions.verdicts import NOT_LEARNT, Verdicts, judge

MOST_CHANGES_NOTED = 10
FEW_UNREADABLE = 0.01  # up to this share they are counted, but call for no caveat


@dataclass(frozen=True)
class Breakdown:
    """The reviews in parts, each with a key. `stars` are the means of the file's own."""

    keys: list[tuple[str, ...]]
    shares: Shares
    topics: TopicCounts
    stars: Array | None


@dataclass(frozen=True)
class Trend:
    """A breakdown by group and period. Each key ends in the name of its `period`."""

    unit: str
    cells: Breakdown
    period: Array
    changes: list[Change]


@dataclass(frozen=True)
class Summary:
    reviews: Reviews
    verdicts: Verdicts
    mentions: Mentions

    @cached_property
    def whole(self) -> Breakdown:
        return self._breakdown([()], np.zeros_like(self.reviews.group))

    @cached_property
    def groups(self) -> Breakdown:
        return self._breakdown(self.reviews.keys, self.reviews.group)

    @cached_property
    def trend(self) -> Trend | None:
        return self._trend([()], np.zeros_like(self.reviews.group))

    @cached_property
    def group_trends(self) -> Trend | None:
        return self._trend(self.reviews.keys, self.reviews.group) if self.reviews.by else self.trend

    def _breakdown(self, keys: list[tuple[str, ...]], part: Array) -> Breakdown:
        shares = shares_of(self.verdicts, part, len(keys))
        topics = count_topics(self.mentions, part, shares.readable)
        stars = self.reviews.stars
        if stars is not None:
            rated = (part >= 0) & ~np.isnan(stars)
            counts = np.bincount(part[rated], minlength=len(keys))
            totals = np.bincount(part[rated], stars[rated], len(keys))
            stars = totals / np.where(counts, counts, np.nan)
        return Breakdown(keys, shares, topics, stars)

    def _trend(self, keys: list[tuple[str, ...]], group: Array) -> Trend | None:
        if self.reviews.days is None:
            return None
        periods = periods_for(self.reviews.days, group)
        dated, span = periods.dated, periods.number.max() + 1
        codes, cells = np.unique((group * span + periods.number)[dated], return_inverse=True)
        part = np.full(len(group), -1)
        part[dated] = cells
        of_group, period = np.divmod(codes, span)
        names = [(*keys[g], periods.name(p)) for g, p in zip(of_group, period, strict=True)]
        found = self._breakdown(names, part)
        changes = list(find_changes(of_group, found.shares, found.topics))
        return Trend(periods.unit, found, period, changes)

    @property
    def caveats(self) -> list[str]:
        """What a reader must know before trusting the shares."""
        count, unread = len(self.reviews.group), int(np.sum(~self.verdicts.readable))
        lines = [self.verdicts.caveat] if self.verdicts.caveat else []
        if unread > FEW_UNREADABLE * count:
            lines.append(unreadable_note(unread, count))
        shares = self.groups.shares
        strange = np.sum(np.isnan(shares.low[:, 0]) & ~np.isnan(shares.share[:, 0]))
        if strange and not self.verdicts.caveat:
            lines.append(
                f"No interval is given for {strange:,} of the {len(shares.share):,} groups: their "
                "reviews are unlike those that the model learnt from, so their shares may be off."
            )
        if self.reviews.days is not None and (undated := np.isnat(self.reviews.days).sum()):
            lines.append(f"Reviews without a date, left out of the periods: {undated:,}.")
        return lines

    @property
    def findings(self) -> list[str]:
        """The share of the whole file, and the changes, a line each."""
        shares = self.whole.shares
        lines = [f"Reviews: {shares.reviews[0]:,}, of which {shares.unreadable[0]:,} unreadable."]
        if self.verdicts.errors and (learnt := np.sum(self.verdicts.learnt != NOT_LEARNT)):
            lines.append(f"The model has learnt {learnt:,} of them, which count by their labels.")
        share, low, high = (each[0, -1] for each in (shares.share, shares.low, shares.high))
        if not np.isnan(share):
            interval = "" if np.isnan(low) else f" [{low:.0%}, {high:.0%}]"
            lines.append(f"Positive: {share:.0%}{interval}.")
        trends = [self.trend, self.group_trends] if self.reviews.by else [self.trend]
        for trend in filter(None, trends):
            for change in trend.changes[:MOST_CHANGES_NOTED]:
                *key, period = trend.cells.keys[change.cell]
                whose = f" of {' / '.join(map(repr, key))}" if key else ""
                lines.append(f"From {period}, the positive share{whose} {change}.")
            if (more := len(trend.changes) - MOST_CHANGES_NOTED) > 0:
                lines.append(f"Further changes: {more:,}.")
        if self.trend and not any(trend and trend.changes for trend in trends):
            lines.append("No change over time is beyond chance.")
        return lines


def unreadable_note(unread: int, count: int) -> str:
    return (
        f"The model cannot read {unread:,} of the {count:,} reviews, so they count for no side. "
        "They may be in another language than it learnt."
    )


def summary_of(model: Model, reviews: Reviews, own: Mapping[str, Sequence[str]]) -> Summary:
    with progress(lambda: f"Scoring {len(reviews.texts):,} reviews"):
        verdicts = judge(model, reviews.texts)
    return Summary(reviews, verdicts, find_mentions(model, reviews.texts, verdicts.p_positive, own))
