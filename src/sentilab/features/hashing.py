"""N-grams as the buckets of their hashes (Weinberger et al., ICML 2009), which keep no text.

Words have buckets of their own, below those of phrases, numbers and punctuation. Only the buckets
that a corpus fills become columns, so a model is as small as one of exact n-grams.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array, kernel, offsets_of
from sentilab.text.tokens import HashedTokens
from sentilab.threads import in_threads, streamed, thread_count

BUCKETS, WORD_BUCKETS = 1 << 24, 1 << 20
SAMPLE = 16_000_000  # tokens: the n-grams of more would leave few buckets empty
SAMPLE_RUNS = 16
NO_COLUMN = -1
GOLDEN, ODD = np.uint32(0x9E3779B1), np.uint32(0x85EBCA6B)


@dataclass(frozen=True)
class HashedNgrams:
    """Column c is the 1..`order`-grams that fall into `buckets[c]`. The buckets are rising."""

    buckets: Array
    order: int

    def __len__(self) -> int:
        return len(self.buckets)

    @classmethod
    def repeated(cls, pieces: Sequence[HashedTokens], order: int, lone_words: bool) -> Self:
        """The buckets that n-grams fall into twice or more, and if asked those of all words."""
        threads = max(min(thread_count(), len(pieces), 4), 1)

        def meet(thread: int) -> Array:
            met = np.zeros((BUCKETS // 32, 2), np.uint32)
            for piece in pieces[thread::threads]:
                _meet(piece.hashes, piece.sizes, piece.offsets, order, _scratch(piece, order), met)
            return met.T

        (once, twice), *others = in_threads(meet, range(threads))
        for other_once, other_twice in others:
            twice |= other_twice | once & other_once
            once |= other_once
        if lone_words:
            twice[: WORD_BUCKETS // 32] = once[: WORD_BUCKETS // 32]
        buckets = np.empty(np.bitwise_count(twice).sum(), np.uint32)
        _list_bits(twice.copy(), buckets)
        return cls(buckets, order)

    @property
    def word_columns(self) -> int:
        """How many columns, which are the first, are of single words."""
        return int(np.searchsorted(self.buckets, np.uint32(WORD_BUCKETS)))

    def rows(self, tokens: HashedTokens) -> BinaryRows:
        """The columns in each document, once each."""
        indices = np.empty(self.order * len(tokens.hashes) + 1, np.int32)
        seen = np.zeros(len(self) // 32 + 1, np.uint32)
        indptr, scratch = np.zeros_like(tokens.offsets), _scratch(tokens, self.order)
        _rows(
            tokens.hashes,
            tokens.sizes,
            tokens.offsets,
            self.order,
            self.index,
            scratch,
            seen,
            indptr,
            indices,
        )
        return BinaryRows(indptr, indices[: indptr[-1]], len(self))

    def columns(self, tokens: HashedTokens) -> Array:
        """At [n - 1, i], the column of the n-gram that ends at token i, or NO_COLUMN."""
        columns = np.full((self.order, len(tokens.hashes)), NO_COLUMN, np.int32)
        _columns(
            tokens.hashes,
            tokens.sizes,
            tokens.offsets,
            self.index,
            _scratch(tokens, self.order),
            columns,
        )
        return columns

    @cached_property
    def index(self) -> Array:
        """For each 32 buckets, a bit for each that is a column, and the columns before them.

        It is a sixteenth of a table of columns, and so stays in the processor's cache.
        """
        index = np.zeros((BUCKETS // 32, 2), np.uint32)
        _index(self.buckets, index)
        return index


def sample_of(pieces: Sequence[HashedTokens], tokens: int = SAMPLE) -> Sequence[HashedTokens]:
    """Evenly spaced runs of documents, which are the same wherever the pieces were cut."""
    if (step := sum(len(piece.hashes) for piece in pieces) // tokens + 1) == 1:
        return pieces
    firsts = offsets_of([len(piece) for piece in pieces])
    runs = np.linspace(0, firsts[-1], SAMPLE_RUNS * step + 1).astype(int)
    return [
        piece.span(start, stop)
        for piece, first in zip(pieces, firsts, strict=False)
        for start, stop in list(pairwise(np.clip(runs - first, 0, len(piece)).tolist()))[::step]
        if start < stop
    ]


def all_rows(ngrams: HashedNgrams, pieces: list[HashedTokens]) -> BinaryRows:
    """The rows of a corpus. Empties the list as it goes, so that both need not fit in memory."""
    room = ngrams.order * sum(len(piece.hashes) for piece in pieces)
    indices, lengths, filled = np.empty(room, np.int32), [np.empty(0, np.int64)], 0
    for rows in streamed(ngrams.rows, (pieces.pop(0) for _ in range(len(pieces)))):
        indices[filled : filled + len(rows.indices)] = rows.indices
        filled += len(rows.indices)
        lengths.append(np.diff(rows.indptr))
    return BinaryRows(offsets_of(np.concatenate(lengths)), indices[:filled], len(ngrams))


def _scratch(tokens: HashedTokens, order: int) -> Array:
    """Room for the running hashes of the longest document, and for its buckets."""
    return np.empty((2, order * tokens.lengths.max(initial=0)), np.uint32)


@kernel
def _mixed(hashed: Any) -> Any:
    hashed = np.uint32(hashed)
    return np.uint32(np.uint32(hashed ^ hashed >> np.uint32(15)) * GOLDEN)


@kernel
def _phrase_bucket(hashed: Any) -> Any:
    spread = np.uint64(hashed) * np.uint64(BUCKETS - WORD_BUCKETS) >> np.uint64(32)
    return np.uint32(spread + np.uint64(WORD_BUCKETS))


@kernel
def _buckets(hashes: Array, sizes: Array, order: int, running: Array, out: Array) -> int:
    """A document's unigrams' buckets, then its bigrams', and so on. Returns how many there are."""
    for i in range(len(hashes)):
        running[i] = hashed = _mixed(hashes[i])
        word = np.uint32(np.uint64(hashed) * np.uint64(WORD_BUCKETS) >> np.uint64(32))
        out[i] = word if sizes[i] else _phrase_bucket(hashed)
    filled = len(hashes)
    for n in range(1, order):
        last, level = hashes[n:], out[filled:]
        for i in range(len(last)):
            running[i] = hashed = _mixed(np.uint32(running[i] * ODD) + last[i])
            level[i] = _phrase_bucket(hashed)
        filled += len(last)
    return filled


@kernel
def _bit(number: Any) -> Any:
    """The bit that stands for a number in its block of 32."""
    return np.uint32(np.uint32(1) << (number & np.uint32(31)))


@kernel
def _ones(bits: Any) -> Any:
    """How many of 32 bits are set. The compiler knows this recipe, and makes it one instruction."""
    bits = np.uint32(bits - (bits >> np.uint32(1) & np.uint32(0x55555555)))
    bits = np.uint32(
        (bits & np.uint32(0x33333333)) + (bits >> np.uint32(2) & np.uint32(0x33333333))
    )
    bits = np.uint32(bits + (bits >> np.uint32(4))) & np.uint32(0x0F0F0F0F)
    return np.uint32(bits * np.uint32(0x01010101)) >> np.uint32(24)


@kernel
def _look_up(index: Array, buckets: Array) -> None:
    """Replace each bucket by its column plus one, or by 0."""
    for i in range(len(buckets)):
        block, place = buckets[i] >> np.uint32(5), buckets[i] & np.uint32(31)
        bits = np.uint32(index[block, 0] << (np.uint32(31) - place))
        buckets[i] = (index[block, 1] + _ones(bits)) * (bits >> np.uint32(31))


@kernel
def _index(buckets: Array, index: Array) -> None:
    for column in range(len(buckets) - 1, -1, -1):
        block = buckets[column] >> np.uint32(5)
        index[block, 0] |= _bit(buckets[column])
        index[block, 1] = column


@kernel
def _meet(
    hashes: Array, sizes: Array, offsets: Array, order: int, scratch: Array, met: Array
) -> None:
    """For each 32 buckets, `met` has a bit for each that was met, and for each that was again."""
    running, buckets = scratch[0], scratch[1]
    for document in range(len(offsets) - 1):
        own = slice(offsets[document], offsets[document + 1])
        for i in range(_buckets(hashes[own], sizes[own], order, running, buckets)):
            block, bit = buckets[i] >> np.uint32(5), _bit(buckets[i])
            met[block, 1] |= met[block, 0] & bit
            met[block, 0] |= bit


@kernel
def _list_bits(blocks: Array, buckets: Array) -> None:
    filled = 0
    for block in range(len(blocks)):
        bits = np.int64(blocks[block])
        while bits:
            below_lowest = (bits & -bits) - 1
            buckets[filled] = 32 * block + np.int64(_ones(np.uint32(below_lowest)))
            bits, filled = bits & (bits - 1), filled + 1


@kernel
def _rows(
    hashes: Array,
    sizes: Array,
    offsets: Array,
    order: int,
    index: Array,
    scratch: Array,
    seen: Array,
    indptr: Array,
    out: Array,
) -> None:
    """`seen` has a bit for each column in the document, so that it fits the processor's cache."""
    running, buckets, filled = scratch[0], scratch[1], np.uint64(0)
    for document in range(len(offsets) - 1):
        own = slice(offsets[document], offsets[document + 1])
        found = buckets[: _buckets(hashes[own], sizes[own], order, running, buckets)]
        _look_up(index, found)
        known = np.uint64(0)
        for column in found:
            found[known] = column - np.uint32(1)
            known += np.uint64(column != 0)
        first = filled
        for column in found[:known]:
            bits = seen[column >> np.uint32(5)]
            seen[column >> np.uint32(5)] = bits | _bit(column)
            out[filled] = column
            filled += np.uint64(bits & _bit(column) == 0)
        for column in out[first:filled]:
            seen[np.uint32(column) >> np.uint32(5)] = 0
        indptr[document + 1] = filled


@kernel
def _columns(
    hashes: Array, sizes: Array, offsets: Array, index: Array, scratch: Array, columns: Array
) -> None:
    running, buckets = scratch[0], scratch[1]
    for document in range(len(offsets) - 1):
        start, stop = offsets[document], offsets[document + 1]
        count = _buckets(hashes[start:stop], sizes[start:stop], len(columns), running, buckets)
        _look_up(index, buckets[:count])
        i = 0
        for n in range(len(columns)):
            for end in range(start + n, stop):
                columns[n, end] = np.int64(buckets[i]) - 1
                i += 1
