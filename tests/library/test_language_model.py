import io
import pickle
from collections import Counter
from functools import cache

import kenlm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab import LanguageModelClassifier, SentilabError
from sentilab.classifiers.arpa import write_arpa
from sentilab.classifiers.katz import discounts, estimate, vocabulary
from sentilab.text.tokenizer import tokenize

corpora = st.lists(st.lists(st.sampled_from("abc很"), max_size=10).map(" ".join), min_size=1)


def loaded(model, folder):
    text = io.BytesIO()
    write_arpa(model, text)
    (folder / "model.arpa").write_bytes(text.getvalue())
    return kenlm.Model(str(folder / "model.arpa"))


def distribution(scorer, words, context):
    state, after = kenlm.State(), kenlm.State()
    scorer.BeginSentenceWrite(state)
    for word in context:
        scorer.BaseScore(state, word, after)
        state, after = after, state
    return np.array([10 ** scorer.BaseScore(state, word, after) for word in words if word != "<s>"])


@pytest.fixture(scope="module")
def zipfian():
    """Text with a long tail of rare words, so that every order is discounted."""
    rng = np.random.default_rng(0)
    return [" ".join(f"w{rank}" for rank in rng.zipf(1.3, 40) % 3000) for _ in range(600)]


def test_discounts_by_hand():
    # With n(r) = 5040 / r², r* / r = r / (r + 1) and A = 1 / 8.
    r = np.arange(1, 10)
    expected = (r[:7] / (r[:7] + 1) - 1 / 8) / (7 / 8)
    assert discounts(np.append(0, 5040 / r**2))[1:] == pytest.approx(expected)


def test_the_range_is_lowered_until_discounts_are_valid():
    assert len(discounts(np.array([0, 1000, 200, 80, 40, 20, 50, 1, 1]))) == 1 + 4
    assert discounts(np.array([0, 1, 5, 9, 9, 9, 9, 9, 9])).tolist() == [1]


def test_unseen_words_share_the_mass_of_those_seen_once():
    # Eight tokens with </s>: b, c and </s> are seen once, and share 3/8 with d and <unk>.
    model = estimate(tokenize(["a a a a a b c"]), ["<unk>", "<s>", "</s>", *"abcd"], 2, False)
    found = dict(zip(model.ngrams.names(), model.probability, strict=True))
    assert [found["a"], found["b"], model.unseen_probability] == pytest.approx(
        [5 / 8, 0.075, 0.075]
    )


@given(corpora, st.integers(2, 6), st.booleans(), st.lists(st.sampled_from("abcx"), max_size=5))
def test_probabilities_sum_to_one_under_kenlm(tmp_path_factory, texts, order, prune, context):
    tokens = tokenize(texts)
    words = [*vocabulary(tokens, 3), "only-in-the-other-class"]
    scorer = loaded(estimate(tokens, words, order, prune), tmp_path_factory.mktemp("lm"))
    probabilities = distribution(scorer, words, context)
    assert probabilities.sum() == pytest.approx(1, abs=1e-4)
    assert probabilities.min() > 1e-30


@pytest.mark.parametrize("prune", [False, True])
def test_kenlm_scores_equal_a_plain_implementation_of_katz(zipfian, tmp_path, prune):
    tokens = tokenize(zipfian)
    words = vocabulary(tokens, 10_000)
    model = estimate(tokens, words, 3, prune)
    scorer = loaded(model, tmp_path)
    lines = [("<s>", *text.split(), "</s>") for text in zipfian]
    counts = Counter(s[i : i + n] for s in lines for n in (1, 2, 3) for i in range(len(s) - n + 1))
    d = {n: discounts(np.bincount([c for g, c in counts.items() if len(g) == n])) for n in (2, 3)}
    assert min(map(len, d.values())) > 2

    @cache
    def katz(context):
        if not context:
            return {word: 10 ** scorer.score(word, bos=False, eos=False) for word in words}
        n, lower = len(context) + 1, katz(context[1:])
        least = 2 if prune and n == 3 else 1
        seen = {w: c for w in words if (c := counts[(*context, w)]) >= least}
        kept = {w: c * (d[n][c] if c < len(d[n]) else 1) for w, c in seen.items()}
        total = counts[context] + (sum(kept.values()) == counts[context])
        spare = 1 - sum(kept.values()) / total if kept else 1
        weight = spare / (1 - sum(lower[w] for w in seen))
        return {w: kept[w] / total if w in kept else weight * lower[w] for w in words}

    for context in [text.split()[:2] for text in zipfian[:15]] + [["w1", "w1"], ["w9", "w77"]]:
        expected = [p for word, p in katz(tuple(context)).items() if word != "<s>"]
        assert distribution(scorer, words, context) == pytest.approx(expected, rel=1e-3)


def test_word_order_decides(texts, labels):
    fitted = pickle.loads(pickle.dumps(LanguageModelClassifier(order=3).fit(texts, labels)))
    reviews = ["The lid is good.", "The lid is not good.", "The lid is not bad."]
    assert fitted.predict(reviews).tolist() == [1, 0, 1]


def test_markers_and_nul_in_a_review_are_ordinary_text(texts, labels):
    fitted = LanguageModelClassifier().fit(texts, labels)
    scores = fitted.decision_function(["</s>\0the lid is bad", "< / s > the lid is bad"])
    assert scores[0] == scores[1] < 0


def test_the_filter_drops_weak_sentences_but_never_all(texts, labels):
    plain = LanguageModelClassifier().fit(texts, labels)
    strong, weak = "The lid is bad. ", "The lid comes in a separate box."
    expected = plain.decision_function([strong, weak])
    filtered = plain.set_params(sentence_threshold=0.4).decision_function([strong + weak, weak])
    assert filtered.tolist() == expected.tolist()


def test_thresholds_give_together_what_they_give_alone(texts, labels, monkeypatch):
    ratio, tokens = LanguageModelClassifier().fit(texts, labels).scorer_.ratio, tokenize(texts[:99])
    alone = [ratio.scores(tokens, threshold).tolist() for threshold in (0.5, 2)]
    monkeypatch.setattr("sentilab.classifiers.likelihood.TOKENS_AT_ONCE", 500)
    assert ratio.filtered_scores(tokens, [0.5, 2]).tolist() == alone
    assert alone[0] != alone[1]


def test_an_order_beyond_kenlm_is_refused(texts, labels):
    with pytest.raises(SentilabError, match="from 2 to 6"):
        LanguageModelClassifier(order=7).fit(texts, labels)
