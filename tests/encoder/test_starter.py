from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import sentilab
from sentilab import cli
from sentilab.classifiers.english import UNKNOWN_WORD, count_lexicon, is_english
from sentilab.classifiers.starter import load_starter
from sentilab.corpora.reviews import Review
from sentilab.features.encoder import open_encoder
from sentilab.features.encoder_files import DEFAULT
from sentilab.models.starter_training import EXAMPLES, fit_starter_head, read_examples

ENGLISH = ["Wonderful", "ok", "sooo baaad", "@shop my Zx9 won't boot http://a.b/c", "App crashes"]
OTHER = ["", "42", "Muy mal producto", "Das war nicht gut", "质量太差了", "ужасно", "qzxv wprt"]


def run(*arguments):
    return CliRunner().invoke(cli.sentilab, list(map(str, arguments)))


def test_the_shipped_lexicon_knows_english():
    starter = load_starter()
    assert starter.digest == DEFAULT.digest
    assert is_english(ENGLISH, starter.lexicon).all()
    assert not is_english(OTHER, starter.lexicon).any()


def test_a_lexicon_weighs_a_word_against_chance():
    reviews = ["de " + "excellent " * 999] * 20 + ["Zebulon"]
    lexicon = count_lexicon(reviews, ["firmware", "##ing"], ["Meh."])
    expected = np.log(20 / 20_001) - np.log(0.1 / 14**2)
    assert lexicon == {"de": pytest.approx(expected), "excellent": 3, "firmware": 1, "meh": 0}
    assert expected > UNKNOWN_WORD


def test_no_source_makes_its_subject_a_sign_of_a_class(tiny):
    encoder, sources = open_encoder(tiny), {}
    for name, subject, skew in ("hotels", "the lid", (3, 90)), ("imdb", "the box", (90, 3)):
        sources[name] = [Review(subject, label) for label in (0, 1) for _ in range(skew[label])]
    logits = fit_starter_head(sources, encoder).logits(encoder.encode(["the lid", "the box"]))
    assert np.allclose(logits[:, 0], logits[:, 2], atol=0.01)


def test_no_example_is_given_twice():
    texts = [text.lower() for _, text in read_examples(EXAMPLES)]
    assert len(set(texts)) == len(texts) > 300


def test_a_file_without_labels_is_pointed_to_it(tmp_path):
    (file := tmp_path / "comments.csv").write_text(
        "comment\nIt works well for me\nIt broke today\n"
    )
    assert "predict starter" in str(run("train", file, "-o", tmp_path / "m").exception)
    assert "-o" in str(run("update", "starter", file).exception)


def test_it_answers_without_training(real):
    answers = {
        "The blender is fantastic.": "positive",
        "The blender is not fantastic.": "negative",
        "The dentist was not rough at all.": "positive",
        "Does the blender come with a jug?": "neutral",
        "The blender has a glass jug.": "neutral",
        "La batidora es fantástica.": None,
        "": None,
    }
    starter = sentilab.load("starter")
    assert starter.predict(answers.keys()) == list(answers.values())
    (phrases,) = starter.explain(["I bought it in May. Great lens, but an awful battery."])
    assert [*phrases.positive, *phrases.negative] == ["great lens", "an awful battery"]
    assert DEFAULT.name in run("info", "starter").stdout


def test_ten_labels_start_from_it(real, tmp_path):
    things = ["kettle", "lamp", "tent", "drill", "sofa"]
    texts = [f"The {thing} is {word}." for thing in things for word in ("sick", "mid")]
    labels, new = ["positive", "negative"] * 5, ["The bike is sick.", "The bike is mid."]
    starter = sentilab.load("starter")
    starter.update(texts, labels).save(tmp_path / "m")
    trained = sentilab.train(texts, labels, classifier="hybrid")
    for model in sentilab.load(tmp_path / "m"), trained:
        assert model.p_positive(new)[0] > starter.p_positive(new)[0]
        assert model.predict(["Dreadful service.", "Lovely staff!"]) == ["negative", "positive"]


def test_the_manuals_example(real):
    page = (Path(__file__).parents[2] / "docs" / "encoder.md").read_text(encoding="utf-8")
    exec(page.split("```python\n")[1].split("```")[0], {})


def test_it_is_not_mistaken_for_an_old_file(real, tmp_path):
    file = tmp_path / "rated.csv"
    file.write_text("text,stars\nA wonderful lamp.,5\nIt broke in a week.,1\n")
    said = CliRunner().invoke(cli.sentilab, ["predict", "starter", str(file)]).stderr
    assert "Scores on the 2 labelled reviews" in said
    assert "too old" not in said
