import numpy as np
import pytest
from scipy.stats import norm
from statsmodels.stats.weightstats import ttost_paired

from sentilab.evaluation.estimates import Estimate
from sentilab.evaluation.results import FAILS, HOLDS, INCONCLUSIVE
from sentilab.evaluation.verdicts import Standard, on_most

STANDARD = Standard(margin=0.01, alpha=0.05)


def differences(*pairs):
    return [Estimate(effect, [(error, 1000)]) for effect, error in pairs]


def verdict(expects, *pairs, needs="all"):
    evidence = STANDARD.weigh(expects, differences(*pairs), needs)
    return STANDARD.verdict(evidence.leaning, evidence.p)


@pytest.mark.parametrize(
    ("effect", "error", "better", "not_better", "equivalent"),
    [
        (0.05, 0.005, HOLDS, FAILS, FAILS),
        (-0.05, 0.005, FAILS, HOLDS, FAILS),
        (0.004, 0.001, HOLDS, HOLDS, HOLDS),  # real, but small
        (-0.004, 0.001, FAILS, HOLDS, HOLDS),
        (0.0, 0.001, INCONCLUSIVE, HOLDS, HOLDS),
        (0.0, 0.02, INCONCLUSIVE, INCONCLUSIVE, INCONCLUSIVE),  # a failed test shows nothing
        (0.012, 0.003, HOLDS, INCONCLUSIVE, INCONCLUSIVE),
    ],
)
def test_one_comparison(effect, error, better, not_better, equivalent):
    found = [verdict(kind, (effect, error)) for kind in ("better", "not better", "equivalent")]
    assert found == [better, not_better, equivalent]


def test_a_claim_needs_every_comparison_and_falls_with_any():
    clear, small, vague, contrary = (0.05, 0.005), (0.004, 0.001), (0.0, 0.02), (-0.05, 0.005)
    assert verdict("better", clear, small) == HOLDS
    assert verdict("better", small, vague) == INCONCLUSIVE
    assert verdict("better", clear, vague, contrary) == FAILS
    assert STANDARD.weigh("better", differences(clear, contrary, vague)).deciding == 1


def test_a_claim_of_any_needs_one_comparison_and_falls_with_all():
    clear, vague, contrary, borderline = (0.05, 0.005), (0.0, 0.02), (-0.05, 0.005), (0.021, 0.01)
    assert verdict("better", contrary, clear, needs="any") == HOLDS
    assert verdict("better", contrary, vague, needs="any") == INCONCLUSIVE
    assert verdict("better", contrary, contrary, needs="any") == FAILS
    assert verdict("better", borderline, vague, vague, needs="any") == INCONCLUSIVE


@pytest.mark.parametrize("expects", ["better", "not better", "equivalent"])
@pytest.mark.parametrize("error", [0.0005, 0.002, 0.01])
def test_whatever_the_truth_luck_seldom_gives_both_verdicts(expects, error):
    luck = norm.ppf(np.linspace(0.03, 0.97, 15))  # all but the runs whose interval misses
    for truth in np.linspace(-0.015, 0.015, 31):
        found = {verdict(expects, (truth + error * z, error)) for z in luck}
        assert not {HOLDS, FAILS} <= found


def test_many_comparisons_give_no_extra_chances_to_refute():
    borderline = (-0.021, 0.01)
    assert verdict("better", borderline) == FAILS
    assert verdict("better", borderline, (0.05, 0.005), (0.05, 0.005)) == INCONCLUSIVE


def test_equivalence_is_two_one_sided_tests():
    gaps = np.random.default_rng(0).normal(0.002, 0.03, 100)
    difference = Estimate(gaps.mean(), [(gaps.std(ddof=1) / 10, 99)])
    one_sided = ttost_paired(gaps, np.zeros(100), -0.01, 0.01)[0]
    assert STANDARD.weigh("equivalent", [difference]).p == pytest.approx(2 * one_sided)


@pytest.mark.parametrize(
    ("holds", "fails", "unknown", "expected"),
    [(3, 2, 0, HOLDS), (2, 3, 0, FAILS), (2, 2, 1, INCONCLUSIVE), (1, 2, 1, FAILS)],
)
def test_most_corpora(holds, fails, unknown, expected):
    assert on_most([HOLDS] * holds + [FAILS] * fails + [INCONCLUSIVE] * unknown) == expected
