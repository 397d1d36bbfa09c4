"""Which texts are copies of one another.

A *copy* differs from a text only in case and spacing, and has its fingerprint. Model files keep
fingerprints, so their values must never change.

A *near-copy* shares most of its opening with a text: it was cut short, lightly edited, or given a
"Read more". Openings are compared as sets of 8-letter shingles, by one-permutation MinHash (Li,
Owen and Zhang, 2012), and candidates are found by hashing pairs of its bins.
"""

from functools import cache
from typing import Any

import numpy as np

from sentilab.kernels import Array, kernel
from sentilab.text.folding import Strings, as_utf8

EMPTY = np.uint64(0)  # the fingerprint of a blank text
OPENING = 256  # bytes, not counting spaces
BINS, BANDS = 32, 10
RESEMBLANCE = 0.55  # the share of shingles that near-copies have in common
FEWEST_SHARED = 12  # bins: texts of a few words are alike by chance
RUN = 16  # ASCII characters that are folded without a branch
UNFILLED = 0xFFFF
FOLDED = 0x3001  # characters from here on have no case, but for a few rare scripts

GOLDEN, STIR = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9)


def fingerprints(texts: Strings) -> Array:
    """64 bits for each text, the same for its copies and in every process."""
    return _sketched(texts, 0)[0]


class Copies:
    """Keeps 72 bytes of each text in a stream of batches."""

    def __init__(self) -> None:
        self._fingerprints = [np.empty(0, np.uint64)]
        self._sketches = [np.empty((0, BINS), np.uint16)]

    def add(self, texts: Strings) -> None:
        prints, sketches = _sketched(texts, OPENING)
        self._fingerprints.append(prints)
        self._sketches.append(sketches)

    def fingerprints(self) -> Array:
        return np.concatenate(self._fingerprints)

    def groups(self) -> Array:
        """For each text, the first of its group. Each resembles that one, so none form chains."""
        exact = first_equal(self.fingerprints())
        slots = np.full(1 << (16 * len(exact)).bit_length(), -1, np.int32)
        leaders = np.empty_like(exact)
        _follow(np.concatenate(self._sketches), exact, slots, leaders)
        # What very many different texts open with is a form's wording, and not one review.
        sizes = np.bincount(leaders[exact == np.arange(len(exact))], minlength=len(exact))
        return np.where(sizes[leaders] > max(20, len(exact) / 20), exact, leaders)


def first_equal(values: Array) -> Array:
    """For each value, the place where it first occurs."""
    _, firsts, places = np.unique(values, return_index=True, return_inverse=True)
    return firsts[places]


def _sketched(texts: Strings, opening: int) -> tuple[Array, Array]:
    data, offsets = as_utf8(texts)
    prints = np.empty(len(texts), np.uint64)
    sketches = np.full((len(texts) if opening else 0, BINS), UNFILLED, np.uint16)
    words = np.empty(int(np.diff(offsets).max(initial=0)) // 4 + 2, np.uint64)
    _sketch(data, offsets, _folding(), opening, words, words.view(np.uint8), prints, sketches)
    return prints, sketches


@cache
def _folding() -> Array:
    """Each character in lower case, or 0 for a space."""
    characters = map(chr, range(FOLDED))
    folded = (
        0 if c.isspace() else ord(f if len(f := c.casefold()) == 1 else c) for c in characters
    )
    return np.fromiter(folded, np.uint32, FOLDED)


@kernel
def _sketch(
    data: Array,
    offsets: Array,
    folding: Array,
    opening: int,
    words: Array,
    letters: Array,
    prints: Array,
    sketches: Array,
) -> None:
    """`letters` and `words` are the same scratch memory, as bytes and as 64-bit words."""
    for row in range(len(prints)):
        count = _fold(data[offsets[row] : offsets[row + 1]], folding, letters)
        letters[count : count + 8] = 0
        state = np.uint64(count)
        for word in words[: (count + 7) // 8]:
            state = (state ^ word) * GOLDEN
            state = (state ^ (state >> np.uint64(32))) * STIR
        prints[row] = state ^ (state >> np.uint64(29))

        shingle = np.uint64(0)
        for letter in letters[: min(count, opening)]:
            if letter >= 48:  # punctuation does not count
                shingle = shingle << np.uint64(8) | np.uint64(letter)
                mixed = (shingle ^ (shingle >> np.uint64(29))) * GOLDEN
                place, value = mixed >> np.uint64(59), np.uint16(mixed >> np.uint64(43))
                sketches[row, place] = min(sketches[row, place], value)


@kernel
def _fold(text: Array, folding: Array, letters: Array) -> int:
    """Write the text in lower case and without spaces. Returns how many bytes that takes."""
    # Unsigned places spare Numba's check for negative ones, which would double the time.
    one, run = np.uint64(1), np.uint64(RUN)
    at, count, end = np.uint64(0), np.uint64(0), np.uint64(len(text))
    while at < end:
        while at + run <= end and _is_ascii(text, at):
            for step in range(RUN):
                letters[count] = letter = folding[text[at + np.uint64(step)]]
                count += np.uint64(letter != 0)
            at += run
        if at == end:
            break
        byte = text[at]
        at += one
        if byte < 128:
            letters[count] = letter = folding[byte]
            count += np.uint64(letter != 0)
            continue
        code = np.int64(byte) & (0x1F if byte < 0xE0 else 0x0F if byte < 0xF0 else 0x07)
        while at < end and text[at] & 0xC0 == 0x80:
            code = code << 6 | text[at] & 0x3F
            at += one
        code = np.int64(folding[code]) if code < FOLDED else code
        while code:
            letters[count] = code & 0x7F | 0x80
            count += one
            code >>= 7
    return int(count)


@kernel
def _is_ascii(text: Array, at: np.uint64) -> bool:
    bits = 0
    for step in range(RUN):
        bits |= text[at + np.uint64(step)]
    return bits < 128


@kernel
def _follow(sketches: Array, exact: Array, slots: Array, leaders: Array) -> None:
    """Each text follows the first leader that it is found to resemble, or becomes a leader."""
    for row in range(len(exact)):
        leaders[row] = row if exact[row] == row else leaders[exact[row]]
        if exact[row] != row:
            continue
        for band in range(BANDS):
            other = slots[_slot(sketches[row], band, len(slots))]
            if other >= 0 and _resemble(sketches[row], sketches[other]):
                leaders[row] = other
                break
        if leaders[row] == row:
            for band in range(BANDS):
                slots[_slot(sketches[row], band, len(slots))] = row


@kernel
def _slot(sketch: Array, band: int, slots: int) -> Any:
    first, second = np.int64(sketch[2 * band]), np.int64(sketch[2 * band + 1])
    key = np.uint64(band << 32 | first << 16 | second) * GOLDEN
    return np.int64(key >> np.uint64(32)) & (slots - 1)


@kernel
def _resemble(one: Array, other: Array) -> bool:
    shared = either = 0
    for place in range(BINS):
        either += min(one[place], other[place]) != UNFILLED
        shared += one[place] == other[place] != UNFILLED
    return shared > max(RESEMBLANCE * either, FEWEST_SHARED)
