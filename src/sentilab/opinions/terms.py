"""The words and compounds of a file, and where each stands."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sentilab.kernels import Array, kernel, offsets_of
from sentilab.opinions.words import Language, Term, lower
from sentilab.text.tokens import Tokens, numbering

NONE = -1
FEWEST_USES = 3
# A pair of words is a compound if it makes up this much of the rarer word's uses.
COMPOUND_SHARE = 0.1


def places_of(ids: Array, count: int) -> tuple[Array, Array]:
    """Where 0 stands, then 1, and so on up to `count`, with each one's offsets: a counting sort."""
    offsets, places = offsets_of(np.bincount(ids, minlength=count)), np.empty(len(ids), np.intp)
    _deal(ids.astype(np.int32, copy=False), offsets.copy(), places)
    return places, offsets


@kernel
def _deal(ids: Array, next_free: Array, places: Array) -> None:
    for place, number in enumerate(ids):
        places[next_free[number]] = place
        next_free[number] += 1


def find_terms(stems: Tokens, terms: list[Term]) -> tuple[Array, Array]:
    """Where a term starts, and which. Longer terms go first: "room service" holds no "room"."""
    numbers = numbering(stems.words)
    text = np.repeat(np.arange(len(stems)), stems.lengths)
    found = np.full(len(stems.ids), NONE)
    free = np.ones(len(stems.ids), bool)
    order, bounds = places_of(stems.ids, len(stems.words))
    for number, term in sorted(enumerate(terms), key=lambda each: -len(each[1])):
        if not all(stem in numbers for stem in term):
            continue
        ids = [numbers[stem] for stem in term]
        starts = order[bounds[ids[0]] : bounds[ids[0] + 1]]
        spans = starts[starts + len(term) <= len(found), None] + np.arange(len(term))
        fits = (stems.ids[spans] == ids) & free[spans] & (text[spans] == text[spans[:, :1]])
        spans = spans[fits.all(axis=1)]
        found[spans[:, 0]], free[spans] = number, False
    starts = np.flatnonzero(found != NONE)
    return starts, found[starts]


@dataclass(frozen=True)
class Usage:
    """Some fragments as a run of terms: `ids` index `terms`, and `starts` index `words.ids`."""

    terms: list[Term]
    ids: Array
    starts: Array
    fragment: Array
    words: Tokens
    language: Language

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.ids, minlength=len(self.terms))

    @cached_property
    def is_content(self) -> Array:
        """For each term, whether it is mostly written as something else than a function word."""
        return self.rate(self.language.is_content(self.words)[self.first_words]) > 0.5

    def rate(self, marked: Array) -> Array:
        """The share of each term's uses that are marked."""
        return np.bincount(self.ids, marked, len(self.terms)) / np.maximum(self.counts, 1)

    def neighbours(self, step: int, among: Array | None = None) -> Array:
        """For each use, the term before (-1) or after (+1) it in its fragment, or NONE.

        With `among`, all other terms are passed over, and have no neighbours themselves.
        """
        kept: Any = slice(None) if among is None else np.flatnonzero(among[self.ids])
        ids, fragment = self.ids[kept], self.fragment[kept]
        beside = np.where(np.roll(fragment, -step) == fragment, np.roll(ids, -step), NONE)
        beside[slice(1) if step < 0 else slice(-1, None)] = NONE  # what has rolled round
        found = np.full(len(self.ids), NONE, np.int32)
        found[kept] = beside
        return found

    @cached_property
    def _lowered(self) -> list[str]:
        return list(map(lower, self.words.words))

    @cached_property
    def first_words(self) -> Array:
        """For each use, the number of its first word."""
        return self.words.ids[self.starts].astype(np.intp)

    def written_as(self, listed: frozenset[str]) -> Array:
        """For each use, whether its first word is one of those listed, in any letter case."""
        return np.fromiter(map(listed.__contains__, self._lowered), bool)[self.first_words]

    def beside(self, step: int, listed: frozenset[str]) -> Array:
        """For each use, whether the word before (-1) or after (+1) it is one of those listed."""
        return np.roll(self.written_as(listed), -step) & (self.neighbours(step) != NONE)

    def ends_in(self, listed: frozenset[str]) -> Array:
        """For each term, whether its last word is one of those listed."""
        stems = {self.language.stem(word) for word in listed}
        return np.array([term[-1] in stems for term in self.terms], bool)

    @cached_property
    def is_compound(self) -> Array:
        return np.array([len(term) > 1 for term in self.terms], bool)

    @cached_property
    def _uses(self) -> tuple[Array, Array]:
        return places_of(self.ids, len(self.terms))

    def spelling(self, term: int) -> str:
        """As the reviews most often write it, in lower case unless it is an abbreviation."""
        places, offsets = self._uses
        some = places[offsets[term] : offsets[term + 1]][:200]
        spans = self.starts[some, None] + np.arange(len(self.terms[term]))
        forms = Counter(map(tuple, self.words.ids[spans].tolist()))
        written = [[self.words.words[word] for word in form] for form in forms]
        # The bare form, "battery" rather than "batteries", unless it is much the rarer.
        bare = [tuple(map(lower, words)) == self.terms[term] for words in written]
        words = written[np.argmax(np.array(list(forms.values())) * np.where(bare, 2.5, 1))]
        if self.language.code != "de":
            words = [word if word.isupper() else lower(word) for word in words]
        return ("" if self.language.code in ("zh", "ja", "th") else " ").join(words)


def holds(marks: Array, terms: Array) -> Array:
    """Whether each of the terms is marked; NONE is not."""
    return np.append(marks, False)[terms]


def single_words(words: Tokens, language: Language) -> Usage:
    stems = language.stemmed(words)
    fragment = np.repeat(np.arange(len(stems)), stems.lengths)
    terms: list[Term] = [(stem,) for stem in stems.words]
    return Usage(terms, stems.ids, np.arange(len(stems.ids)), fragment, words, language)


def with_compounds(usage: Usage, modifiers: Array, heads: Array, known: list[Term]) -> Usage:
    """Makes one term of each known pair of words, and of modifiers and heads that keep together."""
    size, after = len(usage.terms), usage.neighbours(+1)
    pairs = np.where(after == NONE, NONE, usage.ids.astype(np.int64) * size + after)
    codes, counts = np.unique(pairs[modifiers[usage.ids] & holds(heads, after)], return_counts=True)
    first, second = (usage.counts[part] for part in np.divmod(codes, size))
    above_chance = counts * len(usage.ids) / (first * second)
    bound = (counts >= COMPOUND_SHARE * np.minimum(first, second)) & (above_chance > 10)
    numbers = {term[0]: number for number, term in enumerate(usage.terms)}
    listed = [term for term in known if len(term) == 2 and all(stem in numbers for stem in term)]
    codes = np.union1d(
        codes[bound & (counts >= 2 * FEWEST_USES)],
        np.array([numbers[one] * size + numbers[other] for one, other in listed], np.int64),
    )

    places = np.searchsorted(codes, pairs)
    joined = (np.append(codes, NONE)[places] == pairs) & (pairs != NONE)
    joined[1:] &= ~joined[:-1].copy()
    ids = np.where(joined, size + places, usage.ids)
    kept = ~np.roll(joined, 1)
    compounds = [usage.terms[code // size] + usage.terms[code % size] for code in codes.tolist()]
    return Usage(
        usage.terms + compounds,
        ids[kept],
        usage.starts[kept],
        usage.fragment[kept],
        usage.words,
        usage.language,
    )
