import pandas as pd
import pyarrow as pa
import pytest

from sentilab.errors import SentilabError
from sentilab.files.cells import from_cells
from sentilab.files.columns import Columns, choose_columns
from sentilab.files.options import Reading
from sentilab.files.table import open_table


def choose(record, need_label=True, remembered=None, **names):
    cells = {name: each if isinstance(each, list) else [each] for name, each in record.items()}
    with open_table(pd.DataFrame(cells)) as table:
        found = choose_columns(table, Reading(**names), remembered, need_label=need_label)
    return Columns(found.text, found.title, found.label, found.group)


def texts(columns, **cells):
    batch = pa.record_batch({name: from_cells(each) for name, each in cells.items()})
    return columns.texts(batch).to_pylist()


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            {"asin": "B1", "reviewText": "Ok", "overall": 5.0, "summary": "Hm", "verified": True},
            Columns(("reviewText",), "summary", "overall", "asin"),
        ),
        (
            {"rating": 5, "title": "Hm", "text": "Ok", "asin": "B1", "parent_asin": "B0"},
            Columns(("text",), "title", "rating", "parent_asin"),
        ),
        (
            {"text": "Ok", "Stars (1-5)": "4", "sentiment": "positive", "p_positive": "0.9"},
            Columns(("text",), label="Stars (1-5)"),
        ),
        (
            {"who": "Ann", "said": "It keeps tea hot for hours", "mood": "positive"},
            Columns(("said",), label="mood"),
        ),
        (
            {"a": "Mon Apr 06 22:19:45 PDT 2009", "b": "It keeps tea hot for hours", "label": 4},
            Columns(("b",), label="label"),
        ),
        ({"reviews": "12", "body": "Ok", "label": "1"}, Columns(("body",), label="label")),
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


def test_products_do_not_stand_in_for_a_missing_text_column():
    with pytest.raises(SentilabError, match="holds the text"):
        choose({"product": "Brass reading lamp", "stars": 5})


def test_named_columns():
    record = {"My Words ": "Ok", "title": "Hm", "stars": 1, "product": "A"}
    assert choose(record, text="my_words", group="") == Columns(("My Words ",), label="stars")
    with pytest.raises(SentilabError, match="no column 'shop' for --group"):
        choose(record, text="title", group="shop")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ({"My Rating": [5, 1, 2], "Average Rating": [4.1, 3.9, 4]}, "My Rating"),
        ({"hours": [1, 2, 3], "verdict": ["Recommended"] * 2 + ["Not Recommended"]}, "verdict"),
        ({"shop_mood": ["pos", "neg", "pos"], "shop_mood_gold": ["", "neg", ""]}, "shop_mood"),
        ({"Guest_Score": [9, 2, 7], "rating_count": [3, 3, 3]}, "Guest_Score"),
        ({"label": [0, 1, 2], "label_text": ["negative", "neutral", "positive"]}, "label_text"),
    ],
)
def test_labels_under_longer_names(labels, expected):
    assert choose({"text": ["a", "b", "c"]} | labels).label == expected


def test_a_long_name_is_listed_whole_and_found_as_listed():
    name = (
        "Thinking of your last stay with us,\nwhat would you say of the breakfast that we served?"
    )
    record = {"text": "Ok", name: "meh"}
    with pytest.raises(SentilabError) as error:
        choose(record)
    assert choose(record, label=str(error.value).split("'")[-2]).label == name


def test_a_title_never_stands_in_for_a_review():
    joined = texts(
        Columns(("b",), "a"), a=["Hm", "Hm", None, " "], b=["Ok", None, 10, float("nan")]
    )
    assert joined == ["Hm\nOk", "", "10", ""]


def test_several_texts_are_joined():
    assert choose({"a": "Up", "b": "Down", "stars": 1}, text=["A", "b"]).text == ("a", "b")
    assert texts(Columns(("a", "b")), a=["Up", "", "Up"], b=["Down", "Down", " "]) == [
        "Up\nDown",
        "Down",
        "Up",
    ]


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        *((title, "") for title in ("Five Stars", "one star", "5/5", "★★☆☆☆", "4,0 von 5 Sternen")),
        ("2.0 out of 5 stars\nLeaks", "Leaks\n"),
        ("10/10 - would buy again", "would buy again\n"),
        ("Five starlings, 5/12", "Five starlings, 5/12\n"),
    ],
)
def test_a_stated_rating_is_no_part_of_a_title(title, rest):
    assert texts(Columns(("b",), "a"), a=[title], b=["Ok"]) == [rest + "Ok"]


@pytest.mark.parametrize(
    ("titles", "more", "joined"),
    [
        (["Keeps tea warm", "Rusted quickly", "Sehr schön", "Handle came off"], {}, True),
        (["Great Kettle", "Awful Lid", "Great Kettle", "Not For Me"], {}, True),
        (["The Glass Orchard", "Winter of the Fox", "A Quiet Shore", "Salt and Iron"], {}, False),
        ([f"Brewmax K{size} steel kettle" for size in range(4)], {}, False),
        (["kettle", "kettle", "toaster", "toaster"], {}, False),
        (["I love you", "I love you", "Not me", "So good"], {"sku": list("aabc")}, False),
        (["I love you", "Emma", "Not me", "So good"], {"ISBN": list("abcd")}, False),
    ],
)
def test_only_a_reviews_own_headline_is_a_title(titles, more, joined):
    record = {"title": titles, "text": list("wxyz"), "stars": [1, 2, 4, 5]} | more
    assert choose(record).title == ("title" if joined else None)
    assert choose(record, title="title").title == "title"


def test_a_written_line_break_parts_words():
    assert texts(Columns(("a",)), a=[r"Fine.\ngreat", "a\\b"]) == ["Fine.\ngreat", "a\\b"]


def test_remembered_columns_apply_where_they_exist_and_options_win():
    before = {"text": ["Pros"], "title": None, "label": "note"}
    record = {"Pros": "Up", "comment": "Hm", "summary": "So", "note": 1, "stars": 5}
    assert choose(record, remembered=before) == Columns(("Pros",), label="note")
    assert choose(record, remembered=before, text="comment", label="stars") == Columns(
        ("comment",), label="stars"
    )
    assert choose({"text": "Ok", "stars": 5}, remembered=before) == Columns(
        ("text",), label="stars"
    )
