"""Each review's verdict on each topic, from the clauses that mention it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.kernels import Array, offsets_of
from sentilab.models.model import Model
from sentilab.opinions.discovery import Topic, discover
from sentilab.opinions.evidence import Weigher
from sentilab.opinions.lexicon import COPULAS
from sentilab.opinions.nouns import common_nouns
from sentilab.opinions.terms import find_terms, single_words
from sentilab.opinions.words import Language, is_unspaced, language_of, lower, split_words
from sentilab.text.clauses import Fragments, split_fragments
from sentilab.text.tokens import Tokens

BYTES_SAMPLED, BYTES_AT_ONCE = 12_000_000, 4_000_000
# The log-odds that make a mention a verdict: on the side of its whole review, or against it.
LEAST_EVIDENCE, LEAST_TO_DISSENT = 1.5, 2.0
NAME_WEIGHT = 0.5  # of the blame in a topic's own name, such as "leak", in a negative review


@dataclass(frozen=True)
class Mentions:
    """One row for each review and topic that it judges, with the clause that says it best."""

    topics: list[Topic]
    review: Array
    topic: Array
    negative: Array
    clause: pa.ChunkedArray
    quotability: Array


def find_mentions(
    model: Model, texts: pa.ChunkedArray, p_positive: Array, own: Mapping[str, Sequence[str]]
) -> Mentions:
    """Of the `own` topics or, without any, of those that the readable texts are about."""
    readable = np.flatnonzero(~np.isnan(p_positive))
    sizes = pc.binary_length(texts).to_numpy()
    shuffled = np.random.default_rng(0).permutation(readable)
    sample = np.sort(shuffled[: np.searchsorted(sizes[shuffled].cumsum(), BYTES_SAMPLED) + 1])
    words = split_words(split_fragments(texts.take(sample).to_pylist()).texts)
    usage = single_words(words, language_of(words))
    weigher = Weigher(model, usage)
    nouns = common_nouns(usage, weigher.is_opinion)
    if own:
        topics = [_own_topic(name, terms, words, usage.language) for name, terms in own.items()]
    else:
        topics = discover(usage, weigher.is_opinion, nouns)

    stems = {stem for topic in topics for term in topic.terms for stem in term}
    named = [noun for noun in np.flatnonzero(nouns).tolist() if usage.terms[noun][0] in stems]
    weights = weigher.of_texts([*map(usage.spelling, named)])
    names = {usage.terms[noun][0]: weight for noun, weight in zip(named, weights, strict=True)}
    parts = [
        _verdicts(split_fragments(batch), rows, p_positive, topics, names, weigher)
        for rows, batch in _batches(texts, readable, sizes)
    ]
    review, topic, negative, quotability = (
        np.concatenate([part[column] for part in parts]) for column in range(4)
    )
    clauses = pa.chunked_array([part[4] for part in parts])
    return Mentions(topics, review, topic, negative, clauses, quotability)


def _batches(
    texts: pa.ChunkedArray, rows: Array, sizes: Array
) -> Iterator[tuple[Array, list[str]]]:
    """At least one batch, though it be empty."""
    cuts = np.flatnonzero(np.diff(sizes[rows].cumsum() // BYTES_AT_ONCE)) + 1
    for start, stop in pairwise([0, *cuts, len(rows)]):
        chosen = rows[start:stop]
        first, last = (chosen[0], chosen[-1] + 1) if len(chosen) else (0, 0)
        yield chosen, texts[first:last].take(chosen - first).to_pylist()


def _own_topic(name: str, phrases: Sequence[str], words: Tokens, language: Language) -> Topic:
    terms = [language.term(phrase) for phrase in phrases]
    # Without spaces, where a word ends is a matter of taste: 电池 is also in 电池容量.
    unspaced = [lower(phrase) for phrase in phrases if is_unspaced(phrase)]
    longer = [(word,) for word in words.words if any(phrase in word for phrase in unspaced)]
    return Topic(name, tuple(phrases), tuple(dict.fromkeys(terms + longer)))


def _verdicts(
    fragments: Fragments,
    rows: Array,
    p_positive: Array,
    topics: list[Topic],
    names: dict[str, float],
    weigher: Weigher,
) -> tuple[Array, Array, Array, Array, pa.Array]:
    """The columns of `Mentions` for one batch. `names` has the evidence of the topics' nouns."""
    words, language = split_words(fragments.texts), weigher.sample.language
    stems = language.stemmed(words)
    start, topic, length = _hits(stems, topics)
    fragment = np.searchsorted(words.offsets, start, side="right") - 1
    content = offsets_of(language.is_content(words)[words.ids])[words.offsets]
    bounds = _clause_bounds(fragments, np.diff(content), fragment, length)

    # From here on, a row is a topic in a clause.
    place = np.searchsorted(bounds, fragment, side="right") - 1
    once = np.unique(place * len(topics) + topic, return_index=True)[1]
    start, topic, review = start[once], topic[once], rows[fragments.review[fragment[once]]]
    places, clause, shared = np.unique(place[once], return_inverse=True, return_counts=True)
    texts = fragments.joined(bounds[places], bounds[places + 1])
    written = [word for word in words.words if language.stem(lower(word)) in names]
    evidence, listed = (each[clause] for each in weigher.of_clauses(texts, written))
    leaning = 2 * p_positive[review] - 1
    of_name = np.array([names.get(stem, 0.0) for stem in stems.words])[stems.ids[start]]
    evidence += NAME_WEIGHT * of_name * ((of_name < 0) & (leaning < 0))
    evidence *= np.abs(evidence) > np.where(
        evidence * leaning > 0, LEAST_EVIDENCE, LEAST_TO_DISSENT
    )

    # A review has one vote on a topic, however often it returns to it.
    pairs, pair = np.unique(review * len(topics) + topic, return_inverse=True)
    total = np.bincount(pair, evidence, len(pairs))
    side = np.sign(total)[pair]
    sizes = (np.diff(each[bounds])[places][clause] for each in (words.offsets, content))
    quotability = _quotability(side * evidence, side * leaning, *sizes)
    after = np.minimum(start + length[once], len(stems.ids) - 1)
    is_subject = np.array([lower(word) in COPULAS for word in words.words], bool)[words.ids[after]]
    quotability += is_subject
    quotability += (side * listed > 0).astype(int) - (shared[clause] > 1)
    order = np.lexsort((-quotability, side * evidence <= 0, pair))
    best = order[np.unique(pair[order], return_index=True)[1]][np.abs(total) > LEAST_EVIDENCE]
    return review[best], topic[best], side[best] < 0, quotability[best], texts.take(clause[best])


def _hits(stems: Tokens, topics: list[Topic]) -> tuple[Array, Array, Array]:
    """For each time that a topic is named: at which word, the topic, and in how many words."""
    terms = list(dict.fromkeys(chain.from_iterable(topic.terms for topic in topics)))
    starts, found = find_terms(stems, terms)
    belongs = np.array([[term in topic.terms for topic in topics] for term in terms], bool)
    hit, topic = np.nonzero(belongs.reshape(len(terms), len(topics))[found])
    return starts[hit], topic, np.array([len(term) for term in terms], int)[found[hit]]


def _clause_bounds(fragments: Fragments, content: Array, named_in: Array, lengths: Array) -> Array:
    """The fragment at which each clause starts, and the end of the last.

    A fragment can stand alone if it has two content words, and more than the names of topics. It
    starts a clause if an earlier one of its statement could stand alone too.
    So "great lens, awful battery" is two clauses, and "the lens and the flash are great" is one.
    """
    named = np.bincount(named_in, lengths, len(content))
    alone = content > np.maximum(named, 1)
    first = np.diff(fragments.statement, prepend=-1) != 0
    earlier = alone.cumsum() - alone
    follows = earlier > earlier[first][first.cumsum() - 1]
    return np.append(np.flatnonzero(first | (alone & follows)), len(content))


def _quotability(evidence: Array, agreement: Array, words: Array, content: Array) -> Array:
    """A good quote is emphatic, speaks of little else, and is borne out by its whole review."""
    awkward = 0.6 * np.maximum(5 - words, 0) + 0.4 * np.maximum(content - 3, 0)
    return 2 * np.log(np.maximum(evidence, 0.1)) + agreement - awkward
