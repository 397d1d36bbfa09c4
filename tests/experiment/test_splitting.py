import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.corpora.reviews import NEUTRAL
from sentilab.errors import SentilabError
from sentilab.experiment import splitting
from sentilab.experiment.folds import folds_of
from sentilab.experiment.splitting import Split


def corpus(seed=0, classes=2, size=600):
    rng = np.random.default_rng(seed)
    stars = rng.integers(1, 6, size).astype(float)
    rows = {
        "id": np.arange(size),
        "stars": stars,
        "label": np.where(stars == 3, NEUTRAL, stars > 3),
        "group": rng.integers(60, size=size),
        "copy": np.where(np.arange(size) < 10, size - 1 - np.arange(size), np.arange(size)),
        "characters": rng.integers(10, 99, size),
        "official_test": np.arange(size) >= size // 2,
    }
    split = Split(rows, [], has_products=True)
    splitting.assign_classes(split, classes)
    return split


@pytest.mark.parametrize(
    ("classes", "labels"),
    [(2, [0, 0, None, 1, 1]), (3, [0, 0, 1, 2, 2]), ("stars", [0, 1, 2, 3, 4])],
)
def test_stars_become_classes(classes, labels):
    rows = corpus(classes=classes).rows
    found = dict(zip(rows["stars"], rows["label"], strict=True))
    assert [found.get(stars) for stars in range(1, 6)] == labels


@given(st.sampled_from(["holdout", "folds", "stars"]), st.integers(0, 99))
def test_products_and_copies_stay_on_one_side_and_every_row_is_counted(method, seed):
    split = corpus(seed)
    products = dict(zip(split.rows["id"], split.rows["group"], strict=True))
    folds = 4 if method == "folds" else None
    splitting.assign_folds(split, method, True, seed, folds, test_share=0.25, scale=[1, 5])
    rows, audit = split.rows, split.audit()
    for together in rows["copy"], [products[each] for each in rows["id"]]:
        assert len(set(zip(together, rows["fold"], strict=True))) == len(set(together))
    assert audit["read"] == 600 == audit["used"] + sum(audit["dropped"].values())
    assert (audit["shared_texts"], audit["grouped"]) == (0, True)
    assert sum(audit["test"].values()) == np.sum(rows["fold"] >= 0)


def test_a_publishers_split_keeps_shared_texts_and_a_given_one_drops_them_from_training():
    official, given = corpus(classes=3), corpus(classes=3)
    splitting.assign_folds(official, "official", False, 0)
    splitting.assign_folds(given, "given", True, 0)
    assert official.audit()["shared_texts"] == 10
    assert given.audit()["dropped"] == {"a copy of a test review": 10}
    assert given.rows["id"].tolist() == list(range(10, 600))


def test_a_scale_from_zero_trains_on_its_ends():
    split = corpus()
    split.rows["stars"] -= 1
    splitting.assign_folds(split, "stars", False, 0, scale=[0, 4])
    assert set(split.rows["stars"][split.rows["fold"] < 0]) == {0, 4}


def test_one_corpus_trains_and_another_tests():
    test = {"id": np.array([0, 2, 5]), "group": np.array([0, 0, 1]), "fold": np.array([0, -1, 0])}
    train = {"id": np.array([1, 3]), "group": np.array([0, 1]), "fold": np.array([-1, 0])}
    rows = splitting.transfer(test, train, offset=6)
    assert {name: column.tolist() for name, column in rows.items()} == {
        "id": [0, 5, 7],
        "group": [0, 1, 6],
        "fold": [0, 0, -1],
    }


def test_a_class_too_small_to_train_on_is_named():
    split = corpus(size=12)
    with pytest.raises(SentilabError, match="training reviews of the class"):
        splitting.assign_folds(split, "holdout", False, 0, test_share=0.5)


def test_validation_rows_come_from_training_rows_in_whole_groups():
    split = corpus()
    splitting.assign_folds(split, "folds", True, 0, folds=3)
    rows = split.rows
    group_of = dict(zip(rows["id"], rows["group"], strict=True))
    for fold in folds_of(rows["id"], rows["label"], rows["group"], rows["fold"]):
        inner = fold.inner(0.2, seed=0)
        assert sorted([*inner.train, *inner.test]) == fold.train.tolist()
        assert not {group_of[each] for each in inner.test} & set(inner.groups)
        assert len(inner.test) / len(fold.train) == pytest.approx(0.2, abs=0.05)
