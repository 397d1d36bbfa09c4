import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from sentilab import DecisionTree


def impurity(tree, X, y):
    """The leaves' Gini impurity: the mean chance that a row's leaf gives to other classes."""
    return 1 - tree.predict_proba(X)[np.arange(len(y)), np.unique(y, return_inverse=True)[1]].mean()


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("zeros", [0, 0.7])
def test_it_is_scikit_learns_tree_where_no_splits_tie(classes, zeros):
    random = np.random.default_rng(classes)
    X = random.normal(size=(3000, 12)) * (random.random((3000, 12)) >= zeros)
    y = (X[:, :classes] + X[:, -classes:] + random.normal(size=(3000, classes))).argmax(axis=1)
    ours = DecisionTree(max_depth=3).fit(sparse.csr_array(X[:2000]), y[:2000])
    theirs = DecisionTreeClassifier(max_depth=3).fit(X[:2000], y[:2000])
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))


@given(
    arrays(float, (12, 3), elements=st.integers(-2, 2)), arrays(int, 12, elements=st.integers(0, 2))
)
def test_its_first_split_and_its_leaves_are_as_pure_as_scikit_learns(X, y):
    y[:2] = 0, 1
    for depth in 1, None:
        ours, theirs = (kind(max_depth=depth) for kind in (DecisionTree, DecisionTreeClassifier))
        assert impurity(ours.fit(X, y), X, y) == pytest.approx(impurity(theirs.fit(X, y), X, y))


def test_the_seed_chooses_among_equal_columns():
    X, y = np.repeat([[0.0], [1.0]], 4, axis=1), [0, 1]
    chosen = {DecisionTree(random_state=seed).fit(X, y).nodes_[0]["column"] for seed in range(40)}
    assert chosen == {0, 1, 2, 3}


@parametrize_with_checks([DecisionTree()])
def test_it_keeps_scikit_learns_conventions(estimator, check):
    check(estimator)
