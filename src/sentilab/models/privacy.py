"""Takes what stands in a single review out of a classifier of exact n-grams."""

from dataclasses import replace

import numpy as np

from sentilab.classifiers.katz import MARKERS, TINY, BackoffModel
from sentilab.classifiers.linear import LinearScorer
from sentilab.features.ngrams import ROOT, Ngrams
from sentilab.kernels import Array
from sentilab.models.vocabulary import short_hash
from sentilab.text.folding import as_utf8
from sentilab.text.tokenizer import hash_tokens
from sentilab.text.tokens import Tokens

MASK = "#"  # no token is this sign followed by anything


def shared(ngrams: Ngrams, witnesses: Tokens) -> Array:
    """Whether each n-gram is in two reviews or more."""
    return ngrams.rows(witnesses).column_counts(np.arange(len(witnesses))) >= 2


def redacted(scorer: LinearScorer, witnesses: Tokens) -> LinearScorer:
    """Without the phrases and numbers of one review, and with its own words as short hashes."""
    ngrams, public = scorer.ngrams, shared(scorer.ngrams, witnesses)
    has_letters = np.array([not word.isnumeric() for word in ngrams.words], bool)
    private_word = ~public & (ngrams.prefix == ROOT) & has_letters[ngrams.last]
    kept = public | private_word
    words, private = np.array(ngrams.words, object), ngrams.last[private_word]
    words[private] = _masks(words[private].tolist())
    # In the order of the alphabet, for in that of first use they would spell out the first review.
    spelt, last = np.unique(words[ngrams.last[kept]], return_inverse=True)
    chosen = ngrams.select(np.flatnonzero(kept))
    chosen, order = in_alphabetical_order(
        Ngrams(chosen.prefix, last.astype(np.int32), spelt.tolist())
    )
    scales = None if scorer.scales is None else scorer.scales[kept][order]
    return replace(scorer, ngrams=chosen, weights=scorer.weights[kept][order], scales=scales)


def in_alphabetical_order(ngrams: Ngrams) -> tuple[Ngrams, Array]:
    """Shortest first, then by prefix and word. Also returns where each one was."""
    place, order = np.full(len(ngrams) + 1, ROOT, np.int32), [np.empty(0, int)]
    for length in range(1, ngrams.depth + 1):
        level = np.flatnonzero(ngrams.orders == length)
        level = level[np.lexsort((ngrams.last[level], place[ngrams.prefix[level]]))]
        place[level] = sum(map(len, order)) + np.arange(len(level))
        order.append(level)
    was = np.concatenate(order)
    return Ngrams(place[ngrams.prefix[was]], ngrams.last[was], ngrams.words), was


def masked_like(tokens: Tokens, ngrams: Ngrams) -> Tokens:
    """The tokens, with each word that `ngrams` does not spell out as its short hash."""
    unknown = (
        ngrams.renumbered(Tokens(np.arange(len(tokens.words)), tokens.offsets, tokens.words)) < 0
    )
    words = np.array(tokens.words, object)
    words[unknown] = _masks(words[unknown].tolist())
    return replace(tokens, words=words.tolist())


def pruned(model: BackoffModel, witnesses: Tokens) -> BackoffModel:
    """Without the n-grams of one review, whose probability goes to the back-off weights.

    `witnesses` are numbered by the model's words, with its markers around each review.
    """
    ngrams = model.ngrams
    kept = shared(ngrams, witnesses) | (ngrams.prefix == ROOT)
    ngrams, probability = ngrams.select(np.flatnonzero(kept)), model.probability[kept]
    longer = ngrams.prefix != ROOT
    left, room = (
        1 - np.bincount(ngrams.prefix[longer], mass, len(ngrams))
        for mass in (probability[longer], probability[ngrams.suffixes[longer]])
    )
    backoff = np.where(room < TINY, 1.0, np.maximum(left, TINY) / np.maximum(room, TINY))
    ngrams, order = in_alphabetical_order(ngrams)
    return replace(model, ngrams=ngrams, probability=probability[order], backoff=backoff[order])


def public_words(words: list[str], witnesses: Tokens) -> list[str]:
    """Those of a language model's words that are in two reviews or more, and its markers."""
    last = np.arange(len(words), dtype=np.int32)
    public = shared(Ngrams(np.full_like(last, ROOT), last, words), witnesses)
    return [word for word, kept in zip(words, public, strict=True) if kept or word in MARKERS]


def _masks(words: list[str]) -> list[str]:
    hashed = hash_tokens(as_utf8(words))
    firsts = np.append(hashed.hashes, np.uint32(0))[hashed.offsets[:-1]]
    return [f"{MASK}{short:06x}" for short in short_hash(firsts).tolist()]
