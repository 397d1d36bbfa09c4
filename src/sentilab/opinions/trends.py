"""The changes in a group's positive share, and the topics behind them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sentilab.kernels import Array
from sentilab.opinions.changes import change_points, p_of_difference
from sentilab.opinions.shares import Shares
from sentilab.opinions.topics import FEWEST_MENTIONS, TopicCounts

LEVEL = 0.05  # for all groups together
FEWEST_REVIEWS, MOST_REASONS = 30, 3


@dataclass(frozen=True)
class Reason:
    """The share of reviews that criticise or praise a topic, before and after."""

    topic: str
    negative: bool
    before: float
    after: float


@dataclass(frozen=True)
class Change:
    """The share is `before` up to `cell`, and `after` from there to the next change."""

    group: int
    cell: int
    before: float
    after: float
    reasons: list[Reason]

    def __str__(self) -> str:
        verb = "rose" if self.after > self.before else "fell"
        change = f"{verb} from {self.before:.0%} to {self.after:.0%}"
        if not self.reasons:
            return change
        first = self.reasons[0]
        less, kind = ("fewer", "complaints about") if first.negative else ("less", "praise of")
        topics = ", ".join(
            f"{each.topic} ({each.before:.0%} to {each.after:.0%}{' of reviews' * (each is first)})"
            for each in self.reasons
        )
        return f"{change}, with {'more' if first.after > first.before else less} {kind} {topics}"


def find_changes(group: Array, shares: Shares, topics: TopicCounts) -> Iterator[Change]:
    """Each cell is a period of a group. They come by `group`, and then in order of time."""
    names = [topic.name for topic in topics.mentions.topics]
    read = shares.readable
    positives = np.nan_to_num(shares.share[:, -1]) * read
    tested = np.flatnonzero(np.bincount(group, read) >= FEWEST_REVIEWS)
    for each in tested.tolist():
        cells = np.arange(*np.searchsorted(group, [each, each + 1]))
        cells = cells[read[cells] > 0]
        cuts = change_points(shares.predicted_positive[cells], read[cells], LEVEL / len(tested))
        runs = np.split(cells, cuts)
        for earlier, later in pairwise(runs):
            sizes = read[earlier].sum(), read[later].sum()
            before, after = positives[earlier].sum() / sizes[0], positives[later].sum() / sizes[1]
            counts = topics.summed(earlier), topics.summed(later)
            reasons = _reasons(names, counts, sizes, rose=after > before)
            yield Change(each, int(later[0]), before, after, reasons)


def _reasons(
    names: list[str], counts: tuple[Array, Array], sizes: tuple[Array, Array], rose: bool
) -> list[Reason]:
    """The complaints that moved beyond chance in the way that explains it, or else the praise."""
    before, after = counts[0] / sizes[0], counts[1] / sizes[1]
    p = p_of_difference(counts[0], sizes[0], counts[1], sizes[1])
    real = (p < 2 * LEVEL / max(len(names), 1)) & (np.maximum(*counts) >= FEWEST_MENTIONS)
    for side, direction in (1, -1 if rose else 1), (0, 1 if rose else -1):
        moved = direction * (after - before)[:, side] * real[:, side]
        found = [topic for topic in np.argsort(-moved)[:MOST_REASONS] if moved[topic] >= 0.01]
        if found:
            return [Reason(names[t], bool(side), before[t, side], after[t, side]) for t in found]
    return []
