"""Counts the verdicts on each topic, and finds what sets a group of reviews apart."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import xlogy

from sentilab.evaluation.estimates import wilson
from sentilab.kernels import Array
from sentilab.opinions.discovery import Topic
from sentilab.opinions.mentions import Mentions
from sentilab.opinions.prior_shift import group_sums

FEWEST_MENTIONS, FEWEST_OF_A_SIDE = 5, 3
MOST_NAMED, NAMED_IF_NONE_STANDS_OUT = 5, 2
SMALLEST_PART = 0.015  # of a group's reviews, for a topic to be named
# A topic is criticised from the first negative share, or from the second if that is unusual.
CRITICISED_FROM, UNUSUALLY_FROM, UNUSUAL_RATIO = 0.4, 0.2, 1.4
STANDS_OUT = 1.92  # half of χ² at 5%
FEWEST_TO_COMPARE_WITH = 30  # reviews
LONGEST_QUOTE = 240
_LOOSE_ENDS = re.compile(
    r"^(?:(?:and|but|however|though|&)\b|但是?|[\s,，(*•-])+|[\s,，、;；(–—-]+$", re.I
)


@dataclass(frozen=True)
class TopicCounts:
    """One row for each group and topic that it mentions: by group, most mentioned first.

    `counts` and `quotes` have a column for the positive and for the negative side. A quote is a row
    of the mentions, or -1. `distinction` is how far each count is above that of other groups,
    and `nameable` whether the topic counts as praised or as criticised.
    """

    mentions: Mentions
    group: Array
    topic: Array
    counts: Array
    quotes: Array
    distinction: Array
    nameable: Array

    @cached_property
    def totals(self) -> Array:
        return self.counts.sum(axis=1)

    @cached_property
    def negative_shares(self) -> tuple[Array, Array, Array]:
        """The share, and the ends of its 95% interval."""
        shares = self.counts[:, 1] / self.totals
        return shares, *wilson(shares, self.totals)

    def about(self, row: int) -> Topic:
        return self.mentions.topics[self.topic[row]]

    def quote(self, row: int, negative: bool) -> str | None:
        mention = self.quotes[row, int(negative)]
        if mention < 0:
            return None
        text = _LOOSE_ENDS.sub("", self.mentions.clause[mention].as_py())
        text = text.removesuffix(")") if "(" not in text else text
        return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE].rstrip() + "…"

    def rows_of(self, group: int) -> range:
        """The group's topics that have enough mentions to be reported."""
        start, stop = np.searchsorted(self.group, [group, group + 1])
        return range(start, start + np.sum(self.counts[start:stop].sum(axis=1) >= FEWEST_MENTIONS))

    def summed(self, groups: Array) -> Array:
        """Each topic's two counts, over a run of groups."""
        rows = slice(*np.searchsorted(self.group, [groups[0], groups[-1] + 1]))
        return group_sums(self.counts[rows], self.topic[rows], len(self.mentions.topics))

    def named(self, group: int, negative: bool) -> list[int]:
        """The rows of what the group is praised or criticised for, the commonest first."""
        side, rows = int(negative), np.array(self.rows_of(group), int)
        rows = rows[self.nameable[rows, side]]
        commonest = rows[np.argsort(-self.counts[rows, side], kind="stable")]
        distinction = self.distinction[commonest, side]
        if np.isnan(distinction).any():
            return commonest[:MOST_NAMED].tolist()
        order = np.argsort(-distinction, kind="stable")
        apart = commonest[np.sort(order[distinction[order] > STANDS_OUT][:MOST_NAMED])]
        return (apart if len(apart) else commonest[:NAMED_IF_NONE_STANDS_OUT]).tolist()

    def listed(self, group: int, negative: bool) -> str:
        """As in "focus (18); battery (7)", with the number of reviews that say so."""
        rows, counts = self.named(group, negative), self.counts[:, int(negative)]
        return "; ".join(f"{self.about(row).name} ({counts[row]})" for row in rows)


def count_topics(mentions: Mentions, group: Array, sizes: Array) -> TopicCounts:
    """`group` gives each review's group, or -1, and `sizes` each group's readable reviews."""
    topics = max(len(mentions.topics), 1)
    used = np.flatnonzero(group[mentions.review] >= 0)
    codes = group[mentions.review[used]] * topics + mentions.topic[used]
    cells, cell = np.unique(codes, return_inverse=True)
    slot = 2 * cell + mentions.negative[used]
    counts = np.bincount(slot, minlength=2 * len(cells)).reshape(-1, 2)
    order = np.lexsort((-mentions.quotability[used], slot))
    filled, first = np.unique(slot[order], return_index=True)
    quotes = np.full(counts.size, -1)
    quotes[filled] = used[order[first]]

    of_group, topic = np.divmod(cells, topics)
    distinction, nameable = _compared(counts, topic, sizes[of_group], sizes.sum())
    rows = np.lexsort((-counts.sum(axis=1), of_group))
    columns = of_group, topic, counts, quotes.reshape(-1, 2), distinction, nameable
    return TopicCounts(mentions, *(column[rows] for column in columns))


def _compared(counts: Array, topic: Array, sizes: Array, reviews: int) -> tuple[Array, Array]:
    """Each count's Poisson deviance above the rate in the other groups, and if it may be named.

    Without other groups there is no deviance, and the usual negative share is that of all topics.
    """
    elsewhere = group_sums(counts, topic, 0)[topic] - counts + 1
    alone = reviews - sizes < FEWEST_TO_COMPARE_WITH
    expected = elsewhere * (sizes / np.where(alone, np.nan, reviews - sizes))[:, None]
    deviance = (xlogy(counts, counts / expected) - counts + expected) * np.sign(counts - expected)

    overall = counts[:, 1].sum() / max(counts.sum(), 1)
    usual = np.where(alone, overall, elsewhere[:, 1] / elsewhere.sum(axis=1))
    least = np.clip(UNUSUAL_RATIO * usual, UNUSUALLY_FROM, CRITICISED_FROM)
    criticised = counts[:, 1] >= least * counts.sum(axis=1)
    enough = counts >= np.maximum(FEWEST_OF_A_SIDE, SMALLEST_PART * sizes)[:, None]
    return deviance, enough & np.column_stack([~criticised, criticised])
