"""Back-off language models with Good-Turing discounts (Katz, 1987).

This is the method of the CMU-Cambridge toolkit, which Cui, Mittal and Datar used.
"""

from dataclasses import dataclass

import numpy as np

from sentilab.features.miner import count_occurrences
from sentilab.features.ngrams import Ngrams
from sentilab.kernels import Array
from sentilab.text.tokens import Tokens

MARKERS = ["<unk>", "<s>", "</s>"]  # the tokenizer splits "<", so no review holds these
UNK, START, END = range(3)
MOST_DISCOUNTED = 7
TINY = 1e-10


@dataclass(frozen=True)
class BackoffModel:
    """For each n-gram, P(last word | prefix), and its back-off weight as a context.

    `unseen` are the words that have no unigram, each with `unseen_probability`.
    """

    order: int
    ngrams: Ngrams
    probability: Array
    backoff: Array
    unseen: Array
    unseen_probability: float


def vocabulary(tokens: Tokens, size: int) -> list[str]:
    """The markers, then the most frequent words; of equally frequent ones, the first in order."""
    counts = np.bincount(tokens.ids, minlength=len(tokens.words))
    least = max(1, np.sort(counts)[-size:].min(initial=counts.max(initial=1)))
    ranked = sorted((-counts[word], tokens.words[word]) for word in np.flatnonzero(counts >= least))
    return MARKERS + [word for _, word in ranked[:size]]


def discounts(n: Array) -> Array:
    """d(r) for r = 0..K, from the counts of counts n(r), with K lowered until all are in (0, 1].

    d(r) = ((r + 1) n(r + 1) / (r n(r)) - A) / (1 - A), where A = (K + 1) n(K + 1) / n(1).
    """
    for k in range(MOST_DISCOUNTED, 1, -1):
        r = np.arange(1, k + 1)
        if n[1 : k + 2].all() and (a := (k + 1) * n[k + 1] / n[1]) < 1:
            d = ((r + 1) * n[r + 1] / (r * n[r]) - a) / (1 - a)
            if ((d > TINY) & (d <= 1)).all():
                return np.append(1.0, d)
    return np.ones(1)


def estimate(tokens: Tokens, words: list[str], order: int, prune: bool) -> BackoffModel:
    """With `prune`, n-grams of order three and up that were seen once are left to back-off."""
    marked = with_markers(tokens.in_vocabulary(words, unknown=UNK))
    minimums = [2 if prune and n >= 3 else 1 for n in range(1, order + 1)]
    ngrams, counts = count_occurrences(marked, minimums)
    bounds = np.searchsorted(ngrams.orders, np.arange(1, order + 2))
    probability, backoff = np.empty(len(ngrams)), np.ones(len(ngrams))

    unigrams = slice(0, bounds[1])
    unseen = np.setdiff1d(np.arange(len(words)), ngrams.last[unigrams])
    predicted = np.where(ngrams.last[unigrams] == START, 0, counts[unigrams])
    probability[unigrams], unseen_probability = _unigrams(predicted, len(unseen))

    for n in range(2, order + 1):
        contexts, level = slice(*bounds[n - 2 : n]), slice(*bounds[n - 1 : n + 1])
        probability[level], backoff[contexts] = _level(
            _discounted(counts[level], total=np.maximum(marked.lengths - n + 1, 0).sum()),
            context=ngrams.prefix[level] - contexts.start,
            context_counts=counts[contexts],
            lower=probability[ngrams.suffixes[level]],
        )
    return BackoffModel(order, ngrams, probability, backoff, unseen, unseen_probability)


def with_markers(tokens: Tokens) -> Tokens:
    """Each review between <s> and </s>."""
    offsets = tokens.offsets + 2 * np.arange(len(tokens) + 1)
    ids, inside = np.full(offsets[-1], END, np.int32), np.ones(offsets[-1], bool)
    inside[offsets[:-1]] = inside[offsets[1:] - 1] = False
    ids[offsets[:-1]], ids[inside] = START, tokens.ids
    return Tokens(ids, offsets, tokens.words)


def _discounted(counts: Array, total: int) -> Array:
    """r d(r). What the counts lack of the total are pruned singletons, which n(1) includes."""
    n = np.bincount(np.minimum(counts, MOST_DISCOUNTED + 2), minlength=MOST_DISCOUNTED + 3)
    n[1] += total - counts.sum()
    d = np.append(discounts(n), 1.0)
    return counts * d[np.minimum(counts, len(d) - 1)]


def _unigrams(counts: Array, unseen: int) -> tuple[Array, float]:
    """The rarest words, usually those seen once, share their mass evenly with the unseen ones."""
    rarest = counts == counts[counts > 0].min()
    each = counts[rarest].sum() / (rarest.sum() + unseen)
    return np.where(rarest, each, counts) / counts.sum(), each / counts.sum()


def _level(kept: Array, context: Array, context_counts: Array, lower: Array) -> tuple[Array, Array]:
    """The probabilities of one order, and the back-off weights of the order below.

    A weight is the context's left-over mass, over the lower order's mass on the words that were
    not seen after it.
    """
    seen = np.bincount(context, kept, len(context_counts))
    room = 1 - np.bincount(context, lower, len(context_counts))
    total = context_counts + (context_counts - seen < 1e-6)  # the toolkit's way to leave some mass
    every_word_seen = room < TINY
    total = np.where(every_word_seen, seen, total)
    backoff = (1 - seen / total) / np.maximum(room, TINY)
    return kept / total[context], np.where(every_word_seen, 1.0, backoff)
