import numpy as np
import pytest

import sentilab
from sentilab.corpora.reviews import NEUTRAL
from sentilab.corpora.sample import generate
from sentilab.text.tokenizer import tokenize

KINDS = [
    "fair",
    "tiny",
    "skewed",
    "unsure",
    "mistakes",
    "spiked",
    "complaints",
    "stream",
    "cumulative",
]


@pytest.fixture(scope="module")
def world():
    """More reviews of the same source: the first 2,000 to update with, and the rest to test."""
    reviews = [review for review in generate(9000, seed=7).reviews if review.label != NEUTRAL]
    return np.array([r.text for r in reviews], object), np.array([r.label for r in reviews])


def after(kind, model, world, texts, labels):
    new, truth = (each[:2000] for each in world)
    p, negatives = model.p_positive(new), np.flatnonzero(truth == 0)
    batches = {
        "fair": [np.arange(2000)],
        "tiny": [np.arange(6)],
        "skewed": [np.append(negatives[:500], np.flatnonzero(truth)[:60])],
        "unsure": [np.argsort(abs(p - 0.5))[:300]],
        "mistakes": [np.flatnonzero((p > 0.5) != truth)],
        "spiked": [np.union1d(np.arange(800), np.flatnonzero((p > 0.5) != truth))],
        "complaints": [negatives],
        "stream": np.array_split(negatives[:150], 10),
    }
    if kind == "cumulative":
        return model.update([*texts[:1500], *new[:200]], [*labels[:1500], *truth[:200]])
    for rows in batches[kind]:
        model = model.update(new[rows], truth[rows])
    return model


def recalls(p, labels):
    return np.array([np.mean(p[labels == 0] <= 0.5), np.mean(p[labels == 1] > 0.5)])


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_costs_little_and_the_known_errors_stay_true(kind, trained, world, texts, labels):
    model, (test, truth) = after(kind, trained, world, texts, labels), (e[2000:] for e in world)
    before, now = (recalls(each.p_positive(test), truth).mean() for each in (trained, model))
    assert now > before - 0.01

    sample = model.measured.held_out_sample
    believed = recalls(sample.probabilities[:, 1], sample.labels)
    error = np.sqrt(believed * (1 - believed) / np.bincount(sample.labels))
    assert (abs(recalls(model.measured.p_positive(test), truth) - believed) < 3 * error).all()
    assert (model.held_out_sample is not None) == (kind == "fair")


def test_a_picked_batch_leaves_the_measured_model_as_it_was(trained, world, texts, labels):
    model, probe = after("unsure", trained, world, texts, labels), world[0][2000:2100]
    assert np.array_equal(model.measured.p_positive(probe), trained.p_positive(probe))
    assert not np.allclose(model.p_positive(probe), trained.p_positive(probe))


def test_a_large_fair_batch_improves_a_small_model(world, texts, labels):
    small, (test, truth) = sentilab.train(texts[:120], labels[:120]), (e[2000:] for e in world)
    large = after("fair", small, world, texts, labels)
    before, now = (recalls(each.p_positive(test), truth).mean() for each in (small, large))
    assert now > before + 0.05
    assert large.held_out.balanced_accuracy == pytest.approx(now, abs=0.03)


@pytest.mark.parametrize("classifier", ["nbsvm", "pa", "lm"])
def test_a_new_domain_is_learnt_and_the_old_one_kept(classifier, texts, labels):
    before = sentilab.train(texts[:800], labels[:800], classifier=classifier)
    foreign = [" ".join(f"{w}x" for w in words if w.isalpha()) for words in tokenize(texts)]
    model = before.update(foreign[800:1800], labels[800:1800])
    assert set(before.predict(foreign[1800:])) == {None}
    assert recalls(model.p_positive(foreign[1800:]), labels[1800:]).mean() > 0.75
    kept = [
        recalls(each.p_positive(texts[1800:]), labels[1800:]).mean() for each in (before, model)
    ]
    assert kept[1] > kept[0] - 0.04


def test_learnt_rows_are_skipped_but_a_changed_label_is_learnt(trained, texts, labels):
    assert trained.update([text.upper() for text in texts[:500]], labels[:500]) is trained
    once = trained.update(["Utterly gadzooks"], [0])
    assert once.predict(["Utterly gadzooks"]) == ["negative"]
    assert "gadzooks" in str(once.explain(["The lid is gadzooks"])[0].negative)
    assert once.update(["Utterly gadzooks"], [0]) is once
    assert once.update(["Utterly gadzooks"], [1]).record.updated_with["positive"] == 1


def test_the_scale_is_remembered(texts, labels):
    model = sentilab.train(texts[:200], np.where(labels[:200], 9, 2))
    bad_month = model.update(["Slow", "Flimsy", "Fair"], [1, 4, 5])
    assert bad_month.record.updated_with == {"negative": 2, "positive": 0}
    assert bad_month.update(["Fine"], [5], scale=5).reading["scale"] == "10"
    stars = sentilab.train(texts[:200], np.where(labels[:200], 5, 1))
    assert stars.update(["Dreadful"], [1]).record.updated_with == {"negative": 1, "positive": 0}


@pytest.mark.parametrize("classes", [3, "stars"])
def test_an_update_teaches_the_middle_class(classes):
    reviews = generate(600, seed=8).reviews
    model = sentilab.train([r.text for r in reviews], [r.stars for r in reviews], classes=classes)
    words = {1: "grotty", 3: "middling", 5: "corking"}
    batch = [(f"{word} number{n}", stars) for n in range(20) for stars, word in words.items()]
    model = model.update(*zip(*batch, strict=True))
    assert model.predict(words.values()) == ["negative", "neutral", "positive"]
