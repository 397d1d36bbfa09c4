"""The phrases behind a verdict.

A phrase is a longest n-gram that the model knows, within one clause, and it weighs as much as all
the n-grams inside it. So "not very good" counts against, though "good" alone counts for.
"""

import unicodedata
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from sentilab.kernels import Array, kernel, offsets_of, places_in
from sentilab.text.characters import LETTER, role_in_words
from sentilab.text.tokens import Tokens

SPACED, PUNCTUATION, EYES, NOSE, MOUTH = 1, 2, 4, 8, 16  # the bits of a token's kind
IN_FACES = dict.fromkeys(":;=", EYES) | dict.fromkeys("-'", NOSE) | dict.fromkeys("()", MOUTH)


class Phrases(NamedTuple):
    """Phrases and their weights, the weightiest first."""

    positive: dict[str, float]
    negative: dict[str, float]


def weightiest(tokens: Tokens, evidence: Array, count: int) -> list[Phrases]:
    """Up to `count` different phrases for each side of each text, which do not overlap."""
    kinds = np.array([_kind(word[0]) for word in tokens.words], np.uint8).take(tokens.ids)
    lengths, weights = np.zeros(len(kinds), np.int32), np.zeros(len(kinds))
    _find(kinds, tokens.offsets, evidence, lengths, weights)

    def side(sign: int) -> list[dict[str, float]]:
        ends, counts = np.empty(len(kinds), np.int64), np.zeros(len(tokens), np.int64)
        most = min(count, len(kinds))
        _pick(
            tokens.ids, tokens.offsets, lengths, len(evidence), sign * weights, most, ends, counts
        )
        ends = ends[: counts.sum()]
        picked = zip(
            _spelt(tokens, kinds, ends, lengths[ends]), weights[ends].tolist(), strict=True
        )
        return [dict(islice(picked, own)) for own in counts.tolist()]

    return list(map(Phrases, side(+1), side(-1)))


@cache
def _kind(first: str) -> int:
    """A token's, from its first character."""
    is_spaced, is_mark = role_in_words(first) == LETTER, unicodedata.category(first)[0] == "P"
    return SPACED * is_spaced | PUNCTUATION * is_mark | IN_FACES.get(first, 0)


def _spelt(tokens: Tokens, kinds: Array, ends: Array, lengths: Array) -> list[str]:
    places, bounds = places_in(ends + 1 - lengths, lengths)
    words = [tokens.words[word] for word in tokens.ids[places].tolist()]
    spaced = np.diff(offsets_of(kinds[places] & SPACED)[bounds]).tolist()
    return [
        (" " if is_spaced else "").join(words[start:stop])
        for is_spaced, (start, stop) in zip(spaced, pairwise(bounds.tolist()), strict=True)
    ]


@kernel
def _find(kinds: Array, offsets: Array, evidence: Array, lengths: Array, weights: Array) -> None:
    """The length and weight of the phrase that ends at each token. Without one, it weighs 0."""
    for text in range(len(offsets) - 1):
        clause = face_end = offsets[text]  # where the clause starts, and the last emoticon ended
        for end in range(offsets[text], offsets[text + 1]):
            face = _face(kinds[end : offsets[text + 1]])
            if face:
                clause, face_end = end, end + face
            elif end >= face_end:
                clause = end + 1 if kinds[end] & PUNCTUATION else max(clause, face_end)
            length = min(end + 1 - clause, len(evidence))
            while length and np.isnan(evidence[length - 1, end]):
                length -= 1
            lengths[end], weights[end] = length, _weight(evidence, end + 1 - length, length)
            if length > 1 and length > lengths[end - 1]:  # the one before is only a part of it
                weights[end - 1] = 0


@kernel
def _face(kinds: Array) -> int:
    """The length of an emoticon such as :) or :-( at the start. It is a clause by itself."""
    if not kinds[0] & EYES:
        return 0
    mouth = 2 if len(kinds) > 1 and kinds[1] & NOSE else 1
    return mouth + 1 if mouth < len(kinds) and kinds[mouth] & MOUTH else 0


@kernel
def _weight(evidence: Array, start: int, length: int) -> float:
    total = 0.0
    for last in range(length):
        for order in range(last + 1):
            if not np.isnan(evidence[order, start + last]):
                total += evidence[order, start + last]
    return total


@kernel
def _pick(
    ids: Array,
    offsets: Array,
    lengths: Array,
    order: int,
    left: Array,
    most: int,
    ends: Array,
    counts: Array,
) -> None:
    """List the `ends` of each text's weightiest phrases. `left` has the weights still in play."""
    filled = 0
    for text in range(len(counts)):
        start, stop = offsets[text], offsets[text + 1]
        while counts[text] < most and start < stop:
            best = start
            for end in range(start, stop):
                best = end if left[end] > left[best] else best
            if left[best] <= 0:
                break
            ends[filled], filled, counts[text] = best, filled + 1, counts[text] + 1
            _strike(left[start:stop], lengths[start:stop], order, best - start)
            for end in range(start, stop):
                if ids[end] == ids[best] and left[end] > 0 and _same(ids, lengths, end, best):
                    _strike(left[start:stop], lengths[start:stop], order, end - start)


@kernel
def _strike(left: Array, lengths: Array, order: int, end: int) -> None:
    """Take a text's phrase out of play, with all that overlap it. None is longer than `order`."""
    for other in range(end + 1 - lengths[end], min(end + order, len(left))):
        if other - lengths[other] < end:
            left[other] = 0


@kernel
def _same(ids: Array, lengths: Array, one: int, other: int) -> bool:
    for back in range(min(lengths[one], lengths[other])):
        if ids[one - back] != ids[other - back]:
            return False
    return lengths[one] == lengths[other]
