"""The part that each character plays in a token."""

import unicodedata
from bisect import bisect_right
from functools import cache

SPACE, LETTER, MARK, SINGLE, APOSTROPHE = range(5)

# The first and one past the last code point of each script that is written without spaces.
_UNSPACED = (
    *(0x0E00, 0x1000),  # Thai, Lao, Tibetan
    *(0x1000, 0x10A0),  # Myanmar
    *(0x1780, 0x1800),  # Khmer
    *(0x3005, 0x3130),  # kana, bopomofo
    *(0x31F0, 0xA4D0),  # Han, Yi
    *(0xF900, 0xFB00),
    *(0xFF66, 0xFFA0),  # half-width kana
    *(0x20000, 0x40000),
)
_JOINERS = "\u200c\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)


@cache
def role_in_words(character: str) -> int:
    """Words keep their marks and inner apostrophes; any other visible character stands alone."""
    category = unicodedata.category(character)
    if category[0] == "M" or character in _JOINERS or ord(character) in _SKIN_TONES:
        return MARK
    if category[0] == "Z" or category in ("Cc", "Cf"):
        return SPACE
    if character == "'":
        return APOSTROPHE
    if category[0] in "LN" and bisect_right(_UNSPACED, ord(character)) % 2 == 0:
        return LETTER
    return SINGLE


def role_in_terms(character: str) -> int:
    r"""Runs of the regular expression `\w`, and nothing else."""
    return LETTER if character.isalnum() or character == "_" else SPACE


@cache
def opens_word(character: str) -> bool:
    """Letters and emoji do. Digits and punctuation do not, for they tell no text's language."""
    category = unicodedata.category(character)
    return category[0] == "L" or category in ("So", "Cn")
