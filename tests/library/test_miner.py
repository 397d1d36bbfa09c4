from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from sentilab import NgramVectorizer, SentilabError
from sentilab.features.miner import count_occurrences, mine
from sentilab.features.rows import BinaryRows
from sentilab.text.tokenizer import tokenize

corpora = st.lists(st.lists(st.sampled_from("abcd"), max_size=12).map(" ".join), max_size=12)


def all_ngrams(text, order):
    words = text.split()
    spans = ((i, i + n) for n in range(1, order + 1) for i in range(len(words) - n + 1))
    return [" ".join(words[start:stop]) for start, stop in spans]


def spelt(rows, ngrams):
    names = ngrams.names()
    return [sorted(names[g] for g in row) for row in np.split(rows.indices, rows.indptr[1:-1])]


def test_same_matrix_as_count_vectorizer(texts):
    joined = [" ".join(words) for words in tokenize(texts)]
    oracle = CountVectorizer(ngram_range=(1, 6), min_df=20, binary=True, token_pattern=r"\S+")
    ours = NgramVectorizer(order=6, min_df=20)
    expected, found = oracle.fit_transform(joined[:1500]), ours.fit_transform(texts[:1500])
    columns = np.argsort(ours.get_feature_names_out())
    assert list(ours.get_feature_names_out()[columns]) == list(oracle.get_feature_names_out())
    assert (found[:, columns] != expected).nnz == 0
    assert (ours.transform(texts[1500:])[:, columns] != oracle.transform(joined[1500:])).nnz == 0


@given(corpora.filter(len), corpora.filter(len), st.integers(1, 6), st.integers(1, 3))
def test_mining_and_matching_equal_brute_force(train, test, order, min_df):
    df = Counter(ngram for text in train for ngram in set(all_ngrams(text, order)))
    frequent = {ngram for ngram in df if df[ngram] >= min_df}
    ngrams, rows = mine(tokenize(train), order, min_df)
    assert sorted(ngrams.names()) == sorted(frequent)
    assert spelt(rows, ngrams) == [sorted(frequent & {*all_ngrams(t, order)}) for t in train]

    found = [sorted(g for g in all_ngrams(text, order) if g in frequent) for text in test]
    assert spelt(ngrams.rows(tokenize(test), repeats=True), ngrams) == found
    assert spelt(ngrams.rows(tokenize(test)), ngrams) == [sorted(set(each)) for each in found]


@given(corpora, st.integers(1, 3))
def test_occurrences_equal_brute_force(texts, minimum):
    counts = Counter(ngram for text in texts for ngram in all_ngrams(text, 4))
    ngrams, found = count_occurrences(tokenize(texts), [minimum] * 4)
    expected = {ngram: count for ngram, count in counts.items() if count >= minimum}
    assert dict(zip(ngrams.names(), found, strict=True)) == expected


@given(corpora, corpora)
def test_union_keeps_old_numbers_and_adds_each_new_ngram_once(first, second):
    (old, _), (new, _) = mine(tokenize(first), 3, 1), mine(tokenize(second), 4, 1)
    both, place = old.union(new)
    names = both.names()
    assert names[: len(old)] == old.names()
    assert [names[number] for number in place] == new.names()
    assert len(names) == len({*old.names(), *new.names()})


def test_threads_change_nothing(texts, monkeypatch):
    results = []
    for threads in "1", "3":
        monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
        ngrams, rows = mine(tokenize(texts), 4, 3)
        results.append((ngrams.names(), rows.indices.tolist()))
    assert results[0] == results[1]


def test_rows_beyond_32_bits(tmp_path):
    start = 2**31 + 5
    indices = np.memmap(tmp_path / "sparse", np.int32, "w+", shape=start + 2)
    indices[start:] = 1, 2
    rows = BinaryRows(np.array([start, start + 2]), np.asarray(indices), 3)
    assert rows.dot(np.array([1.0, 10, 100])).tolist() == [110]
    assert rows.select(np.array([0]), np.array([2])).indices.tolist() == [0]
    assert rows.column_counts(np.array([0])).tolist() == [0, 1, 1]


def test_an_empty_vocabulary_is_named():
    with pytest.raises(SentilabError, match="Lower min_df"):
        NgramVectorizer(min_df=3).fit(["a", "b", ""])
