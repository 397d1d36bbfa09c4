from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import normalize
from sklearn.utils.estimator_checks import check_estimator

from sentilab.classifiers.knn import NearestNeighbours
from sentilab.errors import SentilabError

both_forms = pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])


@both_forms
@pytest.mark.parametrize("k", [1, 4, 5])
def test_matches_scikit_learn_where_nothing_ties(form, k):
    random = np.random.default_rng(0)
    X = random.random((900, 60)) * (random.random((900, 60)) < np.geomspace(1, 0.02, 60))
    train, y, test = form(X[:500]), random.integers(2, size=500), form(X[500:])
    ours, theirs = NearestNeighbours(k).fit(train, y), KNeighborsClassifier(k).fit(train, y)
    assert ours.decision_function(test) == pytest.approx(theirs.predict_proba(test) @ [-1, 1])
    assert np.array_equal(ours.predict(test), theirs.predict(test))


def test_tied_rows_share_the_votes_left_over():
    model = NearestNeighbours(3).fit([[0], [1], [1], [-1], [-1], [7]], [0, 1, 1, 1, 0, 0])
    assert model.decision_function([[0]]) == pytest.approx([(-1 + 2 * (3 - 1) / 4) / 3])


@both_forms
@given(data=st.data(), k=st.integers(1, 7), origin=st.sampled_from([0, 1e7]))
def test_vote_is_the_mean_over_every_way_to_break_ties(form, data, k, origin):
    points = data.draw(arrays(int, (8, 3), elements=st.integers(-1, 2)))
    signs = np.array([-1, 1, *data.draw(arrays(int, 5, elements=st.sampled_from([-1, 1])))])
    distances = ((points[:7] - points[7]) ** 2).sum(axis=1)
    least = np.sort(distances)[:k].sum()
    choices = [
        rows for rows in map(list, combinations(range(7), k)) if distances[rows].sum() == least
    ]
    expected = Fraction(int(sum(signs[rows].sum() for rows in choices)), k * len(choices))

    model = NearestNeighbours(k).fit(form(points[:7] + origin), signs)
    query = form(points[7:] + origin)
    assert model.decision_function(query)[0] == pytest.approx(float(expected))
    assert model.predict(query)[0] == (1 if expected > 0 else -1)


@both_forms
def test_row_order_plays_no_part_among_short_texts(form):
    random = np.random.default_rng(0)
    X = normalize(random.random((700, 200)) < 0.6 / np.arange(1, 201))
    assert not X.any(axis=1).all()
    train, y, test = X[:400], random.integers(2, size=400), form(X[400:])
    first, second = (
        NearestNeighbours().fit(form(train[order]), y[order]).decision_function(test)
        for order in (np.arange(400), random.permutation(400))
    )
    assert np.array_equal(first, second)


@both_forms
def test_an_empty_text_is_as_near_to_one_unit_row_as_to_any(form):
    X = normalize(np.random.default_rng(0).random((40, 9)))
    model = NearestNeighbours().fit(form(X), np.arange(40) < 30)
    assert model.decision_function(form(np.zeros((1, 9)))) == pytest.approx([0.5])


def test_fewer_rows_than_k():
    with pytest.raises(SentilabError, match="at least 5 training rows, but there are only 3"):
        NearestNeighbours().fit([[0], [1], [2]], [0, 1, 0])


@pytest.mark.parametrize("k", [0, 1.5, "3"])
def test_bad_k(k):
    with pytest.raises(SentilabError, match="whole number"):
        NearestNeighbours(k).fit([[0], [1], [2]], [0, 1, 0])


def test_scikit_learn_conventions():
    check_estimator(NearestNeighbours(), on_skip=None)
