"""Which texts a model can read: those that are mostly in words it has met."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from sentilab.features.hashing import sample_of
from sentilab.features.min_df import nbsvm_min_df
from sentilab.kernels import Array, kernel
from sentilab.text.tokens import HashedTokens

BITS = 22  # of a word's hash: enough to know a word again, too few to tell which it was
COMMON = 1 / 10_000  # of all uses
TOKENS_FOR_COVERAGE = 3_000_000
UNKNOWN, RARE, USUAL = range(3)
LONG = 4  # bytes: a shorter word counts for less, since many languages have "no" and "la"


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
        sampled, whole = (sum(len(piece.hashes) for piece in each) for each in (sample, pieces))
        fewest = nbsvm_min_df(sampled)
        covered = letters = 0
        for piece in sample_of(sample, TOKENS_FOR_COVERAGE):
            covered += piece.sizes[uses[short_hash(piece.hashes)] > fewest].sum()
            letters += piece.sizes.sum()
        words = np.flatnonzero(uses >= fewest).astype(np.uint32)
        scale = np.float32(whole / max(sampled, 1))
        return cls(words, uses[words] * scale, float(covered / max(letters, 1)))

    def __add__(self, other: "Vocabulary") -> "Vocabulary":
        words, places = np.unique(np.append(self.words, other.words), return_inverse=True)
        uses = np.bincount(places, np.append(self.uses, other.uses)).astype(np.float32)
        return Vocabulary(words, uses, self.coverage if len(self.words) else other.coverage)

    def uses_of(self, tokens: HashedTokens) -> Array:
        """How often each token was met. Punctuation and numbers count as the commonest word."""
        uses = self._uses_by_hash[short_hash(tokens.hashes)]
        return np.where(tokens.sizes > 0, uses, self.uses.max(initial=0))

    def reads(self, tokens: HashedTokens, familiarity: Array) -> Array:
        """Whether a text's usual words, and half its rare ones, outweigh its unknown ones.

        The less a vocabulary covers, the less an unknown word tells. One may be a name or a slip.
        A text without words can be read if it is a familiar run of signs, such as :) or 5/5.
        """
        tally = np.empty((5, len(tokens)), np.int64)
        _tally(tokens.hashes, tokens.sizes, tokens.offsets, self._grades, tally)
        unknown, rare, usual, weightiest, varied = tally
        known = usual + rare
        against = self.coverage**3 * (unknown - np.minimum(weightiest, 3 * known))
        by_words = (known > 0) & (usual + rare / 2 >= against)
        return np.where(known + unknown, by_words, (varied > 0) & (familiarity > 0.5))

    @cached_property
    def _uses_by_hash(self) -> Array:
        uses = np.zeros(1 << BITS, np.float32)
        uses[self.words] = self.uses
        return uses

    @cached_property
    def _grades(self) -> Array:
        grades = np.zeros(1 << BITS, np.uint8)
        grades[self.words] = np.where(self.uses >= max(COMMON * self.uses.sum(), 2), USUAL, RARE)
        return grades


def short_hash(hashes: Any) -> Any:
    return (hashes * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - BITS)


_short_hash = kernel(short_hash)


@kernel
def _count(hashes: Array, sizes: Array, uses: Array) -> None:
    for i in range(len(hashes)):
        word = _short_hash(hashes[i])
        uses[word] += (sizes[i] > 0) & (uses[word] != 0xFFFF)


@kernel
def _tally(hashes: Array, sizes: Array, offsets: Array, grades: Array, tally: Array) -> None:
    """Each text's weight of each grade, its weightiest unknown word, and if its tokens differ."""
    for text in range(len(offsets) - 1):
        first = np.uint64(offsets[text])
        unknown = rare = usual = weightiest = varied = 0
        for i in range(first, np.uint64(offsets[text + 1])):
            grade, weight = grades[_short_hash(hashes[i])], min(max(sizes[i], 1), LONG) - 1
            unknown += weight * (grade == UNKNOWN)
            rare += weight * (grade == RARE)
            usual += weight * (grade == USUAL)
            weightiest = max(weightiest, weight * (grade == UNKNOWN))
            varied |= hashes[i] != hashes[first]
        tally[0, text], tally[1, text], tally[2, text] = unknown, rare, usual
        tally[3, text], tally[4, text] = weightiest, varied
