"""Which reviews train and which test.

A split gives each review a fold: it is tested in that fold, and trains in every other.
"""

import numpy as np

from sentilab.kernels import Array

TRAIN_ONLY = -1
UNUSED = -2


def by_stars(stars: Array, scale: int, lowest: int = 1) -> Array:
    """Cui's split: train on the ratings R and 1, test on R - 1 and 2. A scale may start lower."""
    folds = np.full(len(stars), UNUSED, np.int8)
    folds[np.isin(stars, (lowest, scale))] = TRAIN_ONLY
    folds[np.isin(stars, (lowest + 1, scale - 1))] = 0
    return folds


def drawn(labels: Array, positive: int, negative: int, shuffle: bool, seed: int) -> Array:
    """A mask of so many reviews of each class: at random, or the first."""
    order = (
        np.random.default_rng(seed).permutation(len(labels)) if shuffle else np.arange(len(labels))
    )
    mask = np.zeros(len(labels), bool)
    for label, count in enumerate((negative, positive)):
        mask[order[labels[order] == label][:count]] = True
    return mask


def into_folds(labels: Array, groups: Array, count: int, seed: int) -> Array:
    """Shuffled folds of equal size and class balance, as far as whole groups allow."""
    return _deal(labels, groups, np.full(count, 1 / count), seed)


def hold_out(labels: Array, groups: Array, share: float, seed: int) -> Array:
    """A mask of about that share of each class, in whole groups."""
    return _deal(labels, groups, np.array([share, 1 - share]), seed) == 0


def can_keep_whole(labels: Array, groups: Array) -> bool:
    """Whether every class is spread over enough groups to split by them."""
    return all(
        np.bincount(groups[labels == label]).max(initial=0) <= max(1, 0.4 * np.sum(labels == label))
        and len(np.unique(groups[labels == label])) >= min(5, np.sum(labels == label))
        for label in np.unique(labels)
    )


def joined(groups: Array, copies: Array) -> Array:
    """Merge the groups that hold copies of one text."""
    merged = np.arange(groups.max(initial=0) + 1)
    while True:
        lowest = np.full(copies.max(initial=0) + 1, len(merged))
        np.minimum.at(lowest, copies, merged[groups])
        if (lowest[copies] == merged[groups]).all():
            return np.unique(merged[groups], return_inverse=True)[1]
        np.minimum.at(merged, groups, lowest[copies])
        merged = merged[merged]


def inseparable(labels: Array, groups: Array | None, copies: Array) -> tuple[Array, bool]:
    """The rows that stay together in a split of a user's reviews, and whether products do."""
    if groups is not None and can_keep_whole(labels, together := joined(groups, copies)):
        return together, True
    return np.unique(copies, return_inverse=True)[1], False


def _deal(labels: Array, groups: Array, shares: Array, seed: int) -> Array:
    """Give each group, large ones first, to the part that lacks its classes most."""
    rng = np.random.default_rng(seed)
    groups = np.unique(groups, return_inverse=True)[1]
    classes = max(int(labels.max()) + 1, 2)
    cells = np.bincount(classes * groups + labels, minlength=classes * (groups.max() + 1))
    held = cells.reshape(-1, classes)
    totals, sizes = np.maximum(held.sum(axis=0), 1), held.sum(axis=1)
    lacking = np.outer(shares, totals)
    parts = np.empty(len(held), np.int8)

    # Only bulky groups are ordered by size, so that no part gets small ones alone.
    order = rng.permutation(len(held))
    bulk = np.where(sizes > len(labels) * shares.min() / 10, sizes, 0)
    order = order[np.argsort(-bulk[order], kind="stable")]
    for group in order[sizes[order] > 1]:
        parts[group] = np.argmax(lacking / shares[:, None] @ (held[group] / totals**2))
        lacking[parts[group]] -= held[group]

    for label in range(classes):
        singles = order[(sizes[order] == 1) & (held[order, label] == 1)]
        wanted = np.cumsum(np.maximum(lacking[:, label], 0)) + 1e-9
        middles = (np.arange(len(singles)) + 0.5) / max(len(singles), 1)
        parts[singles] = np.searchsorted(wanted / wanted[-1], middles)
    return parts[groups]
