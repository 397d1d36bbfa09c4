"""The n-grams of each class and order that have the highest χ²."""

import numpy as np

from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.features.selection import count_by_class, relevance
from sentilab.kernels import Array

SHOWN = 10
FEWEST_GROUPS = 3  # these n-grams are published, and must not be one writer's own words


def top_ngrams(ngrams: Ngrams, rows: BinaryRows, labels: Array, groups: Array) -> dict[str, Array]:
    """`groups` are the products or, without those, the sets of copies of a text."""
    counts, sizes = count_by_class(rows, labels, np.arange(len(labels)))
    scores, leanings = relevance(counts, sizes), (counts / sizes[:, None]).argmax(axis=0)
    ranked = np.argsort(-scores, kind="stable")
    ranked = ranked[counts.sum(axis=0)[ranked] >= FEWEST_GROUPS]
    kinds = (2 * ngrams.orders + leanings)[ranked]
    top = np.concatenate(
        [ranked[:0], *(ranked[kinds == kind][:SHOWN] for kind in np.unique(kinds))]
    )

    rising = np.sort(top)
    holders = rows.select(columns=rising).to_scipy().T.tolil().rows
    spread = np.array([len(set(groups[reviews])) for reviews in holders], int)
    top = top[spread[np.searchsorted(rising, top)] >= FEWEST_GROUPS]
    return {
        "ngram": np.array([ngrams.spell(ngram) for ngram in top], str),
        "order": ngrams.orders[top],
        "label": leanings[top].astype(np.int8),
        "chi2": scores[top],
        "positive": counts[1, top],
        "negative": counts[0, top],
    }
