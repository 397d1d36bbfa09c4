"""The phrases behind a verdict.

A phrase is a longest n-gram that the model knows, within one clause, and it weighs as much as all
the n-grams inside it. So "not very good" counts against, though "good" alone counts for.
"""

import unicodedata
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sentilab.kernels import Array
from sentilab.text.characters import LETTER, role_in_words
from sentilab.text.tokens import Tokens


class Phrases(NamedTuple):
    """Phrases and their weights, the weightiest first."""

    positive: dict[str, float]
    negative: dict[str, float]


def weightiest(tokens: Tokens, evidence: Array, count: int) -> list[Phrases]:
    ends, lengths, weights = _candidates(tokens, evidence)
    bounds = np.searchsorted(ends, tokens.offsets, side="right").tolist()
    # Items of a memoryview are Python's own numbers, which are much quicker to use than NumPy's.
    start_of, end_of, weight_of, ids = (
        each.data for each in (ends - lengths, ends, weights, tokens.ids)
    )
    is_spaced = [role_in_words(word[0]) == LETTER for word in tokens.words]

    def spelt(span: range) -> str:
        words = ids[span.start : span.stop]
        space = " " if any(map(is_spaced.__getitem__, words)) else ""
        return space.join([tokens.words[word] for word in words])

    def pick(ranked: memoryview, sign: int) -> dict[str, float]:
        picked: dict[str, float] = {}
        taken: set[int] = set()
        for candidate in ranked:
            if len(picked) == count or sign * weight_of[candidate] <= 0:
                break
            if taken.isdisjoint(span := range(start_of[candidate], end_of[candidate])):
                taken.update(span)
                picked.setdefault(spelt(span), weight_of[candidate])
        return picked

    order = np.lexsort((-weights, np.repeat(np.arange(len(tokens)), np.diff(bounds)))).data
    rankings = (order[start:stop] for start, stop in pairwise(bounds))
    return [Phrases(pick(ranked, +1), pick(ranked[::-1], -1)) for ranked in rankings]


def _candidates(tokens: Tokens, evidence: Array) -> tuple[Array, Array, Array]:
    """Where each phrase ends, its length and its weight."""
    punctuation = [unicodedata.category(word[0])[0] == "P" for word in tokens.words]
    in_clause = ~np.array(punctuation, bool)[tokens.ids]
    may_continue = np.roll(in_clause, 1)
    opens_face, in_face = _faces(tokens)
    in_clause |= in_face
    may_continue = np.where(in_face, ~opens_face, may_continue & ~np.roll(in_face, 1))
    may_continue[tokens.offsets[:-1][tokens.lengths > 0]] = False

    lengths, weights = np.zeros(len(tokens.ids), int), np.zeros(len(tokens.ids))
    window, ending_here = np.zeros((2, len(tokens.ids)))
    fits = in_clause
    for length, weight in enumerate(evidence, start=1):
        ending_here += np.nan_to_num(weight)
        window = np.roll(window, 1) + ending_here
        known = fits & ~np.isnan(weight)
        lengths[known], weights[known] = length, window[known]
        fits = in_clause & may_continue & np.roll(fits, 1)
    longest = np.flatnonzero((lengths > 0) & (np.roll(lengths, -1) <= lengths))
    return longest + 1, lengths[longest], weights[longest]


def _faces(tokens: Tokens) -> tuple[Array, Array]:
    """Where emoticons such as :) and :-( begin, and all their tokens. Each is a clause."""
    eyes, nose, mouth = (
        np.array([word in signs for word in tokens.words], bool)[tokens.ids]
        for signs in ((":", ";", "="), ("-", "'"), ("(", ")"))
    )
    short, long = eyes & np.roll(mouth, -1), eyes & np.roll(nose, -1) & np.roll(mouth, -2)
    opens = short | long
    return opens, opens | np.roll(opens, 1) | np.roll(long, 2)
