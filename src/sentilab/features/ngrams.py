"""A set of n-grams as a trie of integers, and how to find them in documents."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array, kernel, offsets_of, shares
from sentilab.text.tokens import Tokens, numbering
from sentilab.threads import in_threads

ROOT = -1
ABSENT = -2


@dataclass(frozen=True)
class Ngrams:
    """N-gram g is the n-gram `prefix[g]` (ROOT for a unigram) and then the word `last[g]`.

    Every prefix of an n-gram is in the set, and comes before it.
    """

    prefix: Array
    last: Array
    words: list[str]

    def __len__(self) -> int:
        return len(self.last)

    @cached_property
    def orders(self) -> Array:
        orders = np.empty(len(self), np.int32)
        _measure(self.prefix, orders)
        return orders

    @cached_property
    def depth(self) -> int:
        return int(self.orders.max(initial=0))

    @cached_property
    def suffixes(self) -> Array:
        """Each n-gram without its first word. That is at least as frequent, so it was mined too."""
        suffix = np.full(len(self), ROOT, np.int32)
        for order in range(2, self.depth + 1):
            level = np.flatnonzero(self.orders == order)
            suffix[level] = self.find(suffix[self.prefix[level]], self.last[level])
        return suffix

    def spell(self, ngram: int) -> str:
        word = self.words[self.last[ngram]]
        return word if self.prefix[ngram] == ROOT else f"{self.spell(self.prefix[ngram])} {word}"

    def names(self) -> list[str]:
        names: list[str] = []
        for prefix, last in zip(self.prefix.tolist(), self.last.tolist(), strict=True):
            word = self.words[last]
            names.append(word if prefix == ROOT else f"{names[prefix]} {word}")
        return names

    def union(self, other: "Ngrams") -> tuple["Ngrams", Array]:
        """These n-grams and then the new ones of `other`; and the number of each of `other`."""
        numbers = numbering(self.words)
        renumbered = [numbers.setdefault(word, len(numbers)) for word in other.words]
        other_last = np.array(renumbered, np.int32)[other.last]
        place = np.full(len(other) + 1, ROOT, np.int32)
        prefixes, lasts = [self.prefix], [self.last]
        for order in np.unique(other.orders):
            level = np.flatnonzero(other.orders == order)
            prefix, last = place[other.prefix[level]], other_last[level]
            found = self.find(prefix, last)
            new = found == ABSENT
            found[new] = sum(map(len, lasts)) + np.arange(new.sum())
            place[level] = found
            prefixes.append(prefix[new])
            lasts.append(last[new])
        return Ngrams(np.concatenate(prefixes), np.concatenate(lasts), list(numbers)), place[:-1]

    def select(self, ngrams: Array) -> "Ngrams":
        """These, in rising order. The prefix of each must be among them."""
        prefix = self.prefix[ngrams]
        prefix[prefix != ROOT] = np.searchsorted(ngrams, prefix[prefix != ROOT])
        return Ngrams(prefix, self.last[ngrams], self.words)

    def find(self, prefix: Array, last: Array) -> Array:
        """The number of each given n-gram, or ABSENT."""
        found = np.empty(len(last), np.int32)
        _find(self._table, prefix, last, found)
        return found

    def renumbered(self, tokens: Tokens) -> Array:
        """The tokens' ids among this set's words."""
        return tokens.ids if tokens.words is self.words else tokens.numbered(self._numbers)

    def rows(self, tokens: Tokens, repeats: bool = False) -> BinaryRows:
        """The n-grams in each document: once each or, with `repeats`, as often as they occur."""
        ids, table, depth = self.renumbered(tokens), self._table, self.depth

        def match(share: tuple[int, int]) -> tuple[Array, Array]:
            offsets = tokens.offsets[share[0] : share[1] + 1]
            lengths = np.zeros(len(offsets) - 1, np.int64)
            out = np.empty((offsets[-1] - offsets[0]) * depth + 1, np.int32)
            seen = np.zeros(0 if repeats else len(self), bool)
            scratch = np.empty((3, np.diff(offsets).max(initial=0) + 1), np.int32)
            _match(table, depth, ids, offsets, seen, scratch, out, lengths)
            out.resize(lengths.sum(), refcheck=False)
            return lengths, out

        lengths, indices = zip(*in_threads(match, shares(tokens.offsets)), strict=True)
        joined = indices[0] if len(indices) == 1 else np.concatenate(indices)
        return BinaryRows(offsets_of(np.concatenate(lengths)), joined, len(self))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return numbering(self.words)

    @cached_property
    def _table(self) -> Array:
        """An open-addressed hash table with rows of (prefix, last, n-gram), a third full."""
        table = np.full((3 * len(self) + 1, 3), ABSENT, np.int32)
        _fill(table, self.prefix, self.last)
        return table


@kernel
def _measure(prefix: Array, orders: Array) -> None:
    for ngram in range(len(prefix)):
        orders[ngram] = 1 if prefix[ngram] == ROOT else orders[prefix[ngram]] + 1


@kernel
def _home(table: Array, prefix: int, last: int) -> Any:
    key = np.uint64(np.int64(prefix) << 32 | np.int64(last) & 0xFFFFFFFF)
    mixed = key * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
    return np.uint32(mixed * np.uint64(len(table)) >> np.uint64(32))


@kernel
def _slot(table: Array, prefix: int, last: int) -> Any:
    """The row that holds an n-gram, or the empty one where it would go."""
    slot = _home(table, prefix, last)
    while table[slot, 0] != ABSENT and (table[slot, 0] != prefix or table[slot, 1] != last):
        slot = np.uint32(slot + 1 if slot + 1 < len(table) else 0)
    return slot


@kernel
def _fill(table: Array, prefix: Array, last: Array) -> None:
    for ngram in range(len(last)):
        slot = _slot(table, prefix[ngram], last[ngram])
        table[slot, 0], table[slot, 1], table[slot, 2] = prefix[ngram], last[ngram], ngram


@kernel
def _find(table: Array, prefix: Array, last: Array, found: Array) -> None:
    """The first loop of each block only brings rows into the cache, many at a time."""
    for start in range(0, len(found), 512):
        stop = min(start + 512, len(found))
        for i in range(start, stop):
            found[i] = table[_home(table, prefix[i], last[i]), 2]
        for i in range(start, stop):
            if found[i] != ABSENT:
                found[i] = table[_slot(table, prefix[i], last[i]), 2]


@kernel
def _match(
    table: Array,
    depth: int,
    ids: Array,
    offsets: Array,
    seen: Array,
    scratch: Array,
    out: Array,
    lengths: Array,
) -> None:
    """Extend all of a document's matches by a word at a time, so that their look-ups overlap."""
    prefixes, places, lasts = scratch[0], scratch[1], scratch[2]
    filled = 0
    for document in range(len(lengths)):
        words, first = ids[offsets[document] : offsets[document + 1]], filled
        alive = len(words)
        for i in range(alive):
            prefixes[i], places[i] = ROOT, i
        for _ in range(depth):
            for i in range(alive):
                lasts[i] = words[np.uint32(places[i])]
            found, alive = out[filled : filled + alive], 0
            _find(table, prefixes, lasts, found)
            for i, ngram in enumerate(found):
                out[filled] = ngram
                filled += ngram >= 0
                prefixes[alive], places[alive] = ngram, places[i] + 1
                alive += (ngram >= 0) & (places[alive] < len(words))
        if len(seen):
            found, filled = out[first:filled], first
            for ngram in found:
                out[filled] = ngram
                filled += not seen[np.uint32(ngram)]
                seen[np.uint32(ngram)] = True
            for ngram in out[first:filled]:
                seen[np.uint32(ngram)] = False
        lengths[document] = filled - first
