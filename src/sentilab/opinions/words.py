"""Whole words, as a topic is named. A model's tokens are single characters in Chinese."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import chain
from types import ModuleType
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import Stemmer
import stopwordsiso
from icu4py.breakers import WordBreaker

from sentilab.kernels import Array, offsets_of
from sentilab.opinions import lexicon
from sentilab.text.characters import SINGLE, role_in_words
from sentilab.text.tokens import Tokens, numbering

Term: TypeAlias = tuple[str, ...]

_ASCII_WORD = re.compile(r"[A-Za-z0-9]+(?:['-][A-Za-z0-9]+)*")
_HAN, _KANA = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3041-\u30fa]")
_ELISION = re.compile(r"\b([ldjcn]|qu|dell|all)'(?=[aeiouhéèêâî])", re.IGNORECASE)


def split_words(texts: pa.Array) -> Tokens:
    """Each text's words, in their own letter case and without punctuation."""
    chunks = pc.utf8_split_whitespace(texts)
    distinct = chunks.flatten().dictionary_encode()
    split = [_words_in(chunk) for chunk in distinct.dictionary.to_pylist()]
    words = pa.array(chain.from_iterable(split), pa.string()).dictionary_encode()
    lengths = offsets_of([len(each) for each in split])
    by_chunk = Tokens(words.indices.to_numpy(), lengths, words.dictionary.to_pylist())
    used = by_chunk[distinct.indices.to_numpy()]
    return Tokens(used.ids, used.offsets[chunks.offsets.to_numpy()], used.words)


def _words_in(chunk: str) -> list[str]:
    if "'" in chunk:
        chunk = _ELISION.sub(r"\1 ", chunk)
    if chunk.isascii():
        return _ASCII_WORD.findall(chunk)
    chinese = _HAN.search(chunk) and not _KANA.search(chunk)
    words = jieba().cut(chunk) if chinese else WordBreaker(chunk, "und")
    return [word for word in words if word[0].isalnum()]


@cache
def jieba() -> ModuleType:
    """Its import loads a dictionary, which only Chinese needs."""
    return import_module("rjieba")


def lower(word: str) -> str:
    return word.replace("İ", "i").lower()


def is_unspaced(phrase: str) -> bool:
    """Whether it is in a script that puts no spaces between words."""
    return all(letter.isalpha() and role_in_words(letter) == SINGLE for letter in phrase[:1])


@dataclass(frozen=True)
class Language:
    """`stem` gives all forms of a word one spelling, which need not be a word."""

    code: str
    function_words: frozenset[str]
    stem: Callable[[str], str]

    def is_content(self, words: Tokens) -> Array:
        """For each distinct word, whether it is neither a function word nor a number."""
        listed = self.function_words
        return np.array([lower(w) not in listed and not w[0].isdigit() for w in words.words], bool)

    def stemmed(self, words: Tokens) -> Tokens:
        stems = [self.stem(word) for word in map(lower, words.words)]
        numbers = numbering(list(dict.fromkeys(stems)))
        ids = np.array([numbers[stem] for stem in stems], np.int32)[words.ids]
        return Tokens(ids, words.offsets, list(numbers))

    def term(self, phrase: str) -> Term:
        """The stems of a word or phrase, as a text that holds it would have them."""
        return tuple(next(iter(self.stemmed(split_words(pa.array([phrase]))))))


def language_of(words: Tokens) -> Language:
    """The language whose function words make up most of the texts."""
    counts = np.bincount(words.ids, minlength=len(words.words))
    common = [(lower(words.words[word]), counts[word]) for word in np.argsort(-counts)[:300]]

    # Terse English has few function words, and "super" or "die" is one in some language.
    head_start = 0.1 * sum(count for word, count in common if word.isascii())

    def coverage(code: str) -> float:
        known = _function_words(code)
        covered = sum(count for word, count in common if word in known and not word.isdigit())
        return covered + head_start * (code == "en")

    code = max(["en", *sorted(stopwordsiso.langs())], key=coverage)
    return Language(code, _function_words(code), _stemmer(code))


@cache
def _function_words(code: str) -> frozenset[str]:
    if code == "en":  # the common list holds "room", "web" and other things that are reviewed
        return lexicon.ENGLISH_FUNCTION_WORDS
    return frozenset(stopwordsiso.stopwords(code))


def _stemmer(code: str) -> Callable[[str], str]:
    if code == "en":
        return lexicon.singular  # Snowball would join "park" and "parking", "use" and "useful"
    try:
        return Stemmer.Stemmer(code).stemWord
    except KeyError:  # Chinese, Thai and others have no endings, or no stemmer
        return str
