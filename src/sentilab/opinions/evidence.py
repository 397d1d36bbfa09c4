"""How far a clause speaks for or against its topic, in log-odds."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.kernels import Array
from sentilab.models.model import Model
from sentilab.opinions import lexicon
from sentilab.opinions.terms import Usage, single_words
from sentilab.opinions.words import split_words

LISTED_WORD = 3.0  # what a word of praise or blame adds
OPINION_EVIDENCE, MOST_WORDS_WEIGHED = 1.5, 1500
NEGATION_REACH = 3  # words


@dataclass(frozen=True)
class Weigher:
    """A model, and a sample of the single words of the file that it reads."""

    model: Model
    sample: Usage

    def of_clauses(self, clauses: pa.Array, names: list[str]) -> tuple[Array, Array]:
        """The evidence of each clause without these names of topics, and its listed words' sign.

        A model learns that "location" is praise and "battery" a complaint, from who mentions them.
        That would make a verdict of every mention.
        """
        masked = clauses
        if names:
            pattern = "|".join(map(_whole_word, sorted(names, key=len, reverse=True)))
            masked = pc.replace_substring_regex(clauses, pattern, "")
        sign, language = np.zeros(len(clauses)), self.sample.language
        if language.code == "en":
            sign = _listed_sign(single_words(split_words(clauses), language))
        return self.of_texts(masked) + LISTED_WORD * sign, sign

    def of_texts(self, texts: list[str] | pa.Array) -> Array:
        """The model's log-odds of positive against negative, beyond what any text would get."""
        return np.nan_to_num(self._log_odds(texts) - self._indifference)

    @cached_property
    def is_opinion(self) -> Array:
        """For each word of the sample, whether it takes a side by itself."""
        usage = self.sample
        counts = usage.counts * usage.is_content
        common = np.argsort(-counts, kind="stable")[: min(MOST_WORDS_WEIGHED, np.sum(counts > 0))]
        found = usage.ends_in(lexicon.PRAISE | lexicon.BLAME) & (usage.language.code == "en")
        found[common] |= np.abs(self.of_texts([*map(usage.spelling, common)])) > OPINION_EVIDENCE
        return found

    def _log_odds(self, texts: list[str] | pa.Array) -> Array:
        probabilities = self.model.probabilities(texts)
        positive, negative = (self.model.share_of(side, probabilities) for side in (1, -1))
        return np.log(np.maximum(positive, 1e-6) / np.maximum(negative, 1e-6))

    @cached_property
    def _indifference(self) -> float:
        """The log-odds of the median common word, which says nothing either way."""
        common = np.argsort(-self.sample.counts, kind="stable")[:100]
        log_odds = self._log_odds([*map(self.sample.spelling, common)])
        read = log_odds[~np.isnan(log_odds)]
        return float(np.median(read)) if len(read) else 0.0


def _whole_word(word: str) -> str:
    """Arrow's expressions know the bounds of ASCII words only."""
    start, end = (r"\b" * letter.isascii() for letter in (word[0], word[-1]))
    return start + re.escape(word) + end


def _listed_sign(usage: Usage) -> Array:
    """For each English clause, from -1 to 1 by its words of praise and blame."""

    def written(*words: str) -> Array:
        return usage.written_as(frozenset(words))

    def behind(marks: Array, words: int = 1) -> Array:
        same_clause = np.roll(usage.fragment, words) == usage.fragment
        return np.roll(marks, words) & same_clause & (np.arange(len(marks)) >= words)

    sign = written(*lexicon.PRAISE).astype(float) - written(*lexicon.BLAME)
    sign[behind(written("too")) & usage.is_content[usage.ids]] = -1
    negation = written(*lexicon.NEGATIONS)
    negation |= (written("from") & behind(written("far"))) | (
        written("but") & behind(written("anything"))
    )
    negation &= ~usage.beside(+1, frozenset({"but", "only"}))
    negated = np.any([behind(negation, 1 + words) for words in range(NEGATION_REACH)], axis=0)
    negated &= ~behind(written("more"))  # "couldn't be more helpful"
    sign[negated] *= np.where(sign[negated] > 0, -1, -0.5)  # "not bad" is faint praise
    return np.bincount(usage.fragment, sign, len(usage.words)).clip(-1, 1)
