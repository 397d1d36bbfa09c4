"""Short texts, and texts that a model cannot read."""

import numpy as np
import pytest

import sentilab

GOOD, BAD = ["wonderful", "superb", "lovely", "great"], ["awful", "broken", "useless", "junk"]
FILLER = [f"word{number}" for number in range(150)]


def skewed(positives, negatives, long_side):
    """Reviews whose length goes with their class."""
    rng, texts = np.random.default_rng(0), []
    labels = [1] * positives + [0] * negatives
    for label in labels:
        own, other = (GOOD, BAD) if label else (BAD, GOOD)
        size = 40 if label == long_side else 6
        opinions = [rng.choice(own if rng.random() < 0.95 else other) for _ in range(size // 6)]
        texts.append(" ".join(rng.permutation([*rng.choice(FILLER, size), *opinions])))
    return sentilab.train(texts, labels)


@pytest.mark.parametrize("long_side", [0, 1])
@pytest.mark.parametrize("counts", [(1500, 150), (150, 1500)])
def test_one_telling_word_decides_whatever_the_skew(counts, long_side):
    assert skewed(*counts, long_side).predict(GOOD + BAD) == ["positive"] * 4 + ["negative"] * 4


@pytest.mark.parametrize("long_side", [0, 1])
@pytest.mark.parametrize("counts", [(1500, 150), (150, 1500)])
def test_a_word_without_evidence_gets_about_the_base_rate(counts, long_side):
    p = skewed(*counts, long_side).p_positive(FILLER)
    assert np.nanmedian(p) == pytest.approx(counts[0] / sum(counts), abs=0.12)


@pytest.mark.parametrize("written", ["isn't", "ISN’T", "isnt", "is n't"])
def test_a_contraction_is_its_two_words(trained, written):
    short, long = f"The lid {written} great", "The lid is not great"
    assert trained.p_positive([short]) == trained.p_positive([long]) < 0.5
    assert trained.explain([short]) == trained.explain([long])


@pytest.mark.parametrize(
    "text",
    [
        "质量太差了，不要买。",
        "Ужасный товар, the худший из всех",
        "La tapa es muy mala, no la recomiendo a nadie.",
        "qzxv wvvk",
        "🦑🦑",
        "...",
        "8675309",
    ],
)
def test_what_cannot_be_read_is_blank(trained, text):
    found = trained.assess([text, " "])
    assert np.isnan(found.probabilities).all()
    assert (found.unreadable.tolist(), found.empty.tolist()) == ([True, False], [False, True])
    assert trained.predict([text]) == [None]
    assert trained.explain([text]) == [({}, {})]


def test_ordinary_reviews_are_read_even_with_a_strange_word(trained, texts):
    assert not trained.assess([*texts[1500:], "Great gizmo", "My Xyzzy9 is bad"]).unreadable.any()


def test_emoticons_and_emoji_are_read_and_explained_once_learnt():
    texts = [f"Got the {word} {face}" for face in (":) 👍", ":-( 👎") for word in FILLER]
    model = sentilab.train(texts, [1] * len(FILLER) + [0] * len(FILLER))
    assert model.predict([":)", ":-(", "👍", "👎", "🦑"]) == [*["positive", "negative"] * 2, None]
    glad, sad = model.explain([":)", "The box :-("])
    assert (list(glad.positive), list(sad.negative)) == ([":)"], [":-("])


def test_an_answer_does_not_depend_on_its_neighbours(trained, texts):
    alone = [trained.p_positive([text])[0] for text in texts[:20]]
    assert trained.p_positive(texts * 8)[:20] == pytest.approx(alone, abs=1e-12)
    assert trained.predict([]) == trained.explain([]) == []
    assert trained.explain([""]) == [({}, {})]
