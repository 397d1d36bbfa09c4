import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import _sigmoid_calibration
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.pipeline import make_pipeline

import sentilab
from sentilab.models import CLASSIFIERS
from sentilab.models.calibration import Confusion, calibrate, sigmoid
from sentilab.models.learners import learner
from sentilab.models.opinions import corrected_share, opinions
from sentilab.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def model(texts, labels):
    return sentilab.train(texts[:1500], labels[:1500])


def accuracy(model, texts, labels):
    return np.mean((model.p_positive(texts) > 0.5) == labels)


def in_other_words(texts):
    """The same opinions in a domain whose words the model has never met."""
    return [" ".join(f"{word}x" for word in words) for words in tokenize(texts)]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_held_out_scores_foretell_new_reviews(classifier, texts, labels):
    model = sentilab.train(texts[:1500], labels[:1500], classifier=classifier)
    measured = accuracy(model, texts[1500:], labels[1500:])
    assert measured > labels.mean() + 0.04
    assert model.held_out.accuracy == pytest.approx(measured, abs=0.05)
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


def test_the_stored_tfidf_model_equals_scikit_learns(texts, labels):
    tokens, rows = tokenize(texts), np.arange(len(texts))
    _, scores = learner("tfidf-logreg", tokens, labels == 1)(rows[:900], rows[900:])
    oracle = make_pipeline(TfidfVectorizer(analyzer=list, sublinear_tf=True), LogisticRegression())
    oracle.fit(list(tokens[:900]), labels[:900])
    assert scores == pytest.approx(oracle.decision_function(list(tokens[900:])), abs=1e-4)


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


def test_calibration_equals_platts():
    rng = np.random.default_rng(0)
    scores = rng.normal(3, 2, 500)
    positive = rng.random(500) < sigmoid(1.5 * scores - 3)
    expected = [-each for each in _sigmoid_calibration(scores, positive.astype(int))]
    assert calibrate(scores, positive) == pytest.approx(expected, abs=1e-3)
    assert calibrate(-scores, positive).slope > 0


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_class_scores_equal_scikit_learns(pairs):
    truth, predicted = np.array(pairs).T
    expected = precision_recall_fscore_support(truth, predicted, labels=[1, 0], zero_division=0)
    found = [Confusion.of(truth, predicted).of_class(side) for side in (True, False)]
    assert np.transpose(found) == pytest.approx(np.array(expected[:3]))


@pytest.mark.parametrize("classifier", ["nbsvm", "pa", "winnow", "tfidf-logreg"])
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
    assert model.update(text, [0]).p_positive(text) < model.p_positive(text) - 0.2


def test_a_lone_one_is_not_taken_for_praise_by_a_model_of_stars(reviews, texts):
    model = sentilab.train(texts, [review.stars for review in reviews])
    with pytest.raises(sentilab.SentilabError, match="seems to mean something else"):
        model.update(["Dreadful"], [1])
    assert model.update(["Dreadful"], [1], scale=5).updated_with == (0, 1)


def test_a_language_model_cannot_be_updated(texts, labels):
    with pytest.raises(sentilab.SentilabError, match="cannot be updated"):
        sentilab.train(texts[:200], labels[:200], classifier="lm").update(texts, labels)


@pytest.mark.parametrize("share", [0.15, 0.6, 0.9])
def test_corrected_shares_are_unbiased_and_their_intervals_cover(share):
    rng, found = np.random.default_rng(0), []
    for _ in range(1500):
        right_pos, right_neg = rng.binomial(800, 0.95), rng.binomial(200, 0.75)
        errors = Confusion(right_pos, 800 - right_pos, 200 - right_neg, right_neg)
        predicted = rng.binomial(300, share * 0.95 + (1 - share) * 0.25)
        found.append(corrected_share(predicted, 300, errors))
    estimate, low, high = np.transpose(found)
    assert estimate.mean() == pytest.approx(share, abs=0.01)
    assert 0.93 < np.mean((low <= share) & (share <= high)) < 0.975


def test_opinions_follow_the_real_ratings(model, reviews):
    unseen = reviews[1500:]
    products = ["liked" if r.label and n % 4 else "disliked" for n, r in enumerate(unseen)]
    found = opinions(model, [([review.text for review in unseen], products)])
    for each in found:
        own = [
            r.label for r, product in zip(unseen, products, strict=True) if product == each.product
        ]
        assert each.reviews == len(own)
        assert each.share_low <= np.mean(own) <= each.share_high
    assert found[0].praised != found[0].criticised
