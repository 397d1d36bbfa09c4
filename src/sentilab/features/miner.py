"""Finds every frequent n-gram exactly, level by level.

An n-gram can be frequent only if its prefix is. So the places where frequent n-grams end are kept
in one run for each n-gram, and the next level splits each run by the word that follows. Counting
takes one dense scratch row and no hashing, and most places drop out by order three.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sentilab.errors import SentilabError
from sentilab.features.ngrams import ROOT, Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array, kernel, offsets_of, shares
from sentilab.text.tokens import Tokens
from sentilab.threads import in_threads

MOST_TOKENS = 2**32 - 1  # places are 32-bit and unsigned


@dataclass
class _Runs:
    """Consecutive n-grams of one order, with the places just after their occurrences.

    N-gram `first + g` owns `places[bounds[g]:bounds[g + 1]]`, which are in reading order.
    """

    places: Array
    documents: Array
    bounds: Array
    prefix: Array
    last: Array
    counts: Array
    first: int = ROOT


def count_occurrences(tokens: Tokens, minimums: Sequence[int]) -> tuple[Ngrams, Array]:
    """The n-grams that occur at least `minimums[n - 1]` times, shortest first, and their counts."""
    found = [
        (runs.prefix, runs.last, runs.counts)
        for level in _levels(tokens, minimums, once_a_document=False)
        for runs in level
    ]
    prefix, last, counts = map(np.concatenate, zip(*found, strict=True))
    return Ngrams(prefix, last, tokens.words), counts


def mine(tokens: Tokens, order: int, min_df: int) -> tuple[Ngrams, BinaryRows]:
    """The 1..order-grams in at least `min_df` documents, shortest first, and where they are."""
    if order < 1 or min_df < 1:
        raise SentilabError(f"order and min_df must be at least 1, not {order} and {min_df}.")

    def postings(runs: _Runs) -> _Postings:
        documents = np.empty(runs.counts.sum() + 1, np.int32)
        lengths = np.zeros(len(tokens), np.int64)
        _distinct(runs.documents, runs.bounds, documents, lengths)
        return _Postings(runs.first, runs.prefix, runs.last, runs.counts, documents, lengths)

    levels = _levels(tokens, [min_df] * order, once_a_document=True)
    parts = [part for level in levels for part in in_threads(postings, level)]
    ngrams = Ngrams(
        np.concatenate([part.prefix for part in parts]),
        np.concatenate([part.last for part in parts]),
        tokens.words,
    )
    return ngrams, _transpose(parts, len(ngrams))


@dataclass
class _Postings:
    """The documents that hold each of some consecutive n-grams, and how many each one holds."""

    first: int
    prefix: Array
    last: Array
    counts: Array
    documents: Array
    lengths: Array


def _transpose(parts: list[_Postings], width: int) -> BinaryRows:
    indptr = offsets_of(sum(part.lengths for part in parts))
    indices = np.empty(indptr[-1], np.int32)
    cursors = np.cumsum([indptr[:-1], *(part.lengths for part in parts[:-1])], axis=0)

    def scatter(number: int) -> None:
        part = parts[number]
        _scatter(part.documents, part.counts, part.first, cursors[number], indices)

    in_threads(scatter, range(len(parts)))
    return BinaryRows(indptr, indices, width)


def _levels(
    tokens: Tokens, minimums: Sequence[int], once_a_document: bool
) -> Iterator[list[_Runs]]:
    """Yield each order's n-grams, in a part for each thread. The next order overwrites them."""
    size = len(tokens.ids)
    if size > MOST_TOKENS:
        raise SentilabError(f"{size:,} tokens are more than the limit of {MOST_TOKENS:,}.")
    documents = np.repeat(np.arange(len(tokens), dtype=np.int32), tokens.lengths)
    none = np.empty(0, np.int32)
    places = np.arange(size, dtype=np.uint32)
    level = [_Runs(places, documents, np.array([0, size]), none, none, none)]
    found = 0
    for order, minimum in enumerate(minimums, start=1):
        level = in_threads(partial(_extend, tokens, minimum, once_a_document), level)
        if order == 1:
            level = [_part(level[0], *share) for share in shares(level[0].bounds)]
        for runs in level:
            runs.first, found = found, found + len(runs.last)
        yield level


def _part(runs: _Runs, start: int, stop: int) -> _Runs:
    own = slice(start, stop)
    bounds = runs.bounds[start : stop + 1]
    return _Runs(
        runs.places, runs.documents, bounds, runs.prefix[own], runs.last[own], runs.counts[own]
    )


def _extend(tokens: Tokens, minimum: int, once_a_document: bool, runs: _Runs) -> _Runs:
    """The frequent n-grams that are one word longer."""
    room = (runs.bounds[-1] - runs.bounds[0]) // minimum + 1
    bounds, children = np.empty(room, np.int64), np.empty((room, 3), np.int32)
    copies = np.empty((3, np.diff(runs.bounds).max(initial=0)), np.uint32)
    tally = np.zeros((len(tokens.words) + 1, 3), np.uint32)
    met = np.empty(len(tally) + 1, np.uint32)
    old = (tokens.ids, tokens.offsets, runs.places, runs.documents, runs.bounds)
    count = _split(*old, minimum, once_a_document, copies, tally, met, bounds, children)
    parent, last, counts = children[:count].T.copy()
    prefix = parent + np.int32(runs.first)
    return _Runs(runs.places, runs.documents, bounds[: count + 1].copy(), prefix, last, counts)


@kernel
def _split(
    ids: Array,
    offsets: Array,
    places: Array,
    documents: Array,
    bounds: Array,
    minimum: int,
    once_a_document: bool,
    copies: Array,
    tally: Array,
    met: Array,
    new_bounds: Array,
    children: Array,
) -> int:
    """Sort each run by the next word, in place, and keep the frequent stretches as new runs."""
    run_places, run_documents, run_words = copies[0], copies[1], copies[2]
    occurrences, holders, latest = 0, 1, 2  # the columns of `tally`, which has a row a word
    cursor = latest  # reused once the counting is done
    the_end = len(tally) - 1
    filled = new_bounds[0] = bounds[0]
    count = 0
    for run in range(len(bounds) - 1):
        start, size = bounds[run], bounds[run + 1] - bounds[run]
        for i in range(size):
            place, document = places[start + i], np.uint32(documents[start + i])
            run_places[i], run_documents[i] = place + 1, document
            run_words[i] = ids[place] if place < offsets[document + 1] else the_end

        kinds = 0
        for i in range(size):
            word = met[kinds] = run_words[i]
            kinds += tally[word, occurrences] == 0
            tally[word, occurrences] += 1
            tally[word, holders] += tally[word, latest] != run_documents[i] + 1
            tally[word, latest] = run_documents[i] + 1

        for word in met[:kinds]:
            frequency = tally[word, holders if once_a_document else occurrences]
            tally[word, cursor] = 0
            if frequency >= minimum and word != the_end:
                tally[word, cursor] = filled + 1
                filled += tally[word, occurrences]
                children[count, 0], children[count, 1], children[count, 2] = run, word, frequency
                count += 1
                new_bounds[count] = filled

        for i in range(size):
            after = tally[run_words[i], cursor]
            if after:
                places[after - 1], documents[after - 1] = run_places[i], run_documents[i]
                tally[run_words[i], cursor] = after + 1
        for word in met[:kinds]:
            tally[word, occurrences] = tally[word, holders] = tally[word, latest] = 0
    return count


@kernel
def _distinct(documents: Array, bounds: Array, out: Array, lengths: Array) -> None:
    filled = 0
    for run in range(len(bounds) - 1):
        previous = -1
        for document in documents[bounds[run] : bounds[run + 1]]:
            out[filled] = document
            filled += document != previous
            lengths[np.uint32(document)] += document != previous
            previous = document


@kernel
def _scatter(documents: Array, counts: Array, first: int, cursors: Array, indices: Array) -> None:
    start = 0
    for ngram, count in enumerate(counts):
        for document in documents[start : start + count]:
            indices[np.uint64(cursors[np.uint32(document)])] = first + ngram
            cursors[np.uint32(document)] += 1
        start += count
