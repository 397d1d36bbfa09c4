import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.feature_extraction import text as sklearn_text
from sklearn.metrics import mutual_info_score

from sentilab import ChiSquareSelector
from sentilab.features.bi_normal import bi_normal_separation
from sentilab.features.chi_square import chi_square
from sentilab.features.information_gain import information_gain
from sentilab.features.miner import mine
from sentilab.features.redundancy import adds_to_its_parts
from sentilab.features.selection import best, count_by_class, cui_columns, relevance
from sentilab.features.tfidf import TfidfVectorizer
from sentilab.text.tokenizer import tokenize, without

cell = st.integers(1, 2_000_000)


@given(cell, cell, cell, cell)
def test_chi_square_equals_scipy_at_sizes_that_overflow_integers(a, b, c, d):
    expected = chi2_contingency([[a, b], [c, d]], correction=False).statistic
    found = chi_square(np.array([a]), np.array([b]), a + c, b + d)
    assert found[0] == pytest.approx(expected, abs=1e-6)


@given(cell, cell, cell, cell)
def test_information_gain_is_scikit_learns_mutual_information(a, b, c, d):
    expected = mutual_info_score(None, None, contingency=np.array([[a, b], [c, d]]))
    found = information_gain(np.array([a]), np.array([b]), a + c, b + d)
    assert found[0] == pytest.approx(expected, abs=1e-9)


def test_bi_normal_separation_is_the_gap_between_two_normal_quantiles():
    found = bi_normal_separation(np.array([975, 0, 0]), np.array([50, 50, 0]), 1000, 100)
    assert found == pytest.approx([1.960, 3.291, 0], abs=0.001)


def test_of_several_classes_the_one_that_stands_out_most_counts():
    expected = chi2_contingency([[9, 3], [1, 17]], correction=False).statistic
    assert relevance(np.array([[1], [2], [9]]), np.array([10, 10, 10])) == pytest.approx([expected])


def test_an_ngram_must_add_to_both_its_parts():
    texts = ["good and fine"] * 20 + ["good"] * 20 + ["not good"] * 10 + ["not bad", "and so"] * 10
    labels = np.repeat([1, 0, 1], [40, 10, 20])
    ngrams, rows = mine(tokenize(texts), 3, 2)
    counts, _ = count_by_class(rows, labels, np.arange(len(labels)))
    kept = np.array(ngrams.names())[adds_to_its_parts(ngrams, counts[1], counts[0])]
    assert [name for name in kept if " " in name] == ["not good"]


def test_a_feature_in_every_review_scores_nothing():
    assert chi_square(np.array([3, 0]), np.array([2, 0]), 3, 2).tolist() == [0, 0]


def test_ties_go_to_the_earlier_column():
    assert best(np.array([1.0, 5, 1, 1, 7]), 3).tolist() == [0, 1, 4]


def test_the_selector_and_the_workflow_pick_the_same_columns(texts, labels):
    ngrams, rows = mine(tokenize(texts), 3, 5)
    picked = ChiSquareSelector(k=50).fit(rows.to_scipy(), labels).get_support(indices=True)
    assert list(picked) == list(cui_columns(ngrams, rows, labels, order=None, top=50))
    assert "save your money" in np.array(ngrams.names())[picked]


def test_tfidf_equals_scikit_learn_with_the_papers_settings(texts):
    oracle = sklearn_text.TfidfVectorizer(
        min_df=5, max_df=0.8, sublinear_tf=True, stop_words="english"
    ).fit(texts[:300])
    tokens = without(tokenize([*texts, ""], "terms"), sklearn_text.ENGLISH_STOP_WORDS)
    found = TfidfVectorizer().fit(tokens[:300]).transform(tokens[300:])
    assert abs(found - oracle.transform([*texts[300:], ""])).max() < 1e-12


def test_equations_one_to_three():
    tokens = tokenize(["good good film", "bad film", "dull"])
    tfidf = TfidfVectorizer(min_df=1, max_df=1.0, weighting="equations").fit(tokens)
    assert tfidf.words_ == ["bad", "dull", "film", "good"]
    expected = [0, 0, 1 / 3 * np.log(3 / 2), 2 / 3 * np.log(3)]
    assert tfidf.transform(tokens).toarray()[0] == pytest.approx(expected)
