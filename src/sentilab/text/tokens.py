"""Tokenized documents, as one array of word ids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat

import numpy as np

from sentilab.kernels import Array, kernel, offsets_of

UNKNOWN = -1


@dataclass(frozen=True)
class Tokens:
    """Document d is `ids[offsets[d]:offsets[d + 1]]`; each id indexes `words` or is UNKNOWN."""

    ids: Array
    offsets: Array
    words: list[str]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[str]]:
        for start, stop in pairwise(self.offsets.tolist()):
            yield [self.words[word] for word in self.ids[start:stop].tolist()]

    def __getitem__(self, rows: Array | slice) -> "Tokens":
        """The documents that an index array, a mask or a slice selects."""
        return Tokens(*_segments(self.ids, self.offsets, rows), self.words)

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    @property
    def lengths(self) -> Array:
        return np.diff(self.offsets)

    def lines(self) -> Iterator[bytes]:
        """Each document in UTF-8, with a space after each word."""
        spelt = spellings(self.words)
        for first in range(0, len(self), 4096):
            bounds = self.offsets[first : first + 4097]
            letters, offsets = _segments(*spelt, self.ids[bounds[0] : bounds[-1]])
            text = letters.tobytes()
            for start, stop in pairwise(offsets[bounds - bounds[0]].tolist()):
                yield text[start:stop]

    def where(self, keep: Array) -> "Tokens":
        """The same documents with only the tokens that the mask keeps."""
        return Tokens(self.ids[keep], offsets_of(keep)[self.offsets], self.words)

    def endings(self, count: int) -> "Tokens":
        """The last so many tokens of each document."""
        left = np.repeat(self.offsets[1:], self.lengths) - np.arange(len(self.ids))
        return self.where(left <= count)

    def in_vocabulary(self, words: list[str], unknown: int = UNKNOWN) -> "Tokens":
        """The same documents, numbered by another list of words."""
        return Tokens(self.numbered(numbering(words), unknown), self.offsets, words)

    def numbered(self, numbers: dict[str, int], unknown: int = UNKNOWN) -> Array:
        found = [*map(numbers.get, self.words, repeat(unknown)), unknown]
        return np.array(found, np.int32)[self.ids]


@dataclass(frozen=True)
class HashedTokens:
    """Documents as in `Tokens`, with each token's hash, and its size in bytes if it is a word."""

    hashes: Array
    sizes: Array
    offsets: Array

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def span(self, start: int, stop: int) -> "HashedTokens":
        """Consecutive documents, without a copy of their tokens."""
        own, offsets = slice(*self.offsets[[start, stop]]), self.offsets[start : stop + 1]
        return HashedTokens(self.hashes[own], self.sizes[own], offsets - offsets[0])

    def closed_up(self, kept: Array) -> "HashedTokens":
        """The documents that a mask keeps. They move within these arrays, which spoils them."""
        hashes, offsets = _segments(self.hashes, self.offsets, kept, in_place=True)
        sizes, _ = _segments(self.sizes, self.offsets, kept, in_place=True)
        return HashedTokens(hashes, sizes, offsets)

    @property
    def lengths(self) -> Array:
        return np.diff(self.offsets)


def numbering(words: Sequence[str]) -> dict[str, int]:
    return dict(zip(words, range(len(words)), strict=True))


def pack(words: Sequence[str]) -> Array:
    """Words as UTF-8 bytes, each followed by a space, which no word holds."""
    return np.frombuffer(bytearray(" ".join([*words, ""]).encode()), np.uint8)


def unpack(letters: Array) -> list[str]:
    return letters.tobytes().decode().split(" ")[:-1]


def spellings(words: Sequence[str]) -> tuple[Array, Array]:
    """The packed words, and the offsets that bound each one with its space."""
    letters = pack(words)
    return letters, np.append(0, np.flatnonzero(letters == ord(" ")) + 1)


def _segments(
    values: Array, offsets: Array, chosen: Array | slice, in_place: bool = False
) -> tuple[Array, Array]:
    """The chosen segments of `values`, end to end, and their offsets."""
    starts, new_offsets = offsets[:-1][chosen], offsets_of(np.diff(offsets)[chosen])
    out = values[: new_offsets[-1]] if in_place else np.empty(new_offsets[-1], values.dtype)
    _gather(values, np.ascontiguousarray(starts), new_offsets, out)
    return out, new_offsets


@kernel
def _gather(values: Array, starts: Array, offsets: Array, out: Array) -> None:
    for row, start in enumerate(starts):
        source, target = values[start:], out[offsets[row] : offsets[row + 1]]
        for i in range(len(target)):
            target[i] = source[i]
