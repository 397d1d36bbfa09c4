import numpy as np
import pytest
from scipy.stats import chi2_contingency
from shop import export, joined

import sentilab
from sentilab.opinions.changes import change_points, p_of_difference


@pytest.mark.parametrize("table", [[[30, 10], [22, 25]], [[9, 0], [3, 5]], [[50, 50], [51, 50]]])
def test_the_test_is_scipys(table):
    (a, b), (c, d) = table
    expected = chi2_contingency(table, lambda_="log-likelihood").pvalue
    assert p_of_difference(a, a + b, c, c + d) == pytest.approx(expected)


def found(shares, reviews, runs):
    rng, totals = np.random.default_rng(0), np.full(len(shares), reviews)
    return [change_points(rng.binomial(totals, shares), totals, 0.05) for _ in range(runs)]


@pytest.mark.parametrize(("share", "reviews"), [(0.8, 50), (0.95, 10), (0.5, 200)])
def test_chance_is_rarely_called_a_change(share, reviews):
    assert np.mean([bool(cuts) for cuts in found([share] * 24, reviews, 200)]) <= 0.05


@pytest.mark.parametrize(
    ("shares", "cuts"),
    [([0.85] * 14 + [0.55] * 10, [14]), ([0.85] * 9 + [0.4] + [0.85] * 14, [9, 10])],
)
def test_a_lasting_fall_and_a_bad_month_are_placed(shares, cuts):
    assert np.mean([each == cuts for each in found(shares, 80, 50)]) > 0.85


def test_a_change_is_named_with_its_topic_and_its_product(model):
    months = [f"{month}/15/2024" for month in range(1, 9)]
    steady = [export(60, n, 0.8, product="steady", day=day) for n, day in enumerate(months)]
    failing = [
        export(60, 20 + n, *((0.35, ["speaker"]) if n >= 5 else (0.85, [])), "failing", day)
        for n, day in enumerate(months)
    ]
    table = sentilab.summarize(model, joined(*steady, *failing), "product", date="day")
    assert table["period"].tolist() == 2 * [f"2024-0{month}" for month in range(1, 9)]
    assert (table["reviews"] == 60).all()
    [change] = table[table["change"] != ""].itertuples()
    assert (change.product, change.period) == ("failing", "2024-06")
    assert change.change.startswith("fell from 8")
    assert "more complaints about speaker (" in change.change
