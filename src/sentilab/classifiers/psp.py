"""Metric labeling by positive-sentence percentage, PSP (Pang and Lee, ACL 2005).

A review x gets the label l that minimises

    -π(x, l) + α Σ |l - label(y)| sim(x, y) / k,    over its k nearest labelled reviews y,

where π is another classifier's score, and sim is the cosine of the vectors (PSP, 1 - PSP).
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from sentilab.kernels import Array
from sentilab.text.sentences import split_sentences
from sentilab.text.tokens import Tokens

NEIGHBOURS, ALPHAS = (10, 30, 100, 300), (0.0, 0.1, 0.3, 1.0, 3.0)


def positive_shares(tokens: Tokens, score: Callable[[Tokens], Array]) -> Array:
    """Each review's PSP, to three decimals, given a classifier that scores sentences."""
    sentences, bounds = split_sentences(tokens)
    positives = np.add.reduceat((score(sentences) > 0).astype(int), bounds[:-1])
    return np.round(positives / np.diff(bounds), 3)


def label_costs(queries: Array, shares: Array, labels: Array, classes: int, k: int) -> Array:
    """Σ |l - label(y)| sim(x, y) / k, for each query x and label l.

    Many reviews have the same PSP. Those tied with the k-th nearest share what is left of k.
    """
    asked, places = np.unique(queries, return_inverse=True)
    known, kinds = np.unique(shares, return_inverse=True)
    counts = np.zeros((len(known), classes))
    np.add.at(counts, (kinds, labels), 1)
    similarity, sizes = (_unit(asked) @ _unit(known).T).round(12), counts.sum(axis=1)
    votes = np.empty((len(asked), classes))
    for query, row in enumerate(similarity):
        _, rank = np.unique(-row, return_inverse=True)
        tied = np.bincount(rank, sizes)
        taken = np.clip(k - (np.cumsum(tied) - tied), 0, tied) / tied
        votes[query] = (taken[rank] * row) @ counts
    distances = np.abs(np.arange(classes)[:, None] - np.arange(classes))
    return (votes @ distances / min(k, len(labels)))[places]


def choose_pull(preferences: Array, shares: Array, labels: Array) -> dict[tuple[int, float], float]:
    """The accuracy of each (k, α). Each half of the reviews has the other half as neighbours."""
    classes, odd = preferences.shape[1], np.arange(len(labels)) % 2 == 1
    costs = {k: np.empty_like(preferences) for k in NEIGHBOURS}
    for k, half in product(NEIGHBOURS, (odd, ~odd)):
        costs[k][half] = label_costs(shares[half], shares[~half], labels[~half], classes, k)
    return {
        (k, alpha): float(np.mean((preferences - alpha * costs[k]).argmax(axis=1) == labels))
        for alpha, k in product(ALPHAS, NEIGHBOURS)
    }


def _unit(shares: Array) -> Array:
    vectors = np.column_stack([shares, 1 - shares])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
