import os
import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from gensim.models import Doc2Vec
from gensim.models.doc2vec import TaggedDocument
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize

from sentilab.compiled.registers import packed
from sentilab.errors import SentilabError
from sentilab.features import paragraph_vectors
from sentilab.features.doc2vec import Doc2VecVectorizer, suited_epochs, suited_sample
from sentilab.features.paragraph_vectors import untrained
from sentilab.kernels import offsets_of
from sentilab.text.tokenizer import tokenize

every_model = pytest.mark.parametrize(("dm", "negative"), [(0, 5), (0, 0), (1, 5), (1, 0)])


def text(topic, length, random):
    """Half of its words belong to the topic, and half to every text."""
    stems = random.choice([topic, "any"], length)
    return " ".join(f"{stem}{random.integers(25)}" for stem in stems)


def corpus(count, seed=0, topics=("good", "bad")):
    random = np.random.default_rng(seed)
    labels = np.arange(count) % len(topics)
    return [text(topics[label], 30, random) for label in labels], labels


def small(**changes):
    return Doc2VecVectorizer(**{"vector_size": 16, "epochs": 20, "sample": 0.01, **changes})


def cosines(first, second):
    return (normalize(first) * normalize(second)).sum(axis=1)


TOPICS = ("good", "bad", "long", "loud", "cheap")


def gensims(vectorizer, texts, seed=0):
    """gensim's model with the same settings, and the same numbers for the words."""
    names = "dm", "negative", "vector_size", "window", "min_count", "sample", "epochs"
    settings = {name: getattr(vectorizer, name) for name in names}
    model = Doc2Vec(
        **settings, hs=int(not vectorizer.negative), seed=seed, workers=1, sorted_vocab=0
    )
    counts = Counter(" ".join(texts).split())
    model.dv.index_to_key = list(range(len(texts)))
    model.build_vocab_from_freq({word: counts[word] for word in vectorizer.words_})
    documents = [TaggedDocument(each.split(), [row]) for row, each in enumerate(texts)]
    random.Random(seed).shuffle(documents)
    model.train(documents, total_examples=len(texts), epochs=model.epochs)
    return model


def likeness(first, second):
    """How well two sets of vectors agree on which texts are alike, whatever their rotation."""
    pairs = np.triu_indices(len(first), 1)
    centred = (normalize(vectors - vectors.mean(axis=0)) for vectors in (first, second))
    return np.corrcoef([(vectors @ vectors.T)[pairs] for vectors in centred])[0, 1]


@every_model
def test_training_is_as_close_to_gensims_as_that_is_to_itself(dm, negative, monkeypatch):
    texts, _ = corpus(200, 0, TOPICS)
    vectorizer = small(dm=dm, negative=negative, epochs=40).fit(texts)
    models = [gensims(vectorizer, texts, seed) for seed in (0, 1)]
    if not negative:  # words of equal counts allow many Huffman trees
        points, codes = (models[0].wv.expandos[name] for name in ("point", "code"))
        paths = offsets_of([*map(len, codes)]), np.concatenate(points), 1 - np.concatenate(codes)
        monkeypatch.setattr(paragraph_vectors, "_huffman_paths", lambda _: paths)
    ours = vectorizer.fit_transform(texts)
    theirs, again = (model.dv.vectors for model in models)
    assert ours.dtype == np.float32
    assert likeness(ours, theirs) > likeness(again, theirs) - 0.05 > 0.5
    assert np.linalg.norm(ours) == pytest.approx(np.linalg.norm(theirs), rel=0.1)


@pytest.mark.parametrize("dm", [0, 1])
def test_inference_in_gensims_network_agrees_with_the_mean_of_its_own(dm):
    texts, new = corpus(200, 0, TOPICS)[0], corpus(10, 1, TOPICS)[0]
    vectorizer = small(dm=dm, epochs=40).fit(texts)
    model = gensims(vectorizer, texts)
    weights = {"inputs": packed(model.wv.vectors), "outputs": packed(model.syn1neg)}
    vectorizer.network_ = vectorizer.network_._replace(**weights)
    theirs = np.mean(
        [[model.infer_vector(each.split()) for each in new] for _ in range(10)], axis=0
    )
    ours = vectorizer.transform(new)
    assert cosines(ours, theirs).mean() > 0.95
    assert np.linalg.norm(ours) == pytest.approx(np.linalg.norm(theirs), rel=0.1)


def test_thinning_noise_and_huffman_paths_are_gensims():
    counts = np.random.default_rng(0).zipf(1.3, 300) % 5000 + 1
    model = Doc2Vec(hs=1, negative=5, sample=1e-3, min_count=1, sorted_vocab=0)
    model.build_vocab_from_freq({str(word): count for word, count in enumerate(counts.tolist())})
    network = untrained(counts, 4, 0, 0, 1e-3, np.random.default_rng(0))
    assert network.keep / 2**32 == pytest.approx(model.wv.expandos["sample_int"] / 2**32, abs=1e-6)
    shares = np.diff(model.cum_table, prepend=0) / model.cum_table[-1]
    assert np.bincount(network.noise) / len(network.noise) == pytest.approx(shares, abs=2e-5)
    depths = [len(code) for code in model.wv.expandos["code"]]
    assert np.diff(network.bounds) @ counts == depths @ counts


@every_model
@pytest.mark.parametrize("reinfer", [False, True])
def test_a_classifier_carries_over_to_new_texts(dm, negative, reinfer):
    pipeline = make_pipeline(small(dm=dm, negative=negative, reinfer=reinfer), LogisticRegression())
    assert pipeline.fit(*corpus(200)).score(*corpus(60, seed=1)) > 0.8


def test_reinfer_treats_training_texts_like_any_other():
    texts, _ = corpus(30)
    vectorizer = small(reinfer=True)
    vectors = vectorizer.fit_transform([*texts, ""])
    assert np.array_equal(vectors, vectorizer.transform([*texts, ""]))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * 30 + [0], abs=1e-5)
    assert vectorizer.transform([]).shape == (0, 16)


def test_the_order_of_texts_does_not_leak_into_their_vectors():
    vectors = small(epochs=3).fit_transform(corpus(600, topics=("good",))[0])
    first_half = np.arange(600) < 300
    classifier = LogisticRegression(C=1e4, max_iter=1000)
    assert cross_val_score(classifier, vectors, first_half).mean() < 0.6


def test_another_process_gets_the_same_bits():
    texts, _ = corpus(30)
    script = (
        "import pickle, sys; model, texts = pickle.load(sys.stdin.buffer); "
        "pickle.dump([model.fit_transform(texts), model.transform(texts)], sys.stdout.buffer)"
    )
    vectorizer = small(dm=1)
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps((vectorizer, texts)),
        env={**os.environ, "PYTHONHASHSEED": "12345", "NUMBA_NUM_THREADS": "1"},
        capture_output=True,
        check=True,
    )
    here = [vectorizer.fit_transform(texts), vectorizer.transform(texts)]
    assert np.array_equal(pickle.loads(done.stdout), here)


@every_model
def test_test_texts_leave_the_model_unchanged(dm, negative):
    train, _ = corpus(30)
    results = []
    for test in (["good1 good2"], ["unseen bad7 any3 words " * 9, "bad24 bad23"]):
        tokens = tokenize(test + train)  # so that the training words get other ids
        vectorizer = small(dm=dm, negative=negative)
        learnt = vectorizer.fit_transform(tokens[len(test) :])
        vectorizer.transform(tokens[: len(test)])
        network = vectorizer.network_
        results.append([learnt, network.inputs, network.outputs, vectorizer.transform(train)])
    assert all(map(np.array_equal, *results))


@every_model
@settings(max_examples=20)
@given(st.lists(st.text("abc ", max_size=12), max_size=8), st.randoms(use_true_random=False))
def test_a_vector_depends_on_its_own_text_alone(dm, negative, texts, random):
    vectorizer = small(dm=dm, negative=negative, epochs=3, sample=0).fit([*texts, "a b"])
    random.shuffle(texts)
    together = vectorizer.transform(texts)
    assert np.isfinite(together).all()
    for each, vector in zip(texts, together, strict=True):
        assert np.array_equal(vectorizer.transform([each + " unseen"])[0], vector)


def test_empty_texts_get_zeros_and_shift_no_other_row():
    texts, _ = corpus(20)
    vectorizer = small(min_count=2)
    expected = vectorizer.fit_transform(texts)
    vectors = vectorizer.fit_transform(["", *texts[:5], " ", "once", *texts[5:], ""])
    assert not vectors[[0, 6, 7, -1]].any()
    assert np.array_equal(np.delete(vectors, [0, 6, 7, -1], axis=0), expected)
    assert not vectorizer.transform(["", "never seen"]).any()


def test_words_past_gensims_limit_count():
    random = np.random.default_rng(0)
    opening = text("any", 10_000, random)
    long = [f"{opening} {text(topic, 5000, random)}" for topic in ("good", "bad")]
    texts, labels = corpus(200)
    vectorizer = small(sample=0, epochs=10)
    vectors = vectorizer.fit_transform(texts + long)
    classifier = LogisticRegression().fit(vectors[:200], labels)
    for pair in (vectors[200:], vectorizer.transform(long)):
        good, bad = classifier.decision_function(pair)
        assert bad - good > 1


@pytest.mark.parametrize("texts", [[], ["", " "], ["each word once"], ["ok", "ok ok"]])
def test_an_empty_vocabulary_is_explained(texts):
    with pytest.raises(SentilabError, match="nothing to learn from"):
        small(min_count=2).fit(texts)


def test_smaller_corpora_get_more_epochs_and_less_thinning():
    assert [suited_epochs(words, dm=0) for words in (100, 250_000, 10**9)] == [200, 80, 10]
    assert suited_epochs(250_000, dm=1) == 48
    assert [suited_sample(words) for words in (1, 1000, 10**6)] == [0.5, 0.01, 0.001]
    assert Doc2VecVectorizer().fit(["one two"] * 50).epochs_ == 200
