import json
import re
import shlex

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.errors import SentilabError
from sentilab.files import classes
from sentilab.files.cells import as_text, strings
from sentilab.files.classes import NEUTRAL, UNRATED
from sentilab.files.options import Reading

LIKERT = [
    "Very dissatisfied",
    "Somewhat dissatisfied",
    "Neither satisfied nor dissatisfied",
    "Satisfied",
    "Extremely satisfied",
]


def read_labels(cells, column="", remembered=None, **options):
    cells = strings(list(map(as_text, cells)))
    return classes.read_labels(cells, Reading(**options), remembered, column)


def suggested(message):
    options = re.findall(r"--(scale|positive|negative) (-?\d[^\s,]*?)\.?(?:\s|$)", message)
    return {name: shlex.split(value)[0] for name, value in options}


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
        ([0, 4, 5, 7, 10], {}, [0, 0, -1, 1, 1]),
        ([0, 4, 7], {"scale": 10}, [0, 0, 1]),
        ([0, 4, 7], {"scale": "1..10"}, [UNRATED, 0, 1]),
        ([1, 3, 4, 5], {"column": "Rating (1-7)"}, [0, 0, -1, 1]),
        (["40%", "60 %", "70%"], {}, [0, -1, 1]),
        ([4.2, 6, 6.5, 8, 10], {"negative": ["..6"], "positive": "8..10"}, [0, 0, -1, 1, 1]),
        ([0, 1, 2, 5], {"negative": ["1"], "positive": ["3.."]}, [UNRATED, 0, -1, 1]),
        (["Would not recommend", "Highly recommend", "Not applicable"], {}, [0, 1, UNRATED]),
        (["1 - Very poor", "2", "3", "Excellent (5)"], {}, [0, 0, -1, 1]),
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
        ([0, 2, 4], {"column": "rating"}, "--scale 0..4"),
        ([0, 1, 2], {"column": "rating"}, "--scale 0..2"),
        ([0.2, 0.9], {}, "--positive and --negative"),
        ([20, 100], {}, "--scale 0..100"),
        ([0, 2, 4], {"scale": 5}, "--scale 0..4"),
        ([1, 5], {"scale": "five"}, "--scale takes"),
        ([1, 5, 9], {"positive": ["8..10"]}, "Say with --negative"),
        (["1 - Very good", 3, "5 - Very poor"], {}, "disagree"),
        (["Not at all happy", "Slightly happy", "Very happy"], {}, "slightly happy"),
        (["pos", "neg"], {"classes": "stars"}, "--classes 2"),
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


@pytest.mark.parametrize(
    ("cells", "sides"),
    [
        (range(5), "--0++"),
        ([0, 2, 4], "-0+"),
        (range(3), "-0+"),
        (range(1, 4), "-0+"),
        ([1, 2, 3, 4] * 15, "--++" * 15),
        (range(1, 7), "---+++"),
        (range(1, 8), "---0+++"),
        ([*range(1, 10)] * 6, "----0++++" * 6),
        (range(-2, 3), "--0++"),
        ([0.1, 0.4, 0.5, 0.6, 1], "--0++"),
        ([-0.9, 0.1, 0.7], "-0+"),
        ([5, 40, 55, 70, 95], "--0++"),
    ],
)
def test_a_doubtful_scale_is_asked_about_and_the_suggestion_is_right(cells, sides):
    with pytest.raises(SentilabError) as error:
        read_labels(cells)
    read = read_labels(cells, classes=3, **suggested(str(error.value)))
    assert "".join("-0+"[label] for label in read.labels) == sides


def test_ratings_of_one_side_get_ranges_that_part_them():
    cells = [5.2, 5.5, 6.1, 8.4, 9, 10]
    [advice] = read_labels(cells).notes
    assert read_labels(cells, **suggested(advice)).labels.tolist() == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    ("cells", "options", "names", "sides", "labels"),
    [
        ([1, 2.5, 3.5, 5, 0.5, 0], {}, "1 2 3 4 5", [-1, -1, 0, 1, 1], [0, 2, 2, 4, 0, UNRATED]),
        ([0, 2], {"scale": "0..2"}, "0 1 2", [-1, 0, 1], [0, 2]),
        (LIKERT, {}, "1 2 3 4 5", [-1, -1, 0, 1, 1], [0, 1, 2, 3, 4]),
        (
            [1, 3, 5],
            {"negative": "1..3", "positive": 5},
            "1 2 3 4 5",
            [-1, -1, -1, 0, 1],
            [0, 2, 4],
        ),
    ],
)
def test_a_class_for_each_star(cells, options, names, sides, labels):
    read = read_labels(cells, classes="stars", **options)
    assert (read.classes, read.sides, read.labels.tolist()) == (names.split(), sides, labels)


@pytest.mark.parametrize(
    ("cells", "count"), [(LIKERT * 5, 3), (LIKERT * 4, 2), ([-1, 0, 1] * 5, 3), ([1, 3, 5] * 5, 2)]
)
def test_three_classes_where_the_labels_say_neutral(cells, count):
    assert len(read_labels(cells, classes="auto").classes) == count


@pytest.mark.parametrize(
    ("first", "options", "later", "labels"),
    [
        ([1, 10], {}, [1, 4, 0], [0, 0, 0]),
        ([1, 10], {}, ["4/5"], [1]),
        ([1, 5], {}, [1, 1], [0, 0]),
        ([1, 5], {}, [0, 1], [0, 1]),
        ([1, 5], {}, [4, 10], [0, 1]),
        ([1, 5], {}, ["pos", "neg"], [1, 0]),
        ([1, 2], {}, [1], [0]),
        ([0, 4], {"scale": "0..4"}, [1, 2], [0, NEUTRAL]),
        (["iyi", "kötü"], {"positive": "iyi"}, ["Kötü"], [0]),
        ([5, 9], {"negative": "..6", "positive": "8.."}, [5.5, 7, 8.1], [0, NEUTRAL, 1]),
    ],
)
def test_later_labels_are_read_as_the_first_were(first, options, later, labels):
    remembered = json.loads(json.dumps(read_labels(first, **options).reading))
    assert read_labels(later, remembered=remembered).labels.tolist() == labels


def test_what_is_remembered_gives_way():
    before = read_labels([1, 10]).reading | {"label": "rating"}
    assert read_labels([4], "rating", before, scale=5).labels.tolist() == [1]
    assert read_labels([4, 5], "stars", before).labels.tolist() == [1, 1]
    with pytest.raises(SentilabError, match="look like stars out of 5"):
        read_labels([1, 4, 5, 5] * 10, "rating", before)


@given(st.integers(-5, 1), st.integers(2, 10))
def test_any_scale_rises_from_negative_to_positive(low, top):
    labels = read_labels(range(low, top + 1), scale=f"{low}..{top}", classes=3).labels.tolist()
    assert labels == sorted(labels)
    assert (labels[0], labels[-1]) == (0, 2)
