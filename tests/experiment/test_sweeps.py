import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.pipeline import make_pipeline

from sentilab import ChiSquareSelector, NgramVectorizer, PassiveAggressive
from sentilab.classifiers.psp import choose_pull, label_costs, positive_shares
from sentilab.experiment import ngram_sweeps
from sentilab.experiment.fitting import Answers, Fitted
from sentilab.experiment.folds import Fold
from sentilab.experiment.mined import Mined
from sentilab.experiment.ngram_sweeps import selection_curve, training_curve
from sentilab.experiment.sweeps import labels_curve
from sentilab.experiment.top_ngrams import top_ngrams
from sentilab.features.miner import mine
from sentilab.text.ratings import without_ratings
from sentilab.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def fold(labels):
    return Fold(0, np.arange(800), np.arange(800, 1200), labels[:800], np.arange(800))


@pytest.fixture(scope="module")
def mined(texts, fold):
    tokens = tokenize(texts)
    ngrams, rows = mine(tokens[fold.train], 6, 5)
    return Mined(ngrams, rows, ngrams.rows(tokens[fold.test]), fold.train, 5)


def test_an_inner_fold_has_the_ngrams_that_mining_its_own_rows_finds(texts, fold, mined):
    def spelt(ngrams, rows):
        names = np.array(ngrams.names())
        return [set(names[row]) for row in np.split(rows.indices, rows.indptr[1:-1])]

    inner, tokens = fold.inner(0.3, seed=1), tokenize(texts)
    ngrams, rows = mine(tokens[inner.train], 6, 5)
    derived = mined.within(inner)
    assert len(derived.ngrams) == len(ngrams) < len(mined.ngrams)
    assert spelt(derived.ngrams, derived.train) == spelt(ngrams, rows)
    assert spelt(derived.ngrams, derived.test) == spelt(ngrams, ngrams.rows(tokens[inner.test]))


def test_a_point_of_the_learning_curve_is_a_model_mined_from_its_draw_alone(
    texts, labels, fold, mined
):
    points = {(p.size, p.series): p for p in training_curve(mined, fold, seed=3)}
    assert {size for size, _ in points} == {200, 400, 800}
    drawn = np.sort(np.random.default_rng(3).permutation(800)[:400])
    alone = make_pipeline(NgramVectorizer(2, 5), PassiveAggressive(random_state=3))
    alone.fit([texts[row] for row in drawn], labels[drawn])
    assert points[400, "2"].features == alone[-1].n_features_in_
    assert np.array_equal(points[400, "2"].predicted, alone.predict(texts[800:1200]))


def test_the_selection_curve_stops_where_nothing_is_left_out(texts, fold, mined, monkeypatch):
    monkeypatch.setattr(ngram_sweeps, "FEATURE_COUNTS", (100, 10**6))
    points = {point.series: point for point in selection_curve(mined, fold, seed=0)}
    assert [point.size for point in points.values()] == [len(mined.ngrams), 100, 100, 100, 100]
    cui = make_pipeline(NgramVectorizer(6, 5), ChiSquareSelector(100), PassiveAggressive())
    expected = cui.fit(texts[:800], fold.labels).predict(texts[800:1200])
    assert np.array_equal(points["chi-square"].predicted, expected)


def test_the_labels_curve_draws_nested_sets_in_the_true_proportions():
    labels, draws = (np.arange(400) % 4 == 0).astype(int), []

    def fit(part, _):
        draws.append(part)
        return Fitted(lambda: Answers.by_score(np.ones(len(part.test))))

    fold = Fold(0, np.arange(400), np.arange(400, 450), labels, np.arange(400))
    assert [point.size for point in labels_curve("m", fit, fold, {}, 0)] == [30, 100, 300]
    assert set(draws[0].train) < set(draws[1].train) < set(draws[2].train)
    assert [part.labels.sum() for part in draws[1:]] == [25, 75]


def test_top_ngrams_hold_nothing_that_one_writer_wrote_alone():
    texts = ["call 5550199 now"] * 6 + ["awful"] * 4 + ["great"] * 10
    labels, groups = np.repeat([0, 1], 10), np.array([0] * 6 + list(range(1, 15)))
    top = top_ngrams(*mine(tokenize(texts), 2, 2), labels, groups)
    assert dict(zip(top["ngram"], top["label"], strict=True)) == {"awful": 0, "great": 1}
    assert top["chi2"].tolist() == [5, 20]


@pytest.mark.parametrize(
    "rating",
    ["10/10", "7.5 / 10", "Two out of five stars", "4 stars", "** out of ****", "gave it a 3"],
)
def test_stated_ratings_are_removed(rating):
    assert without_ratings(pa.array([f"So: {rating}."]))[0].as_py() == "So:  ."


def test_other_numbers_stay():
    text = "Since 9/11 the stars of 2 films are open 24/7, for 1/100 of the price."
    assert without_ratings(pa.array([text]))[0].as_py() == text


def test_psp_is_the_share_of_positive_sentences():
    def score(sentences):
        return np.array([("good" in words) - 0.5 for words in sentences])

    reviews = tokenize(["Very good. Not so. Quite good! Oh no.", "So good", ""])
    assert positive_shares(reviews, score).tolist() == [0.5, 1, 0]


@given(st.integers(0, 999), st.integers(1, 20))
def test_label_costs_are_pang_and_lees_sum_over_the_nearest(seed, k):
    rng = np.random.default_rng(seed)
    shares, labels, query = rng.random(20), rng.integers(4, size=20), rng.random()
    angles = np.arctan2(1 - np.append(shares, query), np.append(shares, query))
    similarity = np.cos(angles[:-1] - angles[-1])
    nearest = np.argsort(-similarity)[:k]
    expected = [np.abs(label - labels[nearest]) @ similarity[nearest] / k for label in range(4)]
    assert label_costs(np.array([query]), shares, labels, 4, k)[0] == pytest.approx(expected)


def test_tied_neighbours_share_their_votes():
    costs = label_costs(np.array([1.0]), np.ones(4), np.array([0, 2, 2, 2]), 3, k=2)
    assert costs[0] == pytest.approx([1.5, 1, 0.5])


def test_the_pull_is_chosen_where_it_helps():
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=600)
    accuracy = choose_pull(rng.normal(size=(600, 3)), labels / 2, labels)
    assert accuracy[10, 0.0] < 0.4 < 0.9 < accuracy[10, 3.0]
