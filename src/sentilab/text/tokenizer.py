"""From texts to word ids, in one pass over their bytes.

The style "words" is the first paper's: no markup, and stop words, contractions, punctuation and
emoji all kept. The style "terms" is scikit-learn's token pattern, as in the second paper.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, Literal, TypeAlias

import numpy as np

from sentilab.kernels import Array, kernel, offsets_of
from sentilab.text.characters import (
    APOSTROPHE,
    LETTER,
    MARK,
    SPACE,
    opens_word,
    role_in_terms,
    role_in_words,
)
from sentilab.text.columns import as_texts, is_arrow
from sentilab.text.folding import Folded, Strings, Utf8, as_utf8, fold
from sentilab.text.tokens import HashedTokens, Tokens, unpack
from sentilab.threads import streamed

Style: TypeAlias = Literal["words", "terms"]
BATCH = 10_000
PIECE = 1 << 19  # bytes: the work of one thread at a time, which stays in the processor's cache
ASCII = "".join(map(chr, range(0x80)))
GOLDEN = np.uint64(0x9E3779B97F4A7C15)

# Whether a token begins or ends at a character, by its role and by that of the token before it.
_JOINS = np.zeros((8, 8), bool)
_JOINS[LETTER, LETTER] = True
BEGINS = (~_JOINS & (np.arange(8) != SPACE)[:, None]).astype(np.uint8)
ENDS = (~_JOINS & (np.arange(8) != SPACE)).astype(np.uint8)


def as_tokens(documents: Tokens | Iterable[str]) -> Tokens:
    """Lets an estimator take raw texts, or the workflow's cached tokens."""
    if isinstance(documents, Tokens):
        return documents
    return tokenize(documents if is_arrow(documents) else as_texts(documents))


def tokenize(texts: Strings, style: Style = "words") -> Tokens:
    """Tokenize a list of texts, or an Arrow array of them."""
    return tokenize_batches(in_batches(texts), style)


def in_batches(texts: Strings) -> Iterator[Strings]:
    return (texts[at : at + BATCH] for at in range(0, len(texts), BATCH))


def tokenize_batches(batches: Iterable[Strings], style: Style = "words") -> Tokens:
    """Tokenize a stream of texts. Words are numbered in order of first appearance."""
    numbers: dict[str, int] = {}
    ids, lengths = [np.empty(0, np.int32)], [np.empty(0, np.int64)]
    # Each piece's words pass through Python, so large pieces are the cheaper.
    for part in streamed(partial(_tokenize, style=style), pieces(batches, 8 * PIECE)):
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


def pieces(batches: Iterable[Strings], size: int = PIECE) -> Iterator[Utf8]:
    """The same texts, about so many bytes at a time."""
    for batch in batches:
        texts = batch if isinstance(batch, Utf8) else as_utf8(batch)
        targets = np.linspace(0, len(texts.data), len(texts.data) // size + 2)[1:-1]
        cuts = {0, *np.searchsorted(texts.bounds, targets).tolist(), len(texts.bounds) - 1}
        yield from (texts.part(start, stop) for start, stop in pairwise(sorted(cuts)))


def hash_tokens(texts: Utf8) -> HashedTokens:
    """The tokens of the style "words", each as a hash in place of a number in a vocabulary."""
    folded = fold(texts, cleaned=True)
    starts, stops, offsets = _spans(folded, "words")
    hashes, sizes = np.empty(len(starts), np.uint32), np.empty(len(starts), np.uint8)
    _hash(folded.data, starts, stops, _lookup(folded, opens_word), hashes, sizes)
    return HashedTokens(hashes, sizes, offsets)


def hashed_like(tokens: Tokens) -> HashedTokens:
    """The same from tokens that are numbered already."""
    words = hash_tokens(as_utf8(tokens.words))
    firsts = words.offsets[:-1][tokens.ids]
    hashes, sizes = (each.take(firsts, mode="clip") for each in (words.hashes, words.sizes))
    return HashedTokens(hashes, sizes, tokens.offsets)


def _tokenize(texts: Utf8, style: Style) -> Tokens:
    folded = fold(texts, cleaned=style == "words")
    data, (starts, stops, offsets) = folded.data, _spans(folded, style)
    ids, letters = np.empty(offsets[-1], np.int32), np.empty(len(data) + offsets[-1], np.uint8)
    slots = 1 << 17 if len(ids) > 1000 else 1 << 11
    while (written := _number(data, starts, stops, ids, letters, *_table(slots))) < 0:
        slots *= 8
    return Tokens(ids, offsets, unpack(letters[:written]))


def _spans(folded: Folded, style: Style) -> tuple[Array, Array, Array]:
    """Where each token starts and stops, and the offsets of each text's tokens."""
    roles = _lookup(folded, role_in_words if style == "words" else role_in_terms)
    starts, stops = np.empty(len(folded.data), np.uint32), np.empty(len(folded.data), np.uint32)
    offsets = np.zeros(len(folded.starts) + 1, np.int64)
    _find_tokens(folded.data, folded.starts, folded.stops, roles, starts, stops, offsets)
    return starts[: offsets[-1]], stops[: offsets[-1]], offsets


def _lookup(folded: Folded, function: Any) -> Array:
    """A table from code point to a function's value, filled only for the characters that occur."""
    characters = [*ASCII, *folded.characters]
    table = np.zeros(ord(max(characters)) + 1, np.uint8)
    table[list(map(ord, characters))] = list(map(function, characters))
    return table


def _table(slots: int) -> tuple[Array, Array, Array]:
    """An empty hash table of words: keys, numbers, and where each word first stood."""
    return np.zeros(slots, np.uint64), np.empty(slots, np.int32), np.empty(slots, np.int64)


@kernel
def _character(data: Array, at: Any) -> tuple[Any, Any]:
    """The UTF-8 code point at a byte, and the byte after it."""
    lead = np.uint64(data[at])
    width = np.uint64(1 if lead < 0x80 else 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4)
    point = lead if lead < 0x80 else lead & np.uint64(0x7F) >> width
    for byte in range(at + np.uint64(1), at + width):
        point = point << np.uint64(6) | np.uint64(data[byte] & 0x3F)
    return point, at + width


@kernel
def _find_tokens(
    data: Array,
    text_starts: Array,
    text_stops: Array,
    roles: Array,
    starts: Array,
    stops: Array,
    offsets: Array,
) -> None:
    """No processor can guess where a word ends. So each character's place is written down, with
    no branch, and kept only if a token begins or ends there."""
    begun = ended = np.uint64(0)
    for text in range(len(text_starts)):
        at, end = np.uint64(text_starts[text]), np.uint64(text_stops[text])
        inside = np.uint8(SPACE)
        while at < end:
            starts[begun] = stops[ended] = at
            if data[at] < 0x80 and data[at] != ord("'"):
                role, at = roles[data[at]], at + np.uint64(1)
            else:
                point, at = _character(data, at)
                role = roles[point]
                between = role == APOSTROPHE and inside == LETTER and at < end
                if role == MARK or (between and roles[_character(data, at)[0]] == LETTER):
                    continue
            begun, ended, inside = begun + BEGINS[role, inside], ended + ENDS[role, inside], role
        stops[ended] = end
        offsets[text + 1] = ended = begun


@kernel
def _eight_bytes(data: Array, at: Any) -> Any:
    """As a little-endian number. The compiler knows this recipe, and makes it one instruction."""
    number = np.uint64(0)
    for byte in range(np.uint64(8)):
        number |= np.uint64(data[at + byte]) << np.uint64(8) * byte
    return number


@kernel
def _hash(
    data: Array,
    starts: Array,
    stops: Array,
    opens_word: Array,
    hashes: Array,
    sizes: Array,
) -> None:
    eight, half = np.uint64(8), np.uint64(32)
    for token in range(len(starts)):
        start, stop = np.uint64(starts[token]), np.uint64(stops[token])
        first = np.uint64(data[start]) if data[start] < 0x80 else _character(data, start)[0]
        sizes[token] = min(stop - start, np.uint64(255)) * opens_word[first]
        hashed = np.uint64(0)
        while stop - start > eight:
            hashed, start = (hashed ^ _eight_bytes(data, start)) * GOLDEN, start + eight
            hashed ^= hashed >> half
        unwanted = eight * (eight - (stop - start))
        hashed = (hashed ^ _eight_bytes(data, start) << unwanted >> unwanted) * GOLDEN
        hashes[token] = (hashed ^ hashed >> half) * GOLDEN >> half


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
        start, size = int(starts[token]), int(stops[token] - starts[token])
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
