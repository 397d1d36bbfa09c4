import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sentilab.models.phrases import weightiest
from sentilab.text.tokenizer import tokenize


def evidence_of(tokens, known):
    evidence = np.full((3, len(tokens.ids)), np.nan)
    for first, words in zip(tokens.offsets, tokens, strict=False):
        for end in range(len(words)):
            for n in range(min(3, end + 1)):
                evidence[n, first + end] = known.get(" ".join(words[end - n : end + 1]), np.nan)
    return evidence


def explained(texts, known, count=3):
    tokens = tokenize(texts)
    return weightiest(tokens, evidence_of(tokens, known), count)


def test_a_phrase_weighs_all_within_it_and_stops_at_punctuation():
    known = {"good": 2, "very": 0.5, "not very good": -6, "very good": 1, "lid": 0.25, "good ,": 9}
    [found] = explained(["Not very good, but a good lid. Good!"], known)
    assert found == ({"good": 2, "lid": 0.25}, {"not very good": -2.5})


def test_an_emoticon_is_a_clause_but_never_spans_two_texts():
    known = {": )": 3, ")": 0.5, ": - (": -2, "ok :": 7}
    found = explained(["ok :) :-(", "ok :", ") ok"], known)
    assert found == [({":)": 3.5}, {":-(": -2}), ({}, {}), ({}, {})]


WORDS = st.lists(st.sampled_from("abc"), min_size=1, max_size=3).map(" ".join)


@given(
    st.lists(st.lists(st.sampled_from("abc,"), max_size=12), max_size=3),
    st.dictionaries(WORDS, st.integers(-9, 9), min_size=5),
    st.sampled_from([1, 2, 10**20]),
)
def test_it_picks_as_a_plain_greedy_search_does(texts, known, count):
    def expected(words, sign):
        def grams(start, stop):
            return [" ".join(words[a:b]) for b in range(stop + 1) for a in range(start, b)]

        starts = {
            stop: min((a for a in range(stop) if " ".join(words[a:stop]) in known), default=stop)
            for stop in range(1, len(words) + 2)
        }
        spans = [(a, b) for b, a in starts.items() if a < b <= len(words)]
        spans = [(a, b) for a, b in spans if b == len(words) or starts[b + 1] > a]
        weights = {span: sum(known.get(gram, 0) for gram in grams(*span)) for span in spans}
        picked, taken = {}, set()
        for start, stop in sorted(spans, key=lambda span: -sign * weights[span]):
            phrase, weight = " ".join(words[start:stop]), weights[start, stop]
            if sign * weight > 0 and len(picked) < count and taken.isdisjoint(range(start, stop)):
                picked[phrase] = weight
                for a, b in spans:
                    if " ".join(words[a:b]) == phrase and taken.isdisjoint(range(a, b)):
                        taken.update(range(a, b))
        return list(picked.items())

    found = explained([" ".join(words) for words in texts], known, count)
    assert [[list(side.items()) for side in each] for each in found] == [
        [expected(words, sign) for sign in (1, -1)] for words in texts
    ]
