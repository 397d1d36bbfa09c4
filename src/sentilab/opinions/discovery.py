"""Finds what a file's reviews are about: the things on which they pass judgement."""

from dataclasses import dataclass

import numpy as np

from sentilab.kernels import Array
from sentilab.opinions import lexicon
from sentilab.opinions.nouns import common_nouns, is_the_product, judged
from sentilab.opinions.synonyms import synonym_sets
from sentilab.opinions.terms import Usage, with_compounds
from sentilab.opinions.words import Term

MOST_TOPICS, MOST_CANDIDATES = 50, 200
# A topic is judged in this many of its uses, and this often beside the leading topic.
LEAST_JUDGED, LEAST_OF_THE_LEADER = 0.1, 0.005


@dataclass(frozen=True)
class Topic:
    """`words` are its `terms` as people write them."""

    name: str
    words: tuple[str, ...]
    terms: tuple[Term, ...]


def discover(usage: Usage, is_opinion: Array, nouns: Array) -> list[Topic]:
    """From single words, of which it is known which are opinions and which nouns."""
    if not usage.is_content.any():
        return []
    language = usage.language
    known = [[language.term(word) for word in words] for words in lexicon.SYNONYMS]
    usage = with_compounds(
        usage,
        modifiers=usage.is_content & (nouns | ~is_opinion),
        heads=nouns | usage.ends_in(lexicon.ATTRIBUTES),
        known=[term for terms in known for term in terms],
    )
    is_opinion = np.pad(is_opinion, (0, len(usage.terms) - len(is_opinion)))
    nouns = common_nouns(usage, is_opinion)

    rate = usage.rate(judged(usage, is_opinion))
    listed = {term for terms in known for term in terms}
    is_listed = np.array([term in listed for term in usage.terms]) & (usage.counts > 0)
    candidates = (
        nouns & (rate >= LEAST_JUDGED) & (rate * usage.counts > 1.5) & ~_says_nothing(usage, nouns)
    )
    weights = usage.counts * np.maximum(rate, 0.2 * is_listed) * (candidates | is_listed)
    ranked = np.argsort(-weights, kind="stable")[: min(MOST_CANDIDATES, np.count_nonzero(weights))]

    sets = synonym_sets(usage, ranked, nouns, known)
    sets.sort(key=lambda members: -weights[members].sum())
    least = max(LEAST_OF_THE_LEADER * weights[sets[0]].sum(), 1) if sets else 0
    heads = {terms[0]: words[0] for terms, words in zip(known, lexicon.SYNONYMS, strict=True)}
    kept = [members for members in sets[:MOST_TOPICS] if weights[members].sum() >= least]
    return [_topic(usage, members, nouns, known, heads) for members in kept]


def _says_nothing(usage: Usage, nouns: Array) -> Array:
    """Words for the product itself, and for things that any review may name."""
    product = is_the_product(usage, nouns & ~usage.is_compound)
    named = frozenset(usage.terms[term][0] for term in np.flatnonzero(product))
    attribute = usage.ends_in(lexicon.ATTRIBUTES)
    english = usage.language.code == "en"
    listed = lexicon.ENGLISH_GENERAL_NOUNS if english else lexicon.OTHER_GENERAL_NOUNS
    general = usage.ends_in(listed) & ~(attribute & usage.is_compound)
    return general | np.array([term[-1] in named for term in usage.terms])


def _topic(
    usage: Usage, members: list[int], nouns: Array, known: list[list[Term]], heads: dict[Term, str]
) -> Topic:
    """Named by its commonest noun, or by the lexicon if its commonest word is an adjective."""
    members = sorted(members, key=lambda member: -usage.counts[member])
    words, terms = tuple(map(usage.spelling, members)), tuple(usage.terms[m] for m in members)
    whole = 1 + (usage.is_compound & ~usage.ends_in(lexicon.ATTRIBUTES))
    leader = max(members, key=lambda member: (nouns[member], (usage.counts * whole)[member]))
    listed = [heads[each[0]] for each in known if terms[0] in each and not nouns[members[0]]]
    return Topic(listed[0] if listed else usage.spelling(leader), words, terms)
