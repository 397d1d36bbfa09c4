"""Spells "isn't" as "is not", so that what a model learns of one holds for the other."""

from functools import cache

import numpy as np

from sentilab.kernels import Array, kernel, offsets_of
from sentilab.text.folding import as_utf8
from sentilab.text.tokenizer import hash_tokens
from sentilab.text.tokens import HashedTokens, Tokens, numbering

_REGULAR = "are could dare did do does had has have is might must need ought should was were would"
_WRITTEN = {f"{verb}n't": verb for verb in _REGULAR.split()}
_WRITTEN |= {"ain't": "is", "can't": "can", "shan't": "shall", "won't": "will"}
# The word before "not", if any: treebanks write "is n't".
VERBS = _WRITTEN | {word.replace("'", ""): verb for word, verb in _WRITTEN.items()}
VERBS |= {"cannot": "can", "n't": ""}
SLOT_BITS = 11  # the fewest high bits in which all the words' hashes differ


def spell_out(tokens: Tokens) -> Tokens:
    numbers = numbering(tokens.words)
    first, last = np.tile(np.arange(len(numbers), dtype=np.int32), (2, 1))
    counts = np.ones(len(numbers), np.int32)
    for word in sorted(VERBS.keys() & numbers.keys()):
        spelt = [numbers.setdefault(part, len(numbers)) for part in f"{VERBS[word]} not".split()]
        own = numbers[word]
        first[own], last[own], counts[own] = spelt[0], spelt[-1], len(spelt)
    counts = counts.take(tokens.ids)
    ids, bounds = np.repeat(last.take(tokens.ids), counts), offsets_of(counts)
    ids[bounds[:-1]] = first.take(tokens.ids)
    return Tokens(ids, bounds[tokens.offsets], list(numbers))


def spell_out_hashed(tokens: HashedTokens) -> HashedTokens:
    """The same for hashes."""
    room = 2 * len(tokens.hashes)
    hashes, sizes = np.empty(room, np.uint32), np.empty(room, np.uint8)
    offsets = np.zeros_like(tokens.offsets)
    _spell_out(tokens.hashes, tokens.sizes, tokens.offsets, _table(), hashes, sizes, offsets)
    return HashedTokens(hashes[: offsets[-1]], sizes[: offsets[-1]].copy(), offsets)


@cache
def _table() -> Array:
    """At each contraction's slot: its hash, and those of its first and last word."""
    rows = [f"{word} {verb or 'not'} not" for word, verb in VERBS.items()]
    hashes = hash_tokens(as_utf8(rows)).hashes.reshape(-1, 3)
    table = np.zeros((1 << SLOT_BITS, 3), np.uint32)
    table[0, 0] = 1 << 31  # so that no empty slot holds a hash that leads to it
    table[hashes[:, 0] >> 32 - SLOT_BITS] = hashes
    return table


@kernel
def _spell_out(
    hashes: Array,
    sizes: Array,
    offsets: Array,
    table: Array,
    out: Array,
    out_sizes: Array,
    out_offsets: Array,
) -> None:
    filled, one = np.uint64(0), np.uint64(1)
    for document in range(len(offsets) - 1):
        for at in range(np.uint64(offsets[document]), np.uint64(offsets[document + 1])):
            out[filled], out_sizes[filled] = hashes[at], sizes[at]
            slot = hashes[at] >> np.uint32(32 - SLOT_BITS)
            if table[slot, 0] == hashes[at]:
                out[filled] = table[slot, 1]
                if table[slot, 1] != table[slot, 2]:
                    filled += one
                    out[filled], out_sizes[filled] = table[slot, 2], 3
            filled += one
        out_offsets[document + 1] = filled
