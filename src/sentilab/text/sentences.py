"""Where sentences start, for LM-FILTER."""

import numpy as np

from sentilab.kernels import Array, offsets_of
from sentilab.text.tokens import Tokens

ENDS = frozenset(".!?…。！？।؟")
CLOSERS = frozenset(")]”»」』）")
ABBREVIATIONS = frozenset(
    {"approx", "ave", "blvd", "co", "dr", "ft", "inc", "jr", "lt", "mr", "mrs", "ms", "mt"}
    | {"prof", "rd", "sgt", "sq", "sr", "st", "vs", "www"}
)
DOMAINS = frozenset({"com", "org"})


def split_sentences(tokens: Tokens) -> tuple[Tokens, Array]:
    """Return every sentence as a document, and the offsets of each review's sentences.

    A sentence ends after a run of end marks and closing brackets. A single full stop ends none
    after an abbreviation or an initial, between digits, or before a web domain.
    """

    def kind(*words: frozenset[str] | set[str]) -> Array:
        chosen = set().union(*words)
        return np.array([word in chosen for word in tokens.words], bool)

    initials = {word for word in tokens.words if len(word) == 1 and word.islower()}
    digits = kind({word for word in tokens.words if word[0].isdigit()})
    tail = kind(ENDS, CLOSERS)[tokens.ids]
    starts = np.flatnonzero(tail[:-1] & ~tail[1:]) + 1
    starts = starts[starts >= 2]
    before, mark, after = (tokens.ids[starts + step] for step in (-2, -1, 0))

    inner = kind(ABBREVIATIONS, initials)[before] | kind(DOMAINS)[after]
    inner |= digits[before] & digits[after]
    ended = (kind(ENDS)[mark] | kind(ENDS)[before]) & ~(kind({"."})[mark] & inner)
    review = np.searchsorted(tokens.offsets, starts, side="right") - 1
    ended &= starts - 2 >= tokens.offsets[review]

    offsets = np.sort(np.concatenate([tokens.offsets, starts[ended]]))
    counts = 1 + np.bincount(review[ended], minlength=len(tokens))
    return Tokens(tokens.ids, offsets, tokens.words), offsets_of(counts)
