import random
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shop import PARTS, export, joined

import sentilab
from sentilab.opinions import mentions
from sentilab.opinions.lexicon import singular
from sentilab.opinions.words import split_words
from sentilab.text.clauses import split_fragments


def statements(text):
    found = split_fragments([text])
    bounds = np.flatnonzero(np.diff(found.statement, prepend=-1, append=-1))
    return list(filter(None, found.joined(bounds[:-1], bounds[1:]).to_pylist()))


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee paid 3.50 at shop.com, and left.", "Fine!"],
        ["Sharp lens,", "but slow focus"],
        ["房间很大，", "但是早餐很差。", "不会再来"],
        ["Der Akku ist gut,", "aber laut."],
    ],
)
def test_statements_end_at_sentences_and_contrasts(expected):
    assert statements(("" if expected[0][0] == "房" else " ").join(expected)) == expected


@given(st.lists(st.sampled_from([*"aB1.,!()。，好 \n", " and ", " but ", "Mr. "])).map("".join))
def test_cutting_keeps_the_wording(text):
    parts = statements(text)
    assert all(part in text for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_words_are_whole_in_any_script():
    texts = [
        "The wi-fi's (bad)",
        "",
        "酒店性价比很高",
        "バッテリーが悪い",
        "แบตเตอรี่หมดเร็ว",
        "l'écran",
    ]
    english, empty, chinese, japanese, thai, french = split_words(pa.array(texts))
    assert (english, empty, french) == (["The", "wi-fi's", "bad"], [], ["l", "écran"])
    assert (chinese[1], japanese[0], thai[0]) == ("性价比", "バッテリー", "แบตเตอรี่")


def test_english_plurals():
    plurals = ["batteries", "lenses", "lens", "boxes", "beds", "glass", "staff's", "was"]
    assert list(map(singular, plurals)) == [
        "battery",
        "lens",
        "lens",
        "box",
        "bed",
        "glass",
        "staff",
        "was",
    ]


def test_topics_are_found_with_their_synonyms_and_true_shares(model):
    reviews = export(400, seed=5, faults=["lens"])
    table = sentilab.topics(model, reviews)
    assert sorted(table["topic"]) == sorted(PARTS)
    assert table["mentions"].is_monotonic_decreasing
    for row in table.itertuples():
        likes = reviews.attrs["likes"][row.topic]
        assert row.mentions == pytest.approx(len(likes), rel=0.05)
        assert row.negative_share == pytest.approx(1 - np.mean(likes), abs=0.03)
        assert re.search("awful|poor|dreadful|useless", row.negative_quote)
        assert reviews["text"].str.contains(row.negative_quote, regex=False).any()
    assert table.set_index("topic")["positive_quote"].isna().to_dict() == {
        p: p == "lens" for p in PARTS
    }


@pytest.mark.parametrize(
    ("text", "lens", "battery"),
    [
        ("great lens, awful battery", 0, 1),
        ("The lens is awful but the battery is great.", 1, 0),
        ("The lens is superb and the battery is useless", 0, 1),
        ("The lens and the battery are awful.", 1, 1),
        ("Great buy, the lens is poor. The lens is awful. Lovely battery!", 1, 0),
    ],
)
def test_each_topic_is_judged_by_its_clause(model, text, lens, battery):
    table = sentilab.topics(model, pd.DataFrame({"text": [text] * 6})).set_index("topic")
    assert table["negative_share"].to_dict() == {"lens": lens, "battery": battery}
    assert (table["mentions"] == 6).all()


def test_a_mention_without_a_verdict_is_not_counted(model):
    texts = ["The screen is superb. I bought the lens on Monday."] * 20
    assert sentilab.topics(model, pd.DataFrame({"text": texts}))["topic"].tolist() == ["screen"]


def test_own_topics_and_too_few_mentions(model):
    reviews = joined(export(100, 6), export(4, 7, product="rare"))
    own = {"output": ["Screens", "display", "speaker"], "glass": "screen", "zip": "zipper"}
    with pytest.warns(match="fewer than 5 reviews of one group, so left out: 'zip'"):
        table = sentilab.topics(model, reviews, "product", topics=own)
    assert table[["product", "topic"]].values.tolist() == [["alpha", "output"], ["alpha", "glass"]]
    named = reviews["text"][:100].str.contains("screen").sum()
    assert table["mentions"][1] == pytest.approx(named, abs=2)


def test_a_product_is_criticised_for_what_sets_it_apart(model):
    faults = {"a": ["battery", "price"], "b": ["speaker", "price"], "c": ["price"], "d": ["price"]}
    exports = {name: export(80, name, 0.9, each, name) for name, each in faults.items()}
    table = sentilab.summarize(model, joined(*exports.values()), "product").set_index("product")
    for name, part in ("a", "battery"), ("b", "speaker"), ("c", "price"):
        topic, count = re.fullmatch(r"(\w+) \((\d+)\)", table["criticised"][name]).groups()
        assert topic == part
        assert int(count) == pytest.approx(len(exports[name].attrs["likes"][part]), abs=2)
        assert part not in table["praised"][name] != ""


def test_the_encoder_joins_words_of_one_meaning(model, monkeypatch):
    class Encoder:
        def encode(self, words):
            meanings = ["speaker" if word == "woofer" else word for word in words]
            return np.equal.outer(meanings, sorted(set(meanings))).astype(float)

    reviews = export(100, seed=9)
    reviews["text"] = reviews["text"].str.replace("speakers", "woofer")
    assert {"speaker", "woofer"} < set(sentilab.topics(model, reviews)["topic"])
    monkeypatch.setattr("sentilab.features.encoder_files.is_cached", lambda: True)
    monkeypatch.setattr("sentilab.features.encoder.open_encoder", Encoder)
    table = sentilab.topics(model, reviews)
    assert len(table) == len(PARTS)
    assert {"speaker", "woofer"} in [set(words.split(", ")) for words in table["words"]]


def test_batches_change_nothing(model, monkeypatch):
    reviews = export(150, seed=8)
    whole = sentilab.topics(model, reviews)
    monkeypatch.setattr(mentions, "BYTES_AT_ONCE", 3000)
    pd.testing.assert_frame_equal(sentilab.topics(model, reviews), whole)


@pytest.mark.parametrize(
    ("form", "parts", "bad", "good"),
    [
        ("{}很{}，", ["电池", "屏幕", "键盘", "早餐"], ["差", "糟糕"], ["好", "不错"]),
        ("Der {} ist {}. ", ["Akku", "Preis", "Ton", "Griff"], ["mies", "übel"], ["toll", "prima"]),
        (
            "La {} es {}. ",
            ["batería", "pantalla", "tapa", "funda"],
            ["mala", "fea"],
            ["genial", "bonita"],
        ),
        (
            "{} çok {}. ",
            ["ekran", "kargo", "fiyat", "kamera"],
            ["kötü", "berbat"],
            ["güzel", "harika"],
        ),
        (
            "{}が{}です。",
            ["画面", "バッテリー", "音質", "価格"],
            ["悪い", "ひどい"],
            ["良い", "最高"],
        ),
    ],
)
def test_other_languages(form, parts, bad, good):
    rng = random.Random(0)

    def review(pleased, fault=None):
        chosen = rng.sample(parts, 3)
        sides = [part != fault and (rng.random() < 0.9) == pleased for part in chosen]
        verdicts = [rng.choice(good if side else bad) for side in sides]
        return "".join(map(form.format, chosen, verdicts))

    labels = [number % 2 for number in range(500)]
    model = sentilab.train([review(label) for label in labels], labels, classifier="nbsvm")
    texts = pd.DataFrame({"text": [review(True, fault=parts[0]) for _ in range(100)]})
    shares = sentilab.topics(model, texts).set_index("topic")["negative_share"]
    assert (shares > 0.5).to_dict() == {part: part == parts[0] for part in parts}
