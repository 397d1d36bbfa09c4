"""`train --classifier NAME` is the studies' model of that name, less what one review gave it."""

import io
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import sentilab
from sentilab.config.loading import default_settings
from sentilab.models.catalogue import savable
from sentilab.models.texts import Piece
from sentilab.models.training import train_entry
from sentilab.text.folding import as_utf8
from sentilab.text.tokenizer import tokenize

SECRET = "Awful. Write to zelda.quux@example.org, 221b Wombat Street, or call 555-0142-7781"


def raw_scores(name, texts, labels, **how):
    model = sentilab.train(texts[:400], labels[:400], classifier=name, **how)
    return model.scorer.scores(Piece.of(as_utf8(texts[400:600]))).signals[:, :-1].squeeze()


def published_tfidf():
    return TfidfVectorizer(min_df=5, max_df=0.8, sublinear_tf=True, stop_words="english")


@pytest.fixture(scope="module")
def unique(texts, labels):
    """Reviews with no copies, so that all of them are learnt."""
    kept = {
        " ".join(text.lower().split()): (text, y) for text, y in zip(texts, labels, strict=True)
    }
    texts, labels = zip(*kept.values(), strict=True)
    return list(texts), np.array(labels)


@pytest.mark.parametrize(
    ("name", "classifier"),
    [("tfidf-logreg", LogisticRegression()), ("tfidf-svm-linear", SVC(kernel="linear"))],
)
def test_the_published_tfidf_models_equal_scikit_learns(name, classifier, unique):
    texts, labels = unique
    oracle = make_pipeline(published_tfidf(), classifier).fit(texts[:400], labels[:400])
    expected = oracle.decision_function(texts[400:600])
    assert raw_scores(name, texts, labels) == pytest.approx(expected, abs=0.01)


def test_naive_bayes_sees_only_presence(unique):
    texts, labels = unique
    oracle = make_pipeline(published_tfidf(), BernoulliNB()).fit(texts[:400], labels[:400])
    expected = np.diff(oracle.predict_log_proba(texts[400:600])).ravel()
    assert raw_scores("tfidf-bayes", texts, labels) == pytest.approx(expected, abs=1e-3)


def test_masked_words_keep_their_weights_with_three_classes(unique):
    texts, labels = [f"{t} rare{n % 350}" for n, t in enumerate(unique[0])], np.arange(400) % 3
    oracle = make_pipeline(TfidfVectorizer(analyzer=list, sublinear_tf=True), LogisticRegression())
    tokens = list(tokenize(texts))
    expected = oracle.fit(tokens[:400], labels).decision_function(tokens[400:600])
    found = raw_scores("tfidf-logreg-sound", texts, labels - 1, classes=3)
    assert found == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("name", "order", "classifier"),
    [("pa-2gram-100k", 2, sentilab.PassiveAggressive()), ("winnow", 6, sentilab.Winnow())],
)
def test_the_online_learners_are_the_papers_but_for_a_shift(name, order, classifier, unique):
    texts, labels = unique
    oracle = make_pipeline(sentilab.NgramVectorizer(order, min_df=2), classifier)
    expected = oracle.fit(texts[:400], labels[:400]).decision_function(texts[400:600])
    assert np.corrcoef(raw_scores(name, texts, labels), expected)[0, 1] > 0.9999


def test_a_pruned_language_model_is_still_a_distribution(unique):
    kenlm = pytest.importorskip("kenlm")
    texts, labels = unique
    head = sentilab.train(texts[:200], labels[:200], classifier="lm-4").scorer.heads[0]
    unigrams = head.positive.decode().split("\\1-grams:\n")[1].split("\n\n")[0]
    words = [line.split("\t")[1] for line in unigrams.splitlines()]
    model, state = head.ratio.positive, kenlm.State()
    model.BeginSentenceWrite(state)
    for word in ["the", "lid", "is", "money", "good"]:
        total = sum(10 ** model.BaseScore(state, each, kenlm.State()) for each in words)
        assert total == pytest.approx(1, abs=1e-3)
        model.BaseScore(state, word, state := kenlm.State())
    assert model.order == 4


@pytest.mark.parametrize(
    "name", ["nbsvm", "nbsvm-5gram", "pa", "winnow-tuned", "lm", "tfidf-logreg-sound"]
)
def test_nothing_of_a_single_review_is_in_the_file(name, texts, labels, tmp_path):
    posted_twice = [SECRET, f"{SECRET} Thanks"]
    model = sentilab.train([*posted_twice, *texts[:60]], [0, 0, *labels[:60]], classifier=name)
    model.update([SECRET.replace("Awful", "Vile")], [0]).save(tmp_path / "model")
    content = (tmp_path / "model").read_bytes()
    assert not zipfile.ZipFile(io.BytesIO(content)).testzip()
    for word in "zelda", "quux", "221b", "wombat", " 0142 ", "\t7781":
        assert word.encode() not in content


@pytest.mark.parametrize(
    ("others", "remembered"),
    [
        (["zelda@example.org"], set()),
        (["neutral", "neutral", "5550142"], {"neutral"}),
        (["sideways", "sideways"], {"sideways"}),
    ],
)
def test_a_stray_cell_among_the_labels_is_not_remembered(others, remembered, texts, labels):
    cells = [*np.where(labels[:40], "up", "down"), *others]
    model = sentilab.train(texts[: len(cells)], cells, positive="up", negative="down")
    assert set(model.reading["meanings"]) == {"up", "down"} | remembered


@pytest.mark.parametrize("name", ["nbsvm", "nbsvm-5gram"])
def test_a_guess_at_a_number_or_a_phrase_cannot_be_confirmed(name, texts, labels):
    model = sentilab.train([f"{SECRET} {SECRET}", *texts[:60]], [0, *labels[:60]], classifier=name)
    number, phrase, reversed_phrase = model.familiarity(["7781", "zelda quux", "quux zelda"])
    assert number == 0
    assert phrase == reversed_phrase
    assert len(set(model.p_positive(["wombat street", "street wombat"]))) == 1


@pytest.mark.parametrize("name", ["tfidf-logreg", "pa-2gram-100k", "nbsvm-ending"])
def test_stars_that_few_reviews_or_none_have(name, texts, labels):
    stars = np.append(np.where(labels[:300], 5, 1), 3)
    model = sentilab.train(texts[:301], stars, classifier=name, classes="stars")
    p = model.p_positive(texts[400:])
    assert np.nanmean(p[labels[400:] == 1]) > np.nanmean(p[labels[400:] == 0]) + 0.05
    assert len(model.explain(texts[:2])) == 2


def test_which_entries_can_be_saved(shop_csv):
    settings = default_settings()
    for name in "nbsvm", "lm-6-filter-tuned", "pa-6gram-50k", "winnow-tuned":
        assert savable(settings, name)
    for name in "majority", "stack", "doc2vec-logreg", "tfidf-svm-rbf", "tfidf-tree", "absent":
        assert not savable(settings, name)
    assert not savable(settings, "lm-3", "stars")
    model = train_entry(settings, "pa-3gram-100k", shop_csv, {"classes": 3})
    assert model.held_out.balanced_accuracy > 0.4
    script = "import sys, sentilab.models.catalogue; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
