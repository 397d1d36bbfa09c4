"""Where a share changes beyond chance, by circular binary segmentation (Olshen et al., 2004)."""

from itertools import pairwise

import numpy as np
from scipy.special import ndtr, xlogy

from sentilab.kernels import Array, offsets_of

SMALLEST_CHANGE = 0.05  # in a large file, less is beyond chance and of no interest
MOST_CUTS_TRIED = 120


def p_of_difference(count: Array, total: Array, other: Array, other_total: Array) -> Array:
    """Two-sided p that two shares are one: the G-test, with Yates's correction."""
    pooled = (count + other) / (total + other_total)
    excess = count - pooled * total
    half = np.sign(excess) * np.minimum(np.abs(excess), 0.5)

    def fit(hits: Array, trials: Array) -> Array:
        return xlogy(hits, hits / trials) + xlogy(trials - hits, 1 - hits / trials)

    apart = fit(count - half, total) + fit(other + half, other_total)
    return 2 * ndtr(-np.sqrt(2 * np.maximum(apart - fit(count + other, total + other_total), 0)))


def change_points(counts: Array, totals: Array, level: float) -> list[int]:
    """The periods at which a new share starts. Without a change, any is found in under `level`.

    The run of periods that differs most from the others is split off if its p survives Bonferroni's
    correction, and so on within each part. That finds a bad month as well as a lasting fall.
    """
    hits, trials = offsets_of(counts), offsets_of(totals)

    def within(first: int, last: int) -> list[int]:
        if last - first < 2:
            return []
        edges = np.unique(np.linspace(first + 1, last, MOST_CUTS_TRIED).round().astype(int))
        start, stop = (edges[each] for each in np.triu_indices(len(edges), 1))
        count, total = hits[stop] - hits[start], trials[stop] - trials[start]
        rest = hits[last] - hits[first] - count, trials[last] - trials[first] - total
        # Half of the level goes to the few lasting changes, and half to the many passing ones.
        lasting = stop == last
        p = p_of_difference(count, total, *rest) * np.bincount(lasting)[lasting.astype(int)] * 2
        best = np.lexsort((-np.abs(count - total * rest[0] / rest[1]), p))[0]
        if p[best] > level:
            return []
        bounds = sorted({first, int(start[best]), int(stop[best]), last})
        return bounds[1:-1] + [cut for part in pairwise(bounds) for cut in within(*part)]

    bounds = np.array([0, *sorted(within(0, len(totals))), len(totals)])
    while len(bounds) > 2:  # a run may differ from its neighbour on one side only
        count, total = np.diff(hits[bounds]), np.diff(trials[bounds])
        p = p_of_difference(count[:-1], total[:-1], count[1:], total[1:])
        p += np.abs(np.diff(count / total)) < SMALLEST_CHANGE
        if p.max() < 0.01:
            break
        bounds = np.delete(bounds, p.argmax() + 1)
    return bounds[1:-1].tolist()
