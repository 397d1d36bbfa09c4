import random

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from sentilab.text.copies import EMPTY, Copies, fingerprints, first_equal


def near_copies(batches):
    copies = Copies()
    for texts in batches:
        copies.add(texts)
    return copies.groups()


def reviews(count, length):
    chance = random.Random(0)
    words = [
        "".join(chance.choices("abcdefghilmnoprstu", k=chance.randint(2, 8))) for _ in range(3000)
    ]
    weights = 1 / np.arange(1, len(words) + 1)
    return [" ".join(chance.choices(words, weights, k=length)) for _ in range(count)]


def test_fingerprints_never_change():
    found = fingerprints(["Bright lamp", "Très bien 很好 😀", " \n"]).tolist()
    assert found == [0xA312D373F009B5B0, 0x82ACDEDB30CF9965, EMPTY]


@given(st.lists(st.text("aAbéÉжЖ好😀! \n\xa0\u3000", max_size=4)), st.integers(0, 40))
def test_a_copy_differs_only_in_case_and_spacing(ends, length):
    texts = ["Xy z" * (length // 4) + " " * (place % 5) + end for place, end in enumerate(ends)]
    keys = ["".join(text.casefold().split()) for text in texts]
    found = fingerprints(pa.array(["skipped", *texts])[1:])
    assert first_equal(found).tolist() == list(map(keys.index, keys))


def test_near_copies_join_their_original_and_nothing_else():
    texts = reviews(500, 45)
    edits = [
        lambda text: text + " Read more",
        lambda text: text[:240] + "…",
        lambda text: "Verified purchase: " + text.upper(),
        lambda text: text[:90] + " really " + text[90:].replace(" ", ", "),
    ]
    groups = near_copies([texts, *(list(map(edit, texts)) for edit in edits)]).reshape(-1, 500)
    assert (groups % 500 == np.arange(500)).all()
    assert (groups[1:] == groups[0]).mean(axis=1).min() > 0.97


def test_small_steps_form_no_chain():
    words = reviews(1, 1200)[0].split()
    groups = near_copies([[" ".join(words[start : start + 40]) for start in range(1000)]])
    assert (np.arange(1000) - groups).max() < 30


def test_a_forms_wording_makes_no_group():
    form = reviews(1, 80)[0]
    texts = [f"{form} {text}" for text in reviews(200, 30)]
    assert near_copies([texts, texts[:1]]).tolist() == [*range(200), 0]


def test_short_texts_are_grouped_only_with_their_copies():
    assert near_copies([["Good phone", "Good phones", "good  PHONE", ":)", ":("]]).tolist() == [
        0,
        1,
        0,
        3,
        4,
    ]
