import numpy as np
import pyarrow as pa
import pytest

from sentilab.errors import SentilabError
from sentilab.experiment.outside import read_answers

TEXTS = pa.chunked_array(
    [["Trained on", "A fine lamp", "A poor lamp", "Just so"]], pa.large_string()
)
TWO, THREE = ["negative", "positive"], ["negative", "neutral", "positive"]


@pytest.fixture
def read(tmp_path):
    def answers(content, classes=TWO):
        (tmp_path / "answers.csv").write_text(content)
        return read_answers(tmp_path / "answers.csv", TEXTS, np.array([1, 2]), classes)

    return answers


@pytest.mark.parametrize(
    ("content", "scores"),
    [
        ("Text;Sentiment\na poor  lamp;NEG\nA fine lamp;Positive\nOther;?", [0.5, -0.5]),
        ("id,score\n2,0.25\n1,0.75\n0,0.1", [0.25, -0.25]),
        ("id,score\n2,-3\n1,0.25", [0.25, -3]),
        ("id,sentiment\n1,1\n2,0", [0.5, -0.5]),
        (
            "id,text,sentiment,p_positive\n7,A fine lamp,positive,1\n8,A poor lamp,negative,0",
            [0.5, -0.5],
        ),
    ],
)
def test_answers_are_matched_by_text_or_id(read, content, scores):
    answers = read(content)
    assert (answers.predicted.tolist(), answers.scores.tolist()) == ([1, 0], scores)


def test_three_classes_and_stars(read):
    assert read("id,sentiment\n1,neutral\n2,negative", THREE).predicted.tolist() == [1, 0]
    assert read("id,sentiment\n1,5 stars\n2,2", list("12345")).predicted.tolist() == [4, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "id,sentiment\n1,positive\n3,negative",
            "1 of the 2 test reviews have no row, such as id 2",
        ),
        ("id,sentiment\n1,positive\n2,neutral", "'neutral' is none of negative, positive"),
        ("id,sentiment\n1,positive\n2,negative\n4,negative", "'4' is no review's id"),
        ("id,sentiment\n1,positive\n2,negative\n2,positive", "id 2 has rows that disagree"),
        ("id,score\n1,0.5\n2,", "needs a number"),
        ("text,verdict\nA fine lamp,good", "needs a column text or id, and a column sentiment"),
    ],
)
def test_answers_that_would_not_compare_are_refused(read, content, message):
    with pytest.raises(SentilabError, match=message):
        read(content)
