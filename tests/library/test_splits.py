import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from sentilab.corpora import splits
from sentilab.corpora.reviews import codes
from sentilab.corpora.splits import TRAIN_ONLY, UNUSED

seeds = st.integers(0, 1000)


def test_cuis_split_on_both_scales():
    assert splits.by_stars(np.arange(1, 6), 5).tolist() == [TRAIN_ONLY, 0, UNUSED, 0, TRAIN_ONLY]
    folds = splits.by_stars(np.arange(1, 11), 10).tolist()
    assert folds == [TRAIN_ONLY, 0, *[UNUSED] * 6, 0, TRAIN_ONLY]


@given(st.integers(10, 200), st.integers(10, 200), st.integers(2, 10), seeds)
def test_folds_are_stratified(positives, negatives, count, seed):
    labels = np.repeat([1, 0], [positives, negatives])
    folds = splits.into_folds(labels, np.arange(len(labels)), count, seed)
    for label in 0, 1:
        assert np.ptp(np.bincount(folds[labels == label], minlength=count)) <= 1


@given(st.lists(st.integers(10, 100), min_size=3, max_size=5), seeds)
def test_a_hold_out_takes_its_share_of_any_number_of_classes(sizes, seed):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    test = splits.hold_out(labels, np.arange(len(labels)), 0.2, seed)
    assert np.bincount(labels[test]) == pytest.approx(0.2 * np.array(sizes), abs=1)


def test_folds_are_shuffled_by_the_seed():
    labels, rows = np.repeat([0, 1], 50), np.arange(100)
    first, again, other = (splits.into_folds(labels, rows, 10, seed).tolist() for seed in (0, 0, 1))
    assert first == again != other


@given(seeds)
def test_groups_stay_whole_and_the_share_is_kept(seed):
    rng = np.random.default_rng(seed)
    groups = rng.zipf(1.2, 3000) % 300
    labels = (rng.random(3000) < 0.6 + groups % 4 / 10).astype(int)
    test = splits.hold_out(labels, groups, 0.25, seed)
    assert not set(groups[test]) & set(groups[~test])
    for label in 0, 1:
        assert test[labels == label].mean() == pytest.approx(0.25, abs=0.08)


@given(st.lists(st.tuples(st.integers(0, 15), st.integers(0, 15)), min_size=1))
def test_joined_groups_are_connected_components(pairs):
    groups, copies = np.array(pairs).T
    graph = coo_matrix((np.ones(len(pairs)), (groups, 16 + copies)), shape=(32, 32))
    expected = connected_components(graph, directed=False)[1][groups]
    assert codes(splits.joined(groups, copies)).tolist() == codes(expected).tolist()


def test_too_few_products_still_keep_copies_together():
    labels, copies = np.tile([0, 1], 20), np.arange(40) // 2
    together, by_product = splits.inseparable(labels, np.arange(40) % 3, copies)
    assert not by_product
    assert together.tolist() == copies.tolist()


def test_a_draw_has_the_sizes_asked_for():
    labels = np.tile([0, 1], 10)
    assert np.flatnonzero(splits.drawn(labels, 1, 2, False, 0)).tolist() == [0, 1, 2]
    assert np.bincount(labels[splits.drawn(labels, 7, 8, True, 0)]).tolist() == [8, 7]
