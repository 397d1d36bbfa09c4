import re
import unicodedata

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from sentilab.errors import SentilabError
from sentilab.text.characters import APOSTROPHE, LETTER, MARK, SINGLE, SPACE, role_in_words
from sentilab.text.cleaning import clean
from sentilab.text.folding import as_utf8
from sentilab.text.sentences import split_sentences
from sentilab.text.tokenizer import as_tokens, hash_tokens, tokenize, tokenize_batches
from sentilab.workflow.tokens import load_tokens, save_tokens

PARTS = [
    *"aB1' \n\0.<>&;/_éÉ\u0301İ很ก👍\u200d’ΣΩȺ\u212a\u037e\xad\ufe0f하\u11ab",
    "<br />",
    "&amp;",
]
awkward = st.lists(st.sampled_from(PARTS)).map("".join) | st.text()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t BUY it!!", "don't buy it ! !"),
        ("'quoted' dogs' toys", "' quoted ' dogs ' toys"),
        ("fine<br />then it &quot;died&quot;", 'fine then it " died "'),
        ('<A HREF="x.html">link</a>', "link"),
        ("I <3 it & 2 < 5 > 1", "i < 3 it & 2 < 5 > 1"),
        ("a<b and c>d", "a < b and c > d"),
        ("bad </s> <unk>", "bad < / s > < unk >"),
        ("good&nothing", "good & nothing"),
        ("👍🏽👍 :(", "👍🏽 👍 : ("),
        ("❤️❤", "❤ ❤"),
        ("很好吃，ok", "很 好 吃 ， ok"),
        ("ดีมาก", "ดี ม า ก"),
        ("बहुत खराब", "बहुत खराब"),
        ("정말 좋아요", "정말 좋아요"),
        ("cafe\u0301 café", "café café"),
        ("a\0b\x85c\ud800", "a b c ?"),
    ],
)
def test_worked_examples(text, expected):
    assert list(tokenize([text])) == [expected.split()]


@given(st.lists(awkward))
def test_words_match_a_regular_expression_over_roles(texts):
    letters = {SPACE: " ", LETTER: "L", MARK: "M", SINGLE: "S", APOSTROPHE: "'"}

    def oracle(text):
        text = clean(text).lower()
        roles = "".join(letters[role_in_words(character)] for character in text)
        return [text[m.start() : m.end()] for m in re.finditer("L(?:[LM]|'L)*|[S']M*", roles)]

    assert list(tokenize(texts)) == list(map(oracle, texts))


@given(st.lists(awkward))
def test_terms_match_scikit_learn(texts):
    assert list(tokenize(texts, "terms")) == list(map(CountVectorizer().build_analyzer(), texts))


@given(awkward)
def test_equivalent_spellings_give_the_same_tokens(text):
    text = re.sub("[<>&]", "", text)
    assert list(tokenize([unicodedata.normalize("NFD", text)])) == list(tokenize([text]))


@given(st.lists(awkward | st.none()), st.sampled_from([pa.string(), pa.large_string()]))
def test_arrow_arrays_give_the_tokens_of_lists(texts, kind):
    expected, array = list(tokenize([text or "" for text in texts])), pa.array(texts, kind)
    assert list(tokenize(array)) == expected
    assert list(tokenize(array[1:-1])) == expected[1:-1]
    assert list(as_tokens(pa.chunked_array([array, array]))) == expected * 2


@given(st.lists(awkward))
def test_hashed_tokens_are_the_same_tokens(texts):
    def oracle(word):
        letters, hashed = word.encode(), 0
        for at in range(0, len(letters), 8):
            hashed = (hashed ^ int.from_bytes(letters[at : at + 8], "little")) * golden % 2**64
            hashed ^= hashed >> 32
        return hashed * golden % 2**64 >> 32

    golden = 0x9E3779B97F4A7C15
    hashed, tokens = hash_tokens(as_utf8(texts)), tokenize(texts)
    assert hashed.hashes.tolist() == [oracle(word) for words in tokens for word in words]
    assert hashed.offsets.tolist() == tokens.offsets.tolist()


def test_only_words_have_a_size():
    assert hash_tokens(as_utf8(["It's 20 x5 é好👍!"])).sizes.tolist() == [4, 0, 2, 2, 3, 4, 0]


def test_ids_do_not_depend_on_batches_or_threads(texts, monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    whole = tokenize(texts)
    monkeypatch.setenv("NUMBA_NUM_THREADS", "5")
    parts = tokenize_batches([texts[:7], [], texts[7:]])
    assert parts.words == whole.words
    assert np.array_equal(parts.ids, whole.ids)


def test_more_words_than_the_first_table_holds():
    words = [f"longword{number}" for number in range(100_000)]
    assert list(tokenize([" ".join(words * 2)])) == [words * 2]


@given(st.lists(awkward))
def test_lines_and_files_keep_the_words(tmp_path_factory, texts):
    tokens, path = tokenize(texts), tmp_path_factory.mktemp("tokens") / "tokens"
    save_tokens(path, tokens)
    assert [line.decode().split(" ")[:-1] for line in load_tokens(path).lines()] == list(tokens)


@pytest.mark.parametrize("bad", ["one text", ["fine", None], np.array([["a"], ["b"]])])
def test_anything_but_a_list_of_texts_is_refused(bad):
    with pytest.raises(SentilabError, match="Expected"):
        as_tokens(bad)


def test_sentences():
    reviews = ["Dr. J. Ito paid 3.50 at x.com. Bad (really!) So what?! Fine", "", ". a", "好。坏"]
    sentences, bounds = split_sentences(tokenize(reviews))
    assert [" ".join(words) for words in sentences] == [
        "dr . j . ito paid 3 . 50 at x . com .",
        "bad ( really ! )",
        "so what ? !",
        "fine",
        "",
        ". a",
        "好 。",
        "坏",
    ]
    assert bounds.tolist() == [0, 4, 5, 6, 8]
