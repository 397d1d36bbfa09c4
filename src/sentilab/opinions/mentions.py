"""Each review's verdict on each topic, from the clauses that mention it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.kernels import Array, offsets_of
from sentilab.models.model import Model
from sentilab.models.progress import progress
from sentilab.opinions.discovery import Topic, discover
from sentilab.opinions.evidence import Weigher
from sentilab.opinions.lexicon import COPULAS
from sentilab.opinions.nouns import common_nouns
from sentilab.opinions.terms import find_terms, single_words
from sentilab.opinions.words import Language, is_unspaced, language_of, lower, split_words
from sentilab.text.clauses import Fragments, split_fragments
from sentilab.text.tokens import Tokens
from sentilab.threads import streamed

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
    clause: pa.ChunkedArray | pa.Array
    quotability: Array


class _Remarks(NamedTuple):
    """One row for each topic in each clause of a batch. `review` counts from the batch's first."""

    review: Array
    topic: Array
    evidence: Array
    blame_in_name: Array
    listed_sign: Array
    fluency: Array
    clause: pa.Array


def find_mentions(
    model: Model, texts: pa.ChunkedArray, p_positive: Array, own: Mapping[str, Sequence[str]]
) -> Mentions:
    """Of the `own` topics or, without any, of those that the readable texts are about."""
    readable = np.flatnonzero(~np.isnan(p_positive))
    sizes = pc.binary_length(texts).to_numpy()
    shuffled = np.random.default_rng(0).permutation(readable)
    enough = np.searchsorted(sizes[shuffled].cumsum(), BYTES_SAMPLED) + 1
    sample, rest = (_batches(texts, np.sort(rows), sizes) for rows in np.split(shuffled, [enough]))
    parts: list[Mentions] = []
    done = 0

    with progress(lambda: f"Finding topics: read {done:,} of {len(readable):,} reviews"):
        sampled = list(sample)
        words = split_words(pa.concat_arrays([fragments.texts for _, fragments in sampled]))
        topics, names, weigher = _topics(model, words, own)

        def judged(batch: tuple[Array, Fragments]) -> tuple[Mentions, int]:
            rows, fragments = batch
            remarks = _remarks(fragments, topics, names, weigher)
            return _votes(remarks, rows, p_positive, topics), len(rows)

        each: Any = map if model.encoder_stage else streamed  # the encoder has its own threads
        for part, count in each(judged, chain(sampled, rest)):
            parts.append(part)
            done += count
    return Mentions(
        topics,
        review=np.concatenate([part.review for part in parts]),
        topic=np.concatenate([part.topic for part in parts]),
        negative=np.concatenate([part.negative for part in parts]),
        clause=pa.chunked_array([part.clause for part in parts]),
        quotability=np.concatenate([part.quotability for part in parts]),
    )


def _topics(
    model: Model, words: Tokens, own: Mapping[str, Sequence[str]]
) -> tuple[list[Topic], dict[str, float], Weigher]:
    """From a sample's words: the topics, the evidence of their nouns by stem, and a weigher."""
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
    return topics, names, weigher


def _batches(
    texts: pa.ChunkedArray, rows: Array, sizes: Array
) -> Iterator[tuple[Array, Fragments]]:
    """Some rising rows and their fragments, which threads cut ahead. At least one batch."""

    def cut(chosen: Array) -> tuple[Array, Fragments]:
        first, last = (chosen[0], chosen[-1] + 1) if len(chosen) else (0, 0)
        return chosen, split_fragments(texts[first:last].take(chosen - first).to_pylist())

    ends = np.flatnonzero(np.diff(sizes[rows].cumsum() // BYTES_AT_ONCE)) + 1
    return streamed(cut, np.split(rows, ends))


def _own_topic(name: str, phrases: Sequence[str], words: Tokens, language: Language) -> Topic:
    terms = [language.term(phrase) for phrase in phrases]
    # Without spaces, where a word ends is a matter of taste: 电池 is also in 电池容量.
    unspaced = [lower(phrase) for phrase in phrases if is_unspaced(phrase)]
    longer = [(word,) for word in words.words if any(phrase in word for phrase in unspaced)]
    return Topic(name, tuple(phrases), tuple(dict.fromkeys(terms + longer)))


def _remarks(
    fragments: Fragments, topics: list[Topic], names: dict[str, float], weigher: Weigher
) -> _Remarks:
    words, language = split_words(fragments.texts), weigher.sample.language
    stems = language.stemmed(words)
    start, topic, length = _hits(stems, topics)
    fragment = np.searchsorted(words.offsets, start, side="right") - 1
    content = offsets_of(language.is_content(words)[words.ids])[words.offsets]
    # "Great lens, awful battery" is two clauses, and "the lens and the flash are great" is one.
    named = np.bincount(fragment, length, len(words))
    bounds = fragments.clause_bounds(np.diff(content) > np.maximum(named, 1))

    place = np.searchsorted(bounds, fragment, side="right") - 1
    once = np.unique(place * len(topics) + topic, return_index=True)[1]
    place, start, topic, length = place[once], start[once], topic[once], length[once]
    places, clause, topics_in = np.unique(place, return_inverse=True, return_counts=True)
    texts = fragments.joined(bounds[places], bounds[places + 1])
    written = [word for word in words.words if language.stem(lower(word)) in names]
    evidence, listed_sign = weigher.of_clauses(texts, written)
    blame = np.array([min(names.get(stem, 0.0), 0.0) for stem in stems.words])

    # A clause reads well as a quote if it is whole, short, and has this topic as its only subject.
    is_copula = np.array([lower(word) in COPULAS for word in words.words], bool)
    fluency = (
        1.0 * is_copula[words.ids.take(start + length, mode="clip")]
        - 1.0 * (topics_in[clause] > 1)
        - 0.6 * np.maximum(5 - np.diff(words.offsets[bounds])[place], 0)
        - 0.4 * np.maximum(np.diff(content[bounds])[place] - 3, 0)
    )
    return _Remarks(
        review=fragments.review[bounds[place]],
        topic=topic,
        evidence=evidence[clause],
        blame_in_name=blame[stems.ids[start]],
        listed_sign=listed_sign[clause],
        fluency=fluency,
        clause=texts.take(clause),
    )


def _votes(remarks: _Remarks, rows: Array, p_positive: Array, topics: list[Topic]) -> Mentions:
    """A review has one vote on a topic, however often it returns to it."""
    review, topic = rows[remarks.review], remarks.topic
    leaning = 2 * p_positive[review] - 1
    evidence = remarks.evidence + NAME_WEIGHT * remarks.blame_in_name * (leaning < 0)
    least = np.where(evidence * leaning > 0, LEAST_EVIDENCE, LEAST_TO_DISSENT)
    evidence[np.abs(evidence) <= least] = 0
    pairs, pair = np.unique(review * len(topics) + topic, return_inverse=True)
    total = np.bincount(pair, evidence, len(pairs))

    # A good quote is also emphatic, in plain words, and borne out by its whole review.
    side = np.sign(total)[pair]
    emphasis = 2 * np.log(np.maximum(side * evidence, 0.1))
    quotability = remarks.fluency + emphasis + (side * remarks.listed_sign > 0) + side * leaning
    order = np.lexsort((-quotability, side * evidence <= 0, pair))
    best = order[np.unique(pair[order], return_index=True)[1]][np.abs(total) > LEAST_EVIDENCE]
    clauses = remarks.clause.take(best)
    return Mentions(topics, review[best], topic[best], side[best] < 0, clauses, quotability[best])


def _hits(stems: Tokens, topics: list[Topic]) -> tuple[Array, Array, Array]:
    """For each time that a topic is named: at which word, the topic, and in how many words."""
    terms = list(dict.fromkeys(chain.from_iterable(topic.terms for topic in topics)))
    starts, found = find_terms(stems, terms)
    belongs = np.array([[term in topic.terms for topic in topics] for term in terms], bool)
    hit, topic = np.nonzero(belongs.reshape(len(terms), len(topics))[found])
    return starts[hit], topic, np.array([len(term) for term in terms], int)[found[hit]]
