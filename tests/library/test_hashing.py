from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.features.hashing import NO_COLUMN, HashedNgrams, all_rows, sample_of
from sentilab.features.miner import mine
from sentilab.text.contractions import VERBS, spell_out, spell_out_hashed
from sentilab.text.folding import as_utf8
from sentilab.text.tokenizer import hash_tokens, hashed_like, tokenize
from sentilab.text.tokens import HashedTokens

documents = st.lists(st.lists(st.sampled_from([*"abcd", "7", "!"])).map(" ".join), min_size=1)


def hashed(texts):
    return hash_tokens(as_utf8(texts))


@given(documents, st.integers(1, 4))
def test_reviews_share_as_many_hashed_ngrams_as_exact_ones(texts, order):
    pieces = [hashed(texts[:1]), hashed(texts[1:])]
    ours = all_rows(HashedNgrams.repeated(pieces * 2, order, False), pieces).to_scipy()
    exact = mine(tokenize(texts), order, 1)[1].to_scipy()
    assert np.array_equal((ours @ ours.T).toarray(), (exact @ exact.T).toarray())
    assert not pieces


def test_words_have_a_floor_of_their_own():
    tokens = hashed(["good lid 7", "good lid 8 !", "!"])
    ngrams = HashedNgrams.repeated([tokens], 2, lone_words=True)
    assert (len(ngrams), ngrams.word_columns) == (4, 2)  # good, lid; "good lid", "!"
    known = ngrams.columns(hashed(["lid good", "lid 7", "good lid !"])) != NO_COLUMN
    assert known.astype(int).tolist() == [[1, 1, 1, 0, 1, 1, 1], [0, 0, 0, 0, 0, 1, 0]]


def test_a_repeat_counts_across_pieces_and_once_in_each_of_many_reviews():
    ngrams = HashedNgrams.repeated([hashed(["lid box"]), hashed(["lid"])], 2, lone_words=False)
    assert len(ngrams) == 1
    counts = [2, *[0] * 254, 1, 3] * 3
    rows = ngrams.rows(hashed(["lid " * count for count in counts]))
    assert np.diff(rows.indptr).tolist() == [min(count, 1) for count in counts]


def test_a_real_vocabulary_hardly_collides():
    tokens = hashed([f"word{n} word{n + 1}" for n in range(10_000)])
    assert len(HashedNgrams.repeated([tokens] * 2, 2, False)) == pytest.approx(20_001, abs=80)


def test_every_contraction_is_spelt_out_in_both_ways():
    texts = [f"I {word} go" for word in VERBS] + ["", "won't can't", "ant n't"]
    exact, quick = spell_out(tokenize(texts)), spell_out_hashed(hashed(texts))
    assert list(exact)[-2:] == [["will", "not", "can", "not"], ["ant", "not"]]
    assert all("not" in words for words in exact if words)
    assert quick.hashes.tolist() == hashed_like(exact).hashes.tolist()
    assert quick.offsets.tolist() == exact.offsets.tolist()


@pytest.mark.parametrize("cuts", [[0, 1000], [0, 1, 1, 333, 1000], list(range(0, 1001, 10))])
def test_a_sample_is_the_same_wherever_the_corpus_was_cut(cuts):
    whole = HashedTokens(np.arange(3000), np.ones(3000), np.arange(0, 3001, 3))
    sample = sample_of([whole.span(*span) for span in pairwise(cuts)], tokens=800)
    found = np.concatenate([piece.hashes for piece in sample])
    assert found.tolist() == np.concatenate([p.hashes for p in sample_of([whole], 800)]).tolist()
    assert 700 < len(found) == sum(piece.offsets[-1] for piece in sample) <= 800
    assert found[0] == 0
    assert found[-1] > 2800
