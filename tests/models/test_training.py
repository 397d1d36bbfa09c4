import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import sentilab
from sentilab.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def model(texts, labels):
    return sentilab.train(texts[:1500], labels[:1500])


def accuracy(model, texts, labels):
    return np.mean((model.p_positive(texts) > 0.5) == labels)


def in_other_words(texts):
    """The same opinions in a domain whose words the model has never met."""
    return [" ".join(f"{word}x" for word in words) for words in tokenize(texts)]


@pytest.mark.parametrize("classifier", ["nbsvm", "pa", "winnow-tuned", "lm", "tfidf-logreg-sound"])
def test_held_out_scores_foretell_new_reviews(classifier, texts, labels):
    model = sentilab.train(texts[:1500], labels[:1500], classifier=classifier)
    measured = accuracy(model, texts[1500:], labels[1500:])
    assert measured > labels.mean() + 0.04
    assert model.held_out.accuracy == pytest.approx(measured, abs=0.06)
    assert model.p_positive(texts[1500:]).mean() == pytest.approx(labels[1500:].mean(), abs=0.04)
    assert model.explain(["The lid is excellent."])[0].positive


def test_held_out_scores_of_random_labels_are_chance(texts):
    noise = np.random.default_rng(0).integers(2, size=len(texts))
    assert sentilab.train(texts, noise).held_out.accuracy < 0.54


def test_held_out_reviews_are_of_other_products():
    products = np.arange(400) // 10
    texts = [f"brand{product} review{row}" for row, product in enumerate(products)]
    assert sentilab.train(texts, products % 2).held_out.accuracy > 0.95
    assert sentilab.train(texts, products % 2, groups=products).held_out.accuracy < 0.65


def test_the_default_beats_tfidf_with_logistic_regression(model, texts, labels):
    peer = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(texts[:1500], labels[:1500])
    assert accuracy(model, texts[1500:], labels[1500:]) > peer.score(texts[1500:], labels[1500:])


def test_a_language_without_spaces():
    good, bad = ["很好吃", "非常满意", "下次还来"], ["不好吃", "非常失望", "不会再来"]
    texts = [f"第{n}次，{side[n % 3]}" for side in (good, bad) for n in range(15)]
    model = sentilab.train(texts, [1] * 15 + [0] * 15)
    assert model.predict(["菜很好吃", "菜不好吃", " "]) == ["positive", "negative", None]
    assert "不好吃" in model.explain(["菜不好吃"])[0].negative


def test_a_denied_praise_counts_against(model):
    [phrases] = model.explain(["The lid is not good. The cable is great."])
    assert next(iter(phrases.negative)) == "is not good"
    assert next(iter(phrases.positive)) == "cable is great"


@pytest.mark.parametrize("labels", [[1, 1, 1, 0, 0, 0], [1] * 12])
def test_too_few_reviews_get_a_plain_message(texts, labels):
    with pytest.raises(sentilab.SentilabError, match="at least 5 different reviews of each class"):
        sentilab.train(texts[: len(labels)], labels)


@pytest.mark.parametrize("classifier", ["nbsvm", "pa", "lm"])
def test_update_learns_a_new_domain_and_keeps_the_old(classifier, texts, labels):
    before = sentilab.train(texts[:800], labels[:800], classifier=classifier)
    foreign = in_other_words(texts)
    after = before.update(foreign[800:1800], labels[800:1800])
    gain = [accuracy(model, foreign[1800:], labels[1800:]) for model in (before, after)]
    kept = [accuracy(model, texts[1800:], labels[1800:]) for model in (before, after)]
    assert gain[1] > gain[0] + 0.05
    assert kept[1] > kept[0] - 0.04


@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("batches", [1, 20])
def test_reviews_of_one_class_do_not_wreck_a_model(model, texts, labels, label, batches):
    after = model
    for rows in np.array_split(np.flatnonzero(labels[:1900] == label), batches):
        after = after.update([texts[row] for row in rows], labels[rows])
    test = texts[1900:], labels[1900:]
    assert accuracy(after, *test) > accuracy(model, *test) - 0.03


def test_one_correction_is_learnt(model):
    text = ["Utterly gadzooks"]
    assert model.update(text, [0]).p_positive(text) < model.p_positive(["The lid"]) - 0.1
