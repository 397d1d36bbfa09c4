"""Tells English from other languages and from gibberish, by its words."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from sentilab.kernels import Array
from sentilab.text.cleaning import clean

# Log-odds of English.
UNKNOWN_WORD = -2.5
SUREST_WORD = 3.0  # other languages borrow English words
BEFORE_READING = 1.25

FEWEST_REVIEWS = 20  # that hold a word, for it to be listed
CHARACTERS_READ = 1000
_ADDRESS = re.compile(r"https?://\S+|[@#]\w+")
_WORD = re.compile(r"\b[^\W\d_]+(?:'[a-z]+)?\b")
_DRAWN_OUT = re.compile(r"(.)\1\1+")


def is_english(texts: Iterable[str], lexicon: dict[str, float]) -> Array:
    """A naive Bayes test, which a text without words fails."""

    def odds(word: str) -> float:
        if word in lexicon:
            return lexicon[word]
        return max(
            lexicon.get(_DRAWN_OUT.sub(once_or_twice, word), UNKNOWN_WORD)
            for once_or_twice in (r"\1", r"\1\1")
        )

    def judge(text: str) -> bool:
        evidence = [odds(word) for word in _words(text[:CHARACTERS_READ])]
        return bool(evidence) and BEFORE_READING + sum(evidence) > 0

    return np.array([judge(text) for text in texts], bool)


def count_lexicon(
    reviews: Iterable[str], dictionary: Iterable[str], examples: Iterable[str]
) -> dict[str, float]:
    """For each common word, how much likelier it is in English than as a chance string.

    Chance gives a word of n letters the probability 0.1 / 14ⁿ: one of about ten lengths, and for
    each letter one of about fourteen. So "de" says little, though English reviews hold it.
    Reviews of hotels and films lack many words. Those of the `dictionary` speak for English if they
    are long, and none in the `examples` speaks against it.
    """
    counts: Counter[str] = Counter()
    holders: Counter[str] = Counter()
    for review in reviews:
        words = _words(review)
        counts.update(words)
        holders.update(set(words))
    listed = sorted(w for w, count in holders.items() if count >= FEWEST_REVIEWS and w.isascii())
    english = np.log([counts[word] for word in listed]) - np.log(counts.total())
    chance = np.log(0.1) - np.log(14) * np.array([len(word) for word in listed])
    odds = np.clip(english - chance, UNKNOWN_WORD, SUREST_WORD)
    lexicon = dict(zip(listed, odds.tolist(), strict=True))
    plain = (word for word in dictionary if word.isascii() and word.isalpha() and len(word) > 3)
    floors = {word: min(len(word) - 5.0, 1.0) for word in plain}
    floors |= {word: max(floors.get(word, 0), 0) for text in examples for word in _words(text)}
    return {
        word: max(lexicon.get(word, UNKNOWN_WORD), floors.get(word, UNKNOWN_WORD))
        for word in sorted(lexicon | floors)
    }


def _words(text: str) -> list[str]:
    return _WORD.findall(_ADDRESS.sub(" ", clean(text).lower()))
