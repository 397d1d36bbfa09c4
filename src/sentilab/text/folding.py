"""Texts as lower-case UTF-8 without markup, made from Arrow's buffers.

Most texts need only a substitute for each character, which a kernel makes. The few with markup or
combining marks go through `clean`, which defines the result for all.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from sentilab.kernels import Array, kernel, offsets_of
from sentilab.text.cleaning import clean

Strings: TypeAlias = Any  # a sequence of str, or an Arrow array of strings

CODE_POINTS = 0x110000
NO_SUBSTITUTE = -1
HANGUL_JAMO = range(0x1100, 0x1200)  # letters, though they combine as marks do
LINE_BREAK = tuple(b"<br />")
LONGEST_ENTITY = 35
PADDING = 8  # bytes after the last text, so that eight can be read from any place in one
SPECIAL = np.array([byte >= 0x80 or byte in b"<&" for byte in range(256)])


class Utf8(NamedTuple):
    """Text i is `data[bounds[i]:bounds[i + 1]]`."""

    data: Array
    bounds: Array

    def part(self, start: int, stop: int) -> "Utf8":
        bounds = self.bounds[start : stop + 1]
        return Utf8(self.data[bounds[0] : bounds[-1]], bounds - bounds[0])

    def strings(self, rows: Array) -> list[str]:
        spans = zip(self.bounds[rows].tolist(), self.bounds[rows + 1].tolist(), strict=True)
        data = self.data.data
        return [str(data[start:stop], "utf-8") for start, stop in spans]


class Folded(NamedTuple):
    """Text i is `data[starts[i]:stops[i]]`, and holds only ASCII and these `characters`."""

    data: Array
    starts: Array
    stops: Array
    characters: set[str]


def as_utf8(texts: Strings) -> Utf8:
    """An Arrow array's own buffers, or the same for a list. A null is an empty text."""
    if hasattr(texts, "combine_chunks"):
        texts = texts.combine_chunks()
    if not hasattr(texts, "buffers"):
        return _encoded(texts)
    kind = {"string": np.int32, "large_string": np.int64}.get(str(texts.type))
    if kind is None or texts.null_count or not len(texts):
        return _encoded([text or "" for text in texts.to_pylist()])
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, kind, texts.offset + len(texts) + 1).astype(np.int64)
    letters = np.frombuffer(data or b"", np.uint8)
    letters.flags.writeable = False  # as a list's are, so that each kernel is compiled once
    return Utf8(letters, bounds).part(texts.offset, len(bounds) - 1)


def _encoded(texts: Sequence[str]) -> Utf8:
    encoded = [text.encode(errors="replace") for text in texts]
    return Utf8(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(list(map(len, encoded))))


def fold(texts: Utf8, cleaned: bool) -> Folded:
    """What `clean(text).lower()` gives, but for spacing; without `cleaned`, `text.lower()`."""
    others, characters = _beyond_ascii(texts.data), set()
    substitutes = np.zeros(ord(max(others, default=" ")) + 1, np.int32)
    for character in others:
        substitutes[ord(character)] = substitute = _substitute(character, cleaned)
        characters.add(chr(max(substitute, 0)))
    data, starts = np.empty(len(texts.data) + PADDING, np.uint8), texts.bounds[:-1].copy()
    stops = np.empty_like(starts)
    _fold(texts.data, texts.bounds, substitutes, cleaned, data, stops)
    if len(rest := np.flatnonzero(stops < 0)):
        slow = _encoded([(clean(t) if cleaned else t).lower() for t in texts.strings(rest)])
        starts[rest], stops[rest] = len(data) + slow.bounds[:-1], len(data) + slow.bounds[1:]
        data = np.concatenate([data, slow.data, data[-PADDING:]])
        characters.update(_beyond_ascii(slow.data))
    return Folded(data, starts, stops, characters)


def _beyond_ascii(data: Array) -> list[str]:
    met = np.zeros(CODE_POINTS, bool)
    highest = _meet(data, met)
    return list(map(chr, np.flatnonzero(met[: highest + 1]).tolist()))


@cache
def _substitute(character: str, cleaned: bool) -> int:
    """The code point that takes a character's place whatever its neighbours are, if any does."""
    folded = (clean(character) if cleaned else character).lower()
    combines = unicodedata.category(character)[0] == "M" or ord(character) in HANGUL_JAMO
    fits = len(folded) == 1 and len(folded.encode()) <= len(character.encode())
    return ord(folded) if fits and not combines and character != "Σ" else NO_SUBSTITUTE


@kernel
def _decode(data: Array, at: int) -> tuple[Any, int]:
    """The code point of two bytes or more that starts at a byte, and its width."""
    lead = np.int64(data[at])
    width = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    point = lead & (0x7F >> width)
    for byte in range(at + 1, min(at + width, len(data))):
        point = point << 6 | data[byte] & 0x3F
    return min(point, CODE_POINTS - 1), width


@kernel
def _meet(data: Array, met: Array) -> int:
    """Mark the code points beyond ASCII, and return the highest. Plain stretches go by at once."""
    highest = 0
    for first in range(0, len(data), 256):
        stretch, bits = data[first : first + 256], np.uint8(0)
        for at in range(len(stretch)):
            bits = np.uint8(bits | stretch[at])
        if bits >= 0x80:
            for at in range(len(stretch)):
                if stretch[at] >= 0xC0:
                    point = _decode(data, first + at)[0]
                    met[point], highest = True, max(highest, point)
    return highest


@kernel
def _fold(
    data: Array, bounds: Array, substitutes: Array, cleaned: bool, out: Array, stops: Array
) -> None:
    """Fold each text into its own place in `out`. One that needs Python gets a stop of -1."""
    for row in range(len(stops)):
        text, folded = data[bounds[row] : bounds[row + 1]], out[bounds[row] : bounds[row + 1]]
        special = False
        for at in range(len(text)):
            byte = text[at]
            folded[at] = byte | np.uint8((byte >= ord("A")) & (byte <= ord("Z"))) << 5
            special |= (byte >= 0x80) | (byte == ord("<")) | (byte == ord("&"))
        size = _fold_special(text, substitutes, cleaned, folded) if special else len(text)
        stops[row] = bounds[row] + size if size >= 0 else -1


@kernel
def _fold_special(text: Array, substitutes: Array, cleaned: bool, folded: Array) -> int:
    """Go over a text whose ASCII is folded already. Returns its new size, or -1."""
    at = size = 0
    while True:
        plain = _plain(text[at:])
        if size < at:
            for i in range(np.uint64(plain)):
                folded[np.uint64(size) + i] = folded[np.uint64(at) + i]
        at, size = at + plain, size + plain
        if at >= len(text):
            return size
        if text[at] >= 0x80:
            point, width = _decode(text, at)
            if point >= len(substitutes) or substitutes[point] <= 0:
                return -1
            at, size = at + width, _encode(substitutes[point], folded, size)
        elif cleaned and text[at] == ord("<"):
            for expected in LINE_BREAK:
                if at == len(text) or text[at] != expected:
                    return -1
                folded[size] = ord(" ")
                at, size = at + 1, size + 1
        elif cleaned and _may_be_entity(text[at : at + LONGEST_ENTITY]):
            return -1
        else:
            folded[size] = text[at]
            at, size = at + 1, size + 1


@kernel
def _plain(text: Array) -> Any:
    """How many bytes come before the first that may need more than lower case."""
    for at in range(np.uint64(len(text))):
        if SPECIAL[text[at]]:
            return np.int64(at)
    return len(text)


@kernel
def _may_be_entity(text: Array) -> bool:
    for byte in text:
        if byte == ord(" "):
            return False
        if byte == ord(";") or byte >= 0x80:
            return True
    return False


@kernel
def _encode(point: int, out: Array, at: int) -> int:
    width = 1 if point < 0x80 else 2 if point < 0x800 else 3 if point < 0x10000 else 4
    for byte in range(at + width - 1, at, -1):
        out[byte] = 0x80 | point & 0x3F
        point >>= 6
    out[at] = point if width == 1 else 0xF00 >> width | point
    return at + width
