import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import ttest_rel
from statsmodels.stats.contingency_tables import mcnemar as reference_mcnemar
from statsmodels.stats.multitest import multipletests

from sentilab.evaluation.paired import holm, mcnemar, paired_t

pairs = st.lists(st.tuples(st.booleans(), st.booleans()), min_size=2, max_size=200).map(np.array)


@given(pairs)
def test_the_t_test_matches_scipy(rows):
    first, second = rows.T
    assume(np.ptp(first.astype(int) - second) > 0)
    assert paired_t(first, second) == pytest.approx(ttest_rel(1.0 * first, 1.0 * second).pvalue)


def test_the_t_test_without_variance():
    assert paired_t(np.ones(9), np.ones(9)) == 1
    assert paired_t(np.ones(9), np.zeros(9)) == 0


@given(pairs)
def test_mcnemar_matches_statsmodels(rows):
    first, second = rows.T
    table = np.bincount(2 * first + second, minlength=4).reshape(2, 2)
    assert mcnemar(first, second) == pytest.approx(reference_mcnemar(table, exact=True).pvalue)


def test_holm_matches_statsmodels():
    p_values = np.random.default_rng(0).random(30).round(1) ** 4  # with ties and zeros
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_holm_does_not_count_tests_that_were_not_made():
    assert holm([0.04, np.nan, 0.01]) == pytest.approx([0.04, np.nan, 0.02], nan_ok=True)
