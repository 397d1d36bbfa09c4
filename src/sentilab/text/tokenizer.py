"""From texts to word ids, in one pass over their bytes.

The style "words" is the first paper's: no markup, and stop words, contractions, punctuation and
emoji all kept. The style "terms" is scikit-learn's token pattern, as in the second paper.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np

from sentilab.errors import SentilabError
from sentilab.kernels import Array, ahead, in_threads, kernel, offsets_of, shares
from sentilab.text.characters import (
    APOSTROPHE,
    LETTER,
    MARK,
    SPACE,
    role_in_terms,
    role_in_words,
)
from sentilab.text.cleaning import clean
from sentilab.text.tokens import Tokens, unpack

Style = Literal["words", "terms"]
BATCH = 10_000


def as_tokens(documents: Tokens | Iterable[str]) -> Tokens:
    """Lets an estimator take raw texts, or the workflow's cached tokens."""
    return documents if isinstance(documents, Tokens) else tokenize(as_texts(documents))


def as_texts(documents: Iterable[str]) -> list[str]:
    if isinstance(documents, str) or getattr(documents, "ndim", 1) != 1:
        raise SentilabError("Expected a list or a single column of texts.")
    texts = list(documents)
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            raise SentilabError(f"Expected texts, but item {number} is {text!r}.")
    return texts


def tokenize(texts: Sequence[str], style: Style = "words") -> Tokens:
    return tokenize_batches((texts[at : at + BATCH] for at in range(0, len(texts), BATCH)), style)


def tokenize_batches(batches: Iterable[Sequence[str]], style: Style = "words") -> Tokens:
    """Tokenize a stream of texts. Words are numbered in order of first appearance."""
    numbers: dict[str, int] = {}
    ids, lengths = [np.empty(0, np.int32)], [np.empty(0, np.int64)]
    for batch in ahead(batches):
        for part in _tokenize_batch(batch, style):
            renumber = [numbers.setdefault(word, len(numbers)) for word in part.words]
            ids.append(np.array(renumber, np.int32).take(part.ids))
            lengths.append(part.lengths)
    tokens = Tokens(np.concatenate(ids), offsets_of(np.concatenate(lengths)), list(numbers))
    if style == "terms":
        return without(tokens, {word for word in tokens.words if len(word) == 1})
    return tokens


def without(tokens: Tokens, words: set[str] | frozenset[str]) -> Tokens:
    kept = np.array([word not in words for word in tokens.words], bool)
    return tokens.where(kept[tokens.ids])


def _tokenize_batch(texts: Sequence[str], style: Style) -> list[Tokens]:
    prepared = map(clean, texts) if style == "words" else texts
    encoded = [text.lower().encode(errors="replace") for text in prepared]
    bounds = offsets_of([len(text) for text in encoded])
    data = np.frombuffer(b"".join(encoded), np.uint8)
    roles = _roles(data, style)

    def scan(share: tuple[int, int]) -> Tokens:
        ends = bounds[share[0] : share[1] + 1]
        size = int(ends[-1] - ends[0])
        starts, stops = np.empty((2, size), np.int64)
        offsets = np.zeros(len(ends), np.int64)
        count = _find_tokens(data, ends, roles, starts, stops, offsets)
        ids, letters = np.empty(count, np.int32), np.empty(size + count, np.uint8)
        slots = 1 << 16
        while (written := _number(data, starts, stops, ids, letters, *_table(slots))) < 0:
            slots *= 8
        return Tokens(ids, offsets, unpack(letters[:written]))

    return in_threads(scan, shares(bounds))


def _roles(data: Array, style: Style) -> Array:
    """A table from code point to role, filled only for the characters that occur."""
    role = role_in_words if style == "words" else role_in_terms
    beyond_ascii = set(data[data >= 0x80].tobytes().decode())
    characters = [*map(chr, range(0x80)), *beyond_ascii]
    roles = np.zeros(0x110000, np.uint8)
    roles[[ord(character) for character in characters]] = list(map(role, characters))
    return roles


def _table(slots: int) -> tuple[Array, Array, Array]:
    """An empty hash table of words: keys, numbers, and where each word first stood."""
    return np.zeros(slots, np.uint64), np.empty(slots, np.int32), np.empty(slots, np.int64)


@kernel
def _character(data: Array, at: int) -> tuple[Any, int]:
    """The UTF-8 code point at a byte, and the byte after it."""
    lead = np.int64(data[at])
    if lead < 0x80:
        return lead, at + 1
    width = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    point = lead & (0x7F >> width)
    for byte in range(at + 1, at + width):
        point = point << 6 | data[byte] & 0x3F
    return point, at + width


@kernel
def _find_tokens(
    data: Array, bounds: Array, roles: Array, starts: Array, stops: Array, offsets: Array
) -> int:
    count = 0
    for document in range(len(bounds) - 1):
        at, end = bounds[document], bounds[document + 1]
        while at < end:
            start = at
            point, at = _character(data, at)
            first = roles[point]
            if first in (SPACE, MARK):
                continue
            while at < end:
                point, after = _character(data, at)
                role = roles[point]
                if role == APOSTROPHE and after < end:
                    role = LETTER if roles[_character(data, after)[0]] == LETTER else role
                if not ((role == LETTER and first == LETTER) or role == MARK):
                    break
                at = after
            starts[count], stops[count] = start, at
            count += 1
        offsets[document + 1] = count
    return count


@kernel
def _number(
    data: Array,
    starts: Array,
    stops: Array,
    ids: Array,
    letters: Array,
    keys: Array,
    numbers: Array,
    firsts: Array,
) -> int:
    """Number the tokens and spell each new word. Returns the bytes spelt, or -1 if out of room.

    A token of up to seven bytes is its own key. A longer one is hashed, and compared in full.
    """
    mask, words, written = len(keys) - 1, 0, 0
    for token in range(len(ids)):
        start, size = starts[token], stops[token] - starts[token]
        key = np.uint64(0)
        for at in range(start, start + size):
            key = key * np.uint64(257) + np.uint64(data[at])
        if size > 7:
            key |= np.uint64(1 << 63)
        slot = np.int64(key * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)) & mask
        while keys[slot] and not (
            keys[slot] == key and (size <= 7 or _same(data, start, size, letters, firsts[slot]))
        ):
            slot = (slot + 1) & mask
        if not keys[slot]:
            if words > mask // 2:
                return -1
            keys[slot], numbers[slot], firsts[slot] = key, words, written
            for i in range(size):
                letters[written + i] = data[start + i]
            letters[written + size] = ord(" ")
            words, written = words + 1, written + size + 1
        ids[token] = numbers[slot]
    return written


@kernel
def _same(data: Array, start: int, size: int, letters: Array, first: int) -> bool:
    for i in range(size):
        if data[start + i] != letters[first + i]:
            return False
    return letters[first + size] == ord(" ")
