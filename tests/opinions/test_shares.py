import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from shop import export, joined
from statsmodels.stats.proportion import proportion_confint

import sentilab
from sentilab.evaluation.estimates import wilson
from sentilab.models.held_out import HeldOutSample
from sentilab.opinions.intervals import misclassified
from sentilab.opinions.prior_shift import label_shifted
from sentilab.opinions.shares import shares_of
from sentilab.opinions.verdicts import NOT_LEARNT, Verdicts, corrected

BASE = {2: np.array([0.2, 0.8]), 3: np.array([0.2, 0.15, 0.65])}


def scored(rng, shares, size, apart, mood=0.0):
    """Labels, and the exact probabilities at BASE of a model whose classes lie so far apart."""
    labels = rng.choice(len(shares), size, p=shares)
    centres = apart * np.arange(len(shares))
    x = centres[labels] + rng.normal(mood, 1, size)
    return labels, softmax(np.log(BASE[len(shares)]) - (x[:, None] - centres) ** 2 / 2, axis=1)


def estimated(probabilities, held_out, labels, group=None, verdicts_only=False):
    size, sides = probabilities.shape
    verdict, new = probabilities.argmax(axis=1), np.full(size, NOT_LEARNT)
    hard = np.eye(sides)[verdict]
    counted = Verdicts([""] * sides, probabilities[:, -1], verdict, hard, new)
    sample = HeldOutSample(labels, held_out, np.ones(len(labels)), verdicts_only)
    group = np.zeros(size, int) if group is None else group
    verdicts = corrected(counted, probabilities, np.ones(size), sample)
    return shares_of(verdicts, group, group.max() + 1)


def test_wilson_is_statsmodels_and_the_limit_of_a_flawless_model():
    counts, size = np.array([0, 3, 17, 20]), 20
    expected = np.array(proportion_confint(counts, size, method="wilson"))
    assert np.array(wilson(counts / size, size)) == pytest.approx(expected, abs=1e-6)
    scores = np.eye(2)[(np.arange(size) < counts[:, None]).ravel().astype(int)]
    labels, shares = np.arange(100_000) % 2, np.column_stack([size - counts, counts]) / size
    group = np.repeat(np.arange(4), size)
    ends = misclassified(scores, group, shares, np.eye(2)[labels], labels, np.zeros((4, 2)))
    assert np.array(ends)[..., 1] == pytest.approx(expected, abs=1e-3)


def test_em_finds_the_share_of_greatest_likelihood():
    _, probabilities = scored(np.random.default_rng(0), [0.7, 0.3], 5000, 2)
    grid = np.linspace(0.01, 0.99, 981)
    likelihoods = np.log(probabilities / BASE[2] @ np.array([1 - grid, grid])).sum(axis=0)
    found = label_shifted(probabilities, BASE[2])[:, 1].mean()
    assert found == pytest.approx(grid[likelihoods.argmax()], abs=0.002)


@pytest.mark.parametrize("verdicts_only", [False, True])
def test_a_small_flawless_sample_corrects_nothing(verdicts_only):
    hedged, labels = np.array([[0.9, 0.1], [0.1, 0.9]]), np.arange(20) % 2
    held_out = (np.eye(2) if verdicts_only else hedged)[labels]
    file = hedged[np.repeat([0, 1], [20, 80])]
    found = estimated(file, held_out, labels, verdicts_only=verdicts_only)
    assert found.share[0, 1] == pytest.approx(0.8, abs=0.002)
    assert found.low[0, 1] < 0.7


@pytest.mark.parametrize(
    ("shares", "size", "held_out", "apart", "verdicts_only"),
    [
        ([0.9, 0.1], 1000, 2000, 2, False),
        ([0.9, 0.1], 1000, 2000, 2, True),
        ([0.1, 0.9], 2000, 80, 3, False),
        ([0.5, 0.5], 15, 500, 2, False),
        ([0.3, 0.6, 0.1], 1000, 1500, 2, False),
    ],
)
def test_intervals_cover_the_truth(shares, size, held_out, apart, verdicts_only):
    rng, covered, errors, widths = np.random.default_rng(0), [], [], []
    for _ in range(60):
        labels, known = scored(rng, BASE[len(shares)], held_out, apart)
        known = np.eye(2)[known.argmax(axis=1)] if verdicts_only else known
        file = scored(rng, shares, size, apart)[1]
        found = estimated(file, known, labels, verdicts_only=verdicts_only)
        covered.append((found.low[0] <= shares) & (shares <= found.high[0]))
        errors.append(
            [found.share[0, -1] - shares[-1], found.predicted_positive[0] / size - shares[-1]]
        )
        widths.append(found.high[0, -1] - found.low[0, -1])
    assert np.mean(covered, axis=0).min() >= 0.93
    assert np.mean(widths) < (0.35 if size > 100 else 0.8)
    if shares[-1] == 0.1:
        error, of_counting = np.abs(errors).mean(axis=0)
        assert error < of_counting / 2


@pytest.mark.parametrize("mood", [0, 0.25])
def test_it_beats_counting_whether_or_not_a_products_mood_moves_its_scores(mood):
    rng = np.random.default_rng(0)
    truths = rng.beta(4, 1, 200).clip(0.05, 0.97)
    moods = mood * (np.log(truths / (1 - truths)) - np.log(4))
    products = [scored(rng, [1 - s, s], 80, 3, m) for s, m in zip(truths, moods, strict=True)]
    labels, file = (np.concatenate(each) for each in zip(*products, strict=True))
    group = np.repeat(np.arange(200), 80)
    found = estimated(file[8000:], file[:8000], labels[:8000], group[:8000])
    truth = labels.reshape(200, 80).mean(axis=1)[100:]
    counted = found.predicted_positive / 80
    assert np.abs(found.share[:, 1] - truth).mean() < 0.95 * np.abs(counted - truth).mean()


def test_intervals_cover_after_any_update(model):
    pool = export(1500, seed=1, positive=0.5)
    good, bad = pool[pool["stars"] > 3], pool[pool["stars"] < 3]
    unsure = pool.iloc[np.argsort(np.abs(model.p_positive(pool["text"]) - 0.5))[:260]]
    batches = [joined(good[:90], bad[:400]), joined(good[:500], bad[:90]), bad[:4], unsure, pool]
    shares = {f"{share} {draw}": share for share in (0.1, 0.5, 0.9) for draw in range(4)}
    file = joined(*(export(150, name, share, product=name) for name, share in shares.items()))
    truths = (file["stars"] > 3).groupby(file["product"]).mean()
    for batch in batches:
        table = sentilab.summarize(model.update(batch), file, "product", topics="lens")
        covered = table["product"].map(truths).between(table["share_low"], table["share_high"])
        assert covered.sum() >= 11
        assert (table["share_high"] - table["share_low"]).max() < 0.3


def test_reviews_that_were_learnt_are_not_corrected(model):
    reviews = export(1500, seed=0)
    [row] = sentilab.summarize(model, reviews[["text"]], topics="lens").itertuples()
    assert row.positive_share == pytest.approx((reviews["stars"] > 3).mean(), abs=0.001)


def test_unreadable_reviews_are_counted_and_give_no_share(model):
    foreign = pd.DataFrame({"product": ["far"] * 8 + ["alpha"], "text": "电池很差，不要买"})
    with pytest.warns(match="cannot read 9 of the 59 reviews"):
        near, far = sentilab.summarize(
            model, joined(export(50, 1), foreign), "product"
        ).itertuples()
    assert (near.reviews, near.unreadable, far.reviews, far.unreadable) == (51, 1, 8, 8)
    assert np.isnan([far.positive_share, far.share_low, far.share_high]).all()
    with pytest.warns(match="cannot read 9 of the 9"):
        assert sentilab.summarize(model, foreign)["positive_share"].isna().all()


def test_reviews_unlike_the_training_get_no_interval(model):
    films = export(80, 2, product="films")
    films["text"] = [" ".join(text.split()[::-1]) for text in films["text"]]
    with pytest.warns(match="unlike those that the model learnt"):
        [row] = sentilab.summarize(model, films).itertuples()
    assert np.isnan([row.share_low, row.share_high]).all()
    assert row.positive_share == pytest.approx(row.predicted_positive / row.reviews, abs=1e-4)
    with pytest.warns(match="No interval is given for 1 of the 2 groups"):
        table = sentilab.summarize(model, joined(export(900, 3), films), "product")
    assert table["share_low"].isna().tolist() == [False, True]


@pytest.mark.parametrize("classes", [3, "stars"])
def test_three_classes_and_stars(classes):
    def with_neutral(size, seed, neutral):
        reviews = export(size, seed)
        mild = reviews["text"][:neutral].str.replace(
            r"great|superb|awful|poor|lovely|useless", "fair", regex=True
        )
        reviews.loc[: neutral - 1, ["text", "stars"]] = pd.DataFrame({"text": mild, "stars": 3})
        return reviews

    model = sentilab.train(with_neutral(900, 0, 180), classifier="nbsvm", classes=classes)
    file = with_neutral(500, 1, 300)
    [row] = sentilab.summarize(model, file).itertuples()
    assert row.negative_share + row.neutral_share + row.positive_share == pytest.approx(1, abs=1e-3)
    assert row.neutral_low < 0.6 < row.neutral_high < row.neutral_low + 0.2
    assert row.share_low < (file["stars"] > 3).mean() < row.share_high
    assert row.mean_stars == pytest.approx(file["stars"].mean(), abs=0.005)
    if classes == "stars":
        assert row.predicted_stars == pytest.approx(row.mean_stars, abs=0.1)
