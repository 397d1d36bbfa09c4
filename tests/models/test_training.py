import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import sentilab
from sentilab.corpora.sample import generate
from sentilab.models.hashed import HashedLearner
from sentilab.models.texts import Piece
from sentilab.text.folding import as_utf8


def accuracy(model, texts, labels):
    return np.mean((model.p_positive(texts) > 0.5) == labels)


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


def test_the_default_beats_tfidf_with_logistic_regression(trained, texts, labels):
    peer = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(texts[:1500], labels[:1500])
    assert accuracy(trained, texts[1500:], labels[1500:]) > peer.score(texts[1500:], labels[1500:])


def test_a_language_without_spaces():
    good, bad = ["很好吃", "非常满意", "下次还来"], ["不好吃", "非常失望", "不会再来"]
    texts = [f"第{n}次，{side[n % 3]}" for side in (good, bad) for n in range(15)]
    model = sentilab.train(texts, [1] * 15 + [0] * 15)
    assert model.predict(["菜很好吃", "菜不好吃", " "]) == ["positive", "negative", None]
    assert "不好吃" in model.explain(["菜不好吃"])[0].negative


def test_a_denied_praise_counts_against(trained):
    [phrases] = trained.explain(["The lid is not good. The cable is great."])
    assert next(iter(phrases.negative)) == "is not good"
    assert next(iter(phrases.positive)) == "cable is great"


@pytest.mark.parametrize("labels", [[1, 1, 1, 0, 0, 0], [1] * 12])
def test_too_few_reviews_get_a_plain_message(texts, labels):
    with pytest.raises(sentilab.SentilabError, match="at least 5 different reviews of each class"):
        sentilab.train(texts[: len(labels)], labels)


def test_near_copies_do_not_flatter_the_held_out_scores(texts):
    noise = np.random.default_rng(0).integers(2, size=600).tolist()
    twice = texts[:600] + [f"{text} Read more" for text in texts[:600]]
    assert sentilab.train(twice, noise * 2).held_out.accuracy < 0.58


def test_flipping_a_held_out_label_does_not_change_its_own_signals(texts, labels):
    train, test, signals = np.arange(400), np.arange(400, 500), []
    for own in labels[:500], np.append(labels[:400], 1 - labels[400:500]):
        learner = HashedLearner([Piece.of(as_utf8(texts[:500])).hashed], own, 2)
        signals.append(learner.fit(train, test)[1].signals)
    assert np.array_equal(*signals)


@pytest.mark.parametrize("classes", [3, "stars"])
def test_ordered_classes_are_calibrated_and_beat_the_majority(classes):
    reviews = generate(3000, seed=4).reviews
    texts, stars = [r.text for r in reviews], np.array([r.stars for r in reviews])
    model = sentilab.train(texts[:2000], stars[:2000], classes=classes)
    truth = (stars - 1 if classes == "stars" else np.sign(stars - 3) + 1)[2000:].astype(int)
    p = model.probabilities(texts[2000:])
    assert p.sum(axis=1) == pytest.approx(1)
    assert p.mean(axis=0) == pytest.approx(np.bincount(truth) / 1000, abs=0.04)
    assert p.max(axis=1).mean() == pytest.approx(np.mean(p.argmax(axis=1) == truth), abs=0.05)
    error = np.abs(model.verdicts(p) - truth).mean()
    assert error < 0.7 * np.abs(np.median(truth) - truth).mean()
    assert model.predict(["The lid is awful. Save your money.", ""]) == ["negative", None]


def test_neutral_is_a_class_where_the_labels_say_so(texts):
    words, stars = ["negative", "neutral", "positive"] * 20, [1, 3, 5] * 20
    assert sentilab.train(texts[:60], words).classes == ("negative", "neutral", "positive")
    assert sentilab.train(texts[:60], words, classes=2).classes == ("negative", "positive")
    assert sentilab.train(texts[:60], stars).classes == ("negative", "positive")


def test_stars_that_no_review_has_are_not_predicted(texts, labels):
    model = sentilab.train(texts[:400], np.where(labels[:400], 5, 1), classes="stars")
    assert model.classes == ("1", "2", "3", "4", "5")
    assert model.probabilities(texts[400:])[:, 1:4].sum(axis=1).mean() < 0.02
    assert np.isin(model.predict_stars(texts[400:]), (1, 5)).mean() > 0.97


def test_a_dataframe_is_read_as_its_file_is(shop_csv):
    frame = pd.read_csv(shop_csv)
    probe = pd.Series(["The lid is good.", None, np.nan])
    expected = sentilab.train(shop_csv).p_positive(probe)
    assert np.array_equal(sentilab.train(frame).p_positive(probe), expected, equal_nan=True)
    assert np.isnan(expected).tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda m, t, y: sentilab.train(t, y, clases=3), "clases.*Did you mean 'classes'"),
        (lambda m, t, y: sentilab.train(t, y, text="body"), "text is not an option"),
        (lambda m, t, y: sentilab.train(t, y, classes=4), "classes"),
        (lambda m, t, y: sentilab.train(t, y, groups=7), "groups"),
        (lambda m, t, y: sentilab.train(t, y, classifier="svm"), "No classifier is called 'svm'"),
        (lambda m, t, y: sentilab.train(t, y, classifier="tfidf-knn"), "cannot be saved"),
        (lambda m, t, y: sentilab.train(t, y, classifier="lm", classes=3), "only two classes"),
        (lambda m, t, y: sentilab.train(t), "labels"),
        (lambda m, t, y: sentilab.train(t, y[1:]), "labels"),
        (lambda m, t, y: sentilab.train(7, y), "reviews"),
        (lambda m, t, y: m.predict("One text"), "texts"),
        (lambda m, t, y: m.predict([3]), "item 0"),
        (lambda m, t, y: m.explain(t, count=0), "count"),
        (lambda m, t, y: m.predict_stars(t), "classes='stars'"),
        (lambda m, t, y: m.update(t, y, classes=3), "classes"),
        (lambda m, t, y: m.save(None), "path"),
        (lambda m, t, y: sentilab.load(3), "path"),
    ],
)
def test_a_wrong_argument_is_named(trained, texts, labels, call, named):
    with pytest.raises(sentilab.SentilabError, match=named):
        call(trained, texts[:40], labels[:40])
