"""Joins the terms that name one topic."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from sentilab.features import encoder_files
from sentilab.kernels import Array
from sentilab.opinions import lexicon
from sentilab.opinions.terms import NONE, Usage
from sentilab.opinions.words import Term

# Terms in the same company are synonyms, once each has been seen in enough different company.
SAME_COMPANY, FEWEST_COMPANIONS, MOST_COMPANIONS = 0.6, 60, 3000
SAME_MEANING = 0.62  # the cosine of two words' vectors from the encoder


def synonym_sets(
    usage: Usage, candidates: Array, nouns: Array, known: list[list[Term]]
) -> list[list[int]]:
    """Sets of the candidates. Those that the lexicon keeps apart stay apart."""
    numbers = {usage.terms[candidate]: candidate for candidate in candidates.tolist()}
    sets, listed = DisjointSet(numbers.values()), set()
    for terms in known:
        present = [numbers[term] for term in terms if term in numbers]
        listed.update(present)
        for other in present[1:]:
            sets.merge(present[0], other)

    spelt: dict[str, int] = {}
    for term, number in numbers.items():  # "view finder" is "viewfinder"
        sets.merge(number, spelt.setdefault("".join(term).replace("-", ""), number))

    attribute, redundant = usage.ends_in(lexicon.ATTRIBUTES), set()
    for term, compound in numbers.items():
        if len(term) == 1:
            continue
        modifier, head = numbers.get(term[:1]), numbers.get(term[1:])
        if attribute[compound]:
            parts = [modifier]
        elif modifier is None or head is None:
            parts = [head]
        else:  # "card" and "memory" go with "memory card" if they mostly stand in it
            parts = [p for p in (modifier, head) if usage.counts[p] < 2 * usage.counts[compound]]
            if not parts and compound not in listed:  # "breakfast buffet" counts for each part
                redundant.add(compound)
        for part in parts:
            if part is not None:
                sets.merge(compound, part)

    things = candidates[nouns[candidates]]
    for one, other in chain(_in_the_same_company(usage, things), _of_one_meaning(usage, things)):
        if listed.isdisjoint(sets.subset(one)) or listed.isdisjoint(sets.subset(other)):
            sets.merge(one, other)
    kept = (sorted(members - redundant) for members in sets.subsets())
    return sorted(members for members in kept if members)


def _in_the_same_company(usage: Usage, candidates: Array) -> Iterator[tuple[int, int]]:
    """Pairs whose neighbouring words differ from those of the average candidate in the same way."""
    if len(candidates) < 10:
        return
    row = np.full(len(usage.terms), NONE)
    row[candidates] = np.arange(len(candidates))
    uses = np.flatnonzero(row[usage.ids] != NONE)
    slots = [
        (usage.neighbours(-1), 0),
        (usage.neighbours(+1), 1),
        (usage.neighbours(-1, usage.is_content), 2),
        (usage.neighbours(+1, usage.is_content), 2),
    ]
    companions = np.concatenate([3 * (terms[uses] + 1) + slot for terms, slot in slots])
    rows = np.tile(row[usage.ids[uses]], len(slots))
    column = np.argsort(np.argsort(-np.bincount(companions), kind="stable"))[companions]
    counts = np.zeros((len(candidates), MOST_COMPANIONS + 1))
    np.add.at(counts, (rows, np.minimum(column, MOST_COMPANIONS)), 1)

    vectors = np.sqrt(counts / counts.sum(axis=1, keepdims=True))[:, :-1]
    vectors -= vectors.mean(axis=0)
    vectors[np.count_nonzero(counts, axis=1) < FEWEST_COMPANIONS] = 0
    yield from _nearest(candidates, vectors, SAME_COMPANY)


def _of_one_meaning(usage: Usage, candidates: Array) -> Iterator[tuple[int, int]]:
    """Pairs of English words that the encoder finds alike, if it has been downloaded already."""
    words = candidates[~usage.is_compound[candidates]]
    if usage.language.code != "en" or len(words) < 2 or not encoder_files.is_cached():
        return
    from sentilab.features.encoder import open_encoder

    # All single words lie close together, so each is measured from the middle of common nouns.
    common = sorted(lexicon.ENGLISH_GENERAL_NOUNS)[::3]
    vectors = open_encoder().encode([usage.terms[word][0] for word in words] + common)
    yield from _nearest(words, vectors[: len(words)] - vectors.mean(axis=0), SAME_MEANING)


def _nearest(terms: Array, vectors: Array, least: float) -> Iterator[tuple[int, int]]:
    """Each term with only its nearest, or a chain of near pairs would join unlike things."""
    vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    similar = vectors @ vectors.T
    np.fill_diagonal(similar, 0)
    for one, other in enumerate(similar.argmax(axis=1)):
        if similar[one, other] > least:
            yield terms[one], terms[other]
