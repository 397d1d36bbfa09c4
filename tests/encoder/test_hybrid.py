import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.base import clone

import sentilab
from sentilab import cli
from sentilab.classifiers import hybrid
from sentilab.classifiers.hybrid import fit_blend
from sentilab.classifiers.hybrid_estimator import Encoded, Hybrid
from sentilab.corpora.sample import generate
from sentilab.errors import SentilabError
from sentilab.features import encoder as encoders
from sentilab.features.encoder import open_encoder
from sentilab.models import hybrid_choice
from sentilab.models.hybrid import encoder_of


class Simulated:
    """Text "i" has a vector, and an n-gram probability, with separate noisy signs of its label."""

    def __init__(self, count, encoder_signal=1.0):
        rng = np.random.default_rng(0)
        self.labels, self.folds = rng.integers(2, size=count), np.arange(count) % 5
        self.texts, self.asked = [str(row) for row in range(count)], []
        self.vectors, sign = rng.normal(size=(count, 8)), 2 * self.labels - 1
        self.vectors[:, 0] += encoder_signal * sign
        p = 1 / (1 + np.exp(-2 * (sign + rng.normal(size=count))))
        self.ngrams = np.column_stack([1 - p, p])

    def encode(self, texts):
        self.asked += texts
        return self.vectors[[int(text) for text in texts]]

    def fit(self, words):
        lengths = np.full(len(self.texts), words)
        return fit_blend(self, self.texts, lengths, self.labels, self.ngrams, self.folds)

    def accuracy(self, p):
        return np.mean(p.argmax(axis=1) == self.labels)


def test_the_blend_nears_the_best_use_of_two_signs():
    """Each sign alone is right with the probability Φ(1) = 0.841, and both with Φ(√2) = 0.921."""
    data = Simulated(1000)
    _, held_out = data.fit(words=10)
    assert data.accuracy(held_out) == pytest.approx(0.921, abs=0.02)
    assert data.asked == data.texts


def test_held_out_probabilities_do_not_flatter_a_useless_encoder():
    data = Simulated(200, encoder_signal=0)
    data.vectors = np.random.default_rng(1).normal(size=(200, 400))
    blend, held_out = data.fit(words=10)
    assert data.accuracy(held_out) <= data.accuracy(data.ngrams) + 0.02
    assert data.accuracy(blend.revise(data, data.texts, data.ngrams)) > data.accuracy(held_out)


def test_with_many_labels_only_the_unsure_are_encoded():
    data = Simulated(10_000)
    blend, held_out = data.fit(words=300)
    unsure = np.argsort(data.ngrams.max(axis=1))[:2000]
    assert sorted(map(int, data.asked)) == sorted(unsure)
    assert data.accuracy(held_out) > data.accuracy(data.ngrams) + 0.03
    data.asked.clear()
    revised = blend.revise(data, ["0", "1", "2"], np.array([[0, 1], [0.5, 0.5], [np.nan] * 2]))
    assert data.asked == ["1", "2"] and revised[0].tolist() == [0, 1] and revised[2].sum() > 0.99


def test_the_estimator_takes_texts_or_their_vectors(tiny):
    reviews = generate(300, seed=3).reviews
    texts, stars = [review.text for review in reviews], [review.stars for review in reviews]
    encoded = Encoded(texts, open_encoder(tiny).encode(texts))
    fitted = Hybrid(str(tiny)).fit(texts[:250], stars[:250])
    stored = clone(fitted).set_params(encoder="unused").fit(encoded[:250], stars[:250])
    assert np.array_equal(fitted.predict_proba(texts[250:]), stored.predict_proba(encoded[250:]))
    assert np.corrcoef(fitted.predict(texts[250:]), stars[250:])[0, 1] > 0.5


@pytest.fixture
def model(tiny, texts, labels):
    return sentilab.train(texts[:200], labels[:200], classifier="hybrid", encoder=tiny)


@pytest.mark.parametrize("classes", [2, 3, "stars"])
def test_a_model_is_saved_whole_and_answers_each_text_alone(tiny, tmp_path, classes):
    reviews = generate(260, seed=3).reviews
    texts, stars = [review.text for review in reviews], [review.stars for review in reviews]
    how = {"classifier": "hybrid", "encoder": tiny, "classes": classes}
    trained = sentilab.train(texts[:200], stars[:200], **how).update(texts[200:230], stars[200:230])
    trained.save(tmp_path / "m")
    loaded, new = sentilab.load(tmp_path / "m"), texts[230:]
    p = trained.probabilities(new)
    encoder_of.cache_clear()
    assert np.allclose(p, np.concatenate([loaded.probabilities([t]) for t in new]), atol=1e-12)
    assert np.array_equal(trained.measured.probabilities(new), loaded.measured.probabilities(new))
    assert np.corrcoef(loaded.p_positive(new), stars[230:])[0, 1] > 0.5


def test_unreadable_texts_are_blank_and_unexplained(model):
    texts = ["", None, "质量太差了", "The lid is superb, but the strap is awful."]
    assert model.predict(texts)[:3] == [None] * 3
    *blank, mixed = model.explain(texts)
    assert blank == [({}, {})] * 3
    assert {*mixed.positive, *mixed.negative} <= {"the lid is superb", "the strap is awful"}
    assert mixed.positive or mixed.negative


def test_a_named_encoder_reads_words_that_training_never_showed(model):
    new, signs = model.predict(["Ürün berbat", "?! 12"])
    assert new is not None and signs is None


def test_texts_that_the_encoder_is_not_asked_about_are_explained_by_ngrams(
    tiny, texts, labels, monkeypatch
):
    monkeypatch.setattr(hybrid, "FEW_LABELS", 100)
    gated = sentilab.train(texts[:400], labels[:400], classifier="hybrid", encoder=tiny)
    plain = sentilab.train(texts[:400], labels[:400], classifier="nbsvm")
    sure = [t for t in texts[400:450] if plain.probabilities([t]).max() > hybrid.SURE]
    assert sure and gated.explain(sure) == plain.explain(sure)


def test_an_update_teaches_the_head_and_keeps_the_measurement_true(model, texts, labels):
    new = texts[600:630]
    small = model.update(texts[200:210], labels[200:210])
    assert small.encoder_stage.blend.learnt == model.encoder_stage.blend.learnt + 10
    assert small.held_out_sample is None
    assert np.array_equal(small.measured.probabilities(new), model.probabilities(new))
    fair = model.update(texts[200:600], labels[200:600])
    assert fair.measured.encoder_stage is fair.encoder_stage is not model.encoder_stage
    fresh = np.mean(fair.verdicts(fair.probabilities(texts[600:1200])) == labels[600:1200])
    assert fair.held_out.accuracy == pytest.approx(fresh, abs=0.05)


def test_the_file_holds_no_review_and_no_vector(tiny, texts, labels, tmp_path):
    secret = "Call Zebulon on 5550199."
    model = sentilab.train([secret, *texts[1:90]], labels[:90], classifier="hybrid", encoder=tiny)
    model.save(tmp_path / "m")
    assert b"zebulon" not in (tmp_path / "m").read_bytes().lower()
    with zipfile.ZipFile(tmp_path / "m") as packed:
        names = [name for name in packed.namelist() if name.startswith("encoder/")]
        shapes = sorted(np.load(packed.open(name)).shape for name in names)
    assert shapes == [(2,), (2,), (5, 2), (64, 2)]


def test_a_model_says_how_to_get_its_encoder():
    with pytest.raises(SentilabError, match="hf download intfloat/e5-small-v2"):
        sentilab.load("starter").predict(["Very good."])


def test_without_the_encoder_training_falls_back_and_says_so(shop_csv, tmp_path, caplog):
    assert sentilab.train(shop_csv, classifier="hybrid").classifier == "nbsvm"
    assert "Fell back to nbsvm" in caplog.text
    said = CliRunner().invoke(cli.sentilab, ["train", str(shop_csv), "-o", str(tmp_path / "m")])
    assert said.stderr.count("Fell back to nbsvm") == 1 and "downloads are off" in said.stderr


def test_auto_drops_an_encoder_that_loses(tiny, texts, labels, monkeypatch):
    noise = np.random.default_rng(0)
    monkeypatch.setattr(
        encoders.Encoder, "encode", lambda _, t, window: noise.normal(size=(len(t), 64))
    )
    monkeypatch.setattr(hybrid_choice, "BENEFIT_OF_DOUBT", 0)
    model = sentilab.train(texts[:100], labels[:100], encoder=tiny)
    assert model.classifier == "nbsvm" and not model.encoder_stage and "log loss" in model.choice


def test_auto_spares_large_and_foreign_files_the_encoder(texts, labels, monkeypatch):
    foreign = [f"{word} ürün numara {n}" for n in range(10) for word in ("harika", "berbat")]
    assert "only English" in sentilab.train(foreign, [1, 0] * 10).choice
    monkeypatch.setattr(hybrid_choice, "TOKENS_A_MINUTE", 1000)
    assert "--classifier hybrid would take" in sentilab.train(texts[:200], labels[:200]).choice


def test_an_encoder_is_refused_where_it_has_no_use(tiny, texts, labels):
    with pytest.raises(SentilabError, match="not nbsvm"):
        sentilab.train(texts, labels, classifier="nbsvm", encoder=tiny)


def test_training_loads_the_encoders_libraries_only_to_use_them():
    heavy = {"ctranslate2", "huggingface_hub", "tokenizers", "scipy.optimize", "tqdm", "sklearn"}
    code = f"import sys, sentilab.models.training; print(*{heavy} & set(sys.modules), end='')"
    assert subprocess.check_output([sys.executable, "-c", code]) == b""


def test_one_odd_label_among_ten_does_not_cost_the_starter():
    labels, guesses = np.arange(10) % 2, np.full((10, 2), 0.5)
    sure = np.eye(2)[labels] * 0.9998 + 0.0001
    labels[:2] = labels[1::-1]
    assert hybrid_choice.compare(labels, guesses, sure, favoured=True)[0]
    assert not hybrid_choice.compare(labels, guesses, sure, favoured=False)[0]
    assert not hybrid_choice.compare(1 - labels, guesses, sure, favoured=True)[0]


def test_an_update_does_not_shift_a_trained_head_towards_the_commoner_class(model, texts, labels):
    negative, positive = (200 + np.flatnonzero(labels[200:] == label) for label in (0, 1))
    rows = np.r_[negative[:8], positive[:90]]
    batch = [texts[row] for row in rows]
    before, after = model.encoder_stage, model.update(batch, labels[rows]).encoder_stage
    vectors = open_encoder(before.checkpoint).encode(batch)
    change = np.diff(after.blend.head.logits(vectors) - before.blend.head.logits(vectors))
    assert change[8:].mean() > 0.01
    assert change[:8].mean() == pytest.approx(-change[8:].mean(), rel=0.05)


def test_a_stored_hybrid_of_format_2_gives_its_answers(real):
    """Within what processors differ by in int8."""
    model = sentilab.load(Path(__file__).with_name("format-2-hybrid.model"))
    texts = ["The lid is superb.", "Nobody answers the phone.", "Is there a larger size?"]
    expected = [[0.01, 0.02, 0.97], [0.73, 0.24, 0.03], [0.07, 0.85, 0.08]]
    assert np.allclose(model.probabilities(texts), expected, atol=0.08)
    assert model.measured.encoder_stage.blend.learnt == 50
