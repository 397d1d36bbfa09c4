"""Which texts a model can read: those that are mostly in words it has met."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from sentilab.features.hashing import sample_of
from sentilab.kernels import Array, kernel
from sentilab.text.tokens import HashedTokens

BITS = 22  # of a word's hash: enough to know a word again, too few to tell which it was
TOKENS_A_USE = 500_000  # a rarer word says nothing of what language a corpus is in
NEEDED = 0.5  # of a text's letters must be in known words, in a model that knows nearly all
FORGIVEN = 12  # the bytes of one unknown word, which may be a name or a slip


@dataclass(frozen=True)
class Vocabulary:
    """The short hashes of known words, their uses, and the share of new text that they cover."""

    words: Array
    uses: Array
    coverage: float

    @classmethod
    def of(cls, pieces: Sequence[HashedTokens]) -> Self:
        """The coverage is as if each use of a word were new (Good, 1953)."""
        uses, sample = np.zeros(1 << BITS, np.uint16), sample_of(pieces)
        for piece in sample:
            _count(piece.hashes, piece.sizes, uses)
        fewest = sum(len(piece.hashes) for piece in sample) // TOKENS_A_USE + 1
        covered = letters = 0
        for piece in sample[:: len(sample) // 4 + 1]:
            covered += piece.sizes[uses[short_hash(piece.hashes)] > fewest].sum()
            letters += piece.sizes.sum()
        words = np.flatnonzero(uses >= fewest).astype(np.uint32)
        scale = np.float32(len(pieces) / len(sample))
        return cls(words, uses[words] * scale, float(covered / max(letters, 1)))

    def __add__(self, other: "Vocabulary") -> "Vocabulary":
        words, places = np.unique(np.append(self.words, other.words), return_inverse=True)
        uses = np.bincount(places, np.append(self.uses, other.uses)).astype(np.float32)
        return Vocabulary(words, uses, self.coverage if len(self.words) else other.coverage)

    def uses_of(self, tokens: HashedTokens) -> Array:
        """How often each token was met. Punctuation and numbers count as the commonest word."""
        uses = np.zeros(1 << BITS, np.float32)
        uses[self.words] = self.uses
        return np.where(tokens.sizes > 0, uses[short_hash(tokens.hashes)], self.uses.max(initial=0))

    def reads(self, tokens: HashedTokens, familiarity: Array) -> Array:
        """A text without words can be read if it is a familiar run of signs, such as :) or 5/5."""
        known, unknown, longest, varied = _tally(
            tokens.hashes, tokens.sizes, tokens.offsets, self._known
        )
        held_against = unknown - np.minimum(longest, np.minimum(FORGIVEN, 3 * known))
        enough = known >= NEEDED * self.coverage**3 * (known + held_against)
        return np.where(known + unknown, (known > 0) & enough, (varied > 0) & (familiarity > 0.5))

    @cached_property
    def _known(self) -> Array:
        known = np.zeros(1 << BITS, bool)
        known[self.words] = True
        return known


@kernel
def short_hash(hashes: Any) -> Any:
    return (hashes * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - BITS)


@kernel
def _count(hashes: Array, sizes: Array, uses: Array) -> None:
    for i in range(len(hashes)):
        word = short_hash(hashes[i])
        uses[word] += (sizes[i] > 0) & (uses[word] != 0xFFFF)


@kernel
def _tally(hashes: Array, sizes: Array, offsets: Array, known: Array) -> Array:
    """Each text's known and unknown letters, longest unknown word, and whether tokens differ."""
    tally = np.zeros((4, len(offsets) - 1), np.int64)
    for document in range(len(offsets) - 1):
        first = np.uint64(offsets[document])
        letters = unknown = longest = varied = 0
        for i in range(first, np.uint64(offsets[document + 1])):
            strange = int(sizes[i]) * (not known[short_hash(hashes[i])])
            letters, unknown, longest = letters + sizes[i], unknown + strange, max(longest, strange)
            varied |= hashes[i] != hashes[first]
        tally[0, document], tally[1, document] = letters - unknown, unknown
        tally[2, document], tally[3, document] = longest, varied
    return tally
