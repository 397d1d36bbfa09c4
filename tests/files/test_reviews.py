import json

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.errors import SentilabError
from sentilab.files import classes
from sentilab.files.cells import as_text, from_cells, from_rows, strings
from sentilab.files.classes import NEUTRAL, UNRATED
from sentilab.files.columns import Columns, choose_columns
from sentilab.files.header import Header
from sentilab.files.options import Reading
from sentilab.files.reviews import ReviewFile, account_for
from sentilab.files.table import TableReader


def choose(record, need_label=True, **names):
    header = Header(list(record), [list(record)], 0)
    table = TableReader("a.csv", (header, from_rows(list(record), [list(record.values())])), [])
    found = choose_columns(table, Reading(**names), need_label=need_label)
    return Columns(*found.text, found.title, found.label, found.group)


def read_labels(cells, column="", **options):
    return classes.read_labels(strings(list(map(as_text, cells))), Reading(**options), name=column)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            {"asin": "B1", "reviewText": "Ok", "overall": 5.0, "summary": "Hm", "verified": True},
            Columns("reviewText", "summary", "overall", "asin"),
        ),
        (
            {"rating": 5, "title": "Hm", "text": "Ok", "asin": "B1", "parent_asin": "B0"},
            Columns("text", "title", "rating", "parent_asin"),
        ),
        (
            {"text": "Ok", "Stars (1-5)": "4", "sentiment": "positive", "p_positive": "0.9"},
            Columns("text", label="Stars (1-5)"),
        ),
        (
            {"who": "Ann", "said": "It keeps tea hot for hours", "mood": "positive"},
            Columns("said", label="mood"),
        ),
        ({"reviews": "12", "body": "Ok", "label": "1"}, Columns("body", label="label")),
    ],
)
def test_evident_columns(record, expected):
    assert choose(record) == expected


def test_unclear_columns_name_the_option():
    with pytest.raises(SentilabError, match=r"--text.*\nThe columns are 'review', 'comment'"):
        choose({"review": "Ok", "comment": "Thanks"})
    for record in {"verified": "yes"}, {"sentiment": "positive", "p_positive": "0.9"}:
        with pytest.raises(SentilabError, match="--label"):
            choose({"text": "Ok"} | record)
        assert choose({"text": "Ok"} | record, need_label=False).label is None


def test_named_columns():
    record = {"My Words ": "Ok", "title": "Hm", "stars": 1, "product": "A"}
    assert choose(record, text="my_words", group="") == Columns("My Words ", label="stars")
    with pytest.raises(SentilabError, match="no column 'shop' for --group"):
        choose(record, text="title", group="shop")


def test_title_and_text_are_joined():
    batch = {"a": ["Hm", "Hm", None, " "], "b": ["Ok", None, 10, float("nan")]}
    batch = pa.record_batch({name: from_cells(cells) for name, cells in batch.items()})
    assert Columns(("b",), "a").texts(batch).to_pylist() == ["Hm\nOk", "", "10", ""]


@pytest.mark.parametrize(
    ("cells", "options", "labels"),
    [
        ([1, 2, 2.5, 3, 3.5, "4,5", 5, 0, None], {}, [0, 0, -1, -1, -1, 1, 1, -2, -2]),
        ([4, 5, 6, 7, 10], {}, [0, -1, -1, 1, 1]),
        ([4, 5], {"scale": 10}, [0, -1]),
        (["4/10", "5/10"], {}, [0, -1]),
        (["Positive", "POS ", "neutral", "neg", ""], {}, [1, 1, NEUTRAL, 0, UNRATED]),
        ([True, "no", "1"], {}, [1, 0, 1]),
        *((codes, {}, [0, 1]) for codes in (["0", "1.0"], [-1, "+1"], [1, 2], [0, 4])),
        ([-1, 0, 1], {}, [0, NEUTRAL, 1]),
        ([1, 1], {"column": "label"}, [1, 1]),
        ([1, 1], {"column": "Stars"}, [0, 0]),
        ([1, 2], {"column": "rating"}, [0, 0]),
        ([0, 1, 2.0, ""], {"positive": ["2"], "negative": ["0"]}, [0, NEUTRAL, 1, UNRATED]),
        (["Happy", "sad"], {"positive": ["happy"]}, [1, 0]),
        (["sad"], {"positive": ["happy"], "negative": ["sad"]}, [0]),
    ],
)
def test_labels(cells, options, labels):
    assert read_labels(cells, **options).labels.tolist() == labels


def test_star_spellings():
    read = read_labels(["1.0 out of 5 stars", "2/5", "★★★☆☆", "3½", "⭐️" * 4, "Five stars", "n/a"])
    np.testing.assert_array_equal(read.stars, [1, 2, 3, 3.5, 4, 5, np.nan])
    assert read.scale == 5


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ([0, 1, 2], {}, "--positive and --negative"),
        ([0, 1, 2, 3, 4], {"column": "stars"}, "--positive and --negative"),
        ([0.2, 0.9], {}, "--positive and --negative"),
        ([20, 100], {}, "--positive and --negative"),
        (["pos", "superb"], {}, "'superb'"),
        ([1, 5] * 50 + [6], {}, "--scale 10"),
        ([1, 7], {"scale": 5}, "do not fit"),
        (["4/5", "4/10"], {}, "one scale"),
        (["a", "b"], {"positive": ["c"], "negative": ["b"]}, "No label is 'c'"),
        (["a"], {"positive": ["a"], "negative": ["A"]}, "both"),
    ],
)
def test_ambiguous_labels(cells, options, message):
    with pytest.raises(SentilabError, match=message):
        read_labels(cells, **options)


def test_every_row_is_accounted_for(tmp_path):
    rows = [("Top lamp", 5), ("TOP\xa0 lamp", 4), ("top lamp", 1), ("", 1), ("Hm", 3), ("New", 0)]
    lines = [json.dumps({"text": text, "stars": stars, "sku": stars or ""}) for text, stars in rows]
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    file = ReviewFile(tmp_path / "a.jsonl")
    assert [each.to_pylist() for each in file.texts()] == [[text for text, _ in rows]]
    account = file.account()
    assert account.counts == {"used": 2, "neutral": 1, "unrated": 1, "empty": 1, "duplicate": 1}
    assert np.flatnonzero(account.used).tolist() == [0, 2]
    assert account.copies.tolist() == [0, 0, 0, 3, 4, 5]
    assert account.groups == ["5", "4", "1", "1", "3", None]


@given(st.lists(st.tuples(st.text("aAéÉ \n\x1c\xa0", max_size=3), st.integers(0, 5))))
def test_account_agrees_with_a_plain_loop(rows):
    seen, used = set(), []
    for text, stars in rows:
        key = "".join(text.lower().split()), stars > 3
        used.append(bool(key[0]) and stars not in (0, 3) and key not in seen)
        seen |= {key} if used[-1] else set()
    account = account_for([row[0] for row in rows], [row[1] for row in rows], scale="1..5")
    assert account.used.tolist() == used
    assert sum(account.counts.values()) == len(rows)
