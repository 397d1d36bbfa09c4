"""The miner, language model, Doc2Vec, SVM and tree beside their peers, on IMDb."""

import shutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.data import halves, read
from benchmarks.measure import WORK, cost, script, table
from sentilab import DecisionTree, KernelSVC
from sentilab.classifiers.arpa import write_arpa
from sentilab.classifiers.katz import estimate, vocabulary
from sentilab.features.doc2vec import Doc2VecVectorizer
from sentilab.text.tokenizer import tokenize

Row = list[str]


def run() -> None:
    (texts, labels), (test_texts, test_labels) = map(read, halves("imdb"))

    def rows() -> Iterator[Row]:
        yield _ngrams(texts)
        if shutil.which("lmplz"):
            yield _language_model(
                [t for t, label in zip(texts, labels, strict=True) if label == "1"]
            )
        yield from _doc2vec(texts, np.array(labels))
        yield from _svms(texts, np.array(labels), test_texts)
        yield _tree(texts, labels, test_texts, test_labels)

    table("Components", ["Work", "Peer", "Peer's time", "sentilab", "Ratio", "Check"], rows())


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def _row(work: str, peer: str, theirs: float, ours: float, check: str) -> Row:
    return [work, f"`{peer}`", f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.1f}×", check]


def _ngrams(texts: list[str]) -> Row:
    raw, tokenized = WORK / "raw.txt", WORK / "tokenized.txt"
    raw.write_text("\n".join(texts), encoding="utf-8")
    tokenized.write_bytes(b"\n".join(tokenize(texts).lines()))
    ours = cost(script("vectorize", "ours", raw), repeats=3).output.split()
    peer = cost(script("vectorize", "peer", tokenized)).output.split()
    same = "same features" if ours[2] == peer[2] else "DIFFERENT FEATURES"
    check = f"{same}; {float(ours[1]):,.0f} MB against {float(peer[1]):,.0f} MB"
    return _row(
        "1..6-grams in 20 reviews", "CountVectorizer", float(peer[0]), float(ours[0]), check
    )


def _language_model(texts: list[str]) -> Row:
    tokens, text, arpa = tokenize(texts), WORK / "lm.txt", WORK / "lm.arpa"
    text.write_bytes(b"\n".join(tokens.lines()) + b"\n")

    def ours() -> int:  # from the same text file, with every word in the vocabulary
        words = tokenize(text.read_text(encoding="utf-8").split("\n")[:-1])
        model = estimate(words, vocabulary(words, len(words.words)), order=6, prune=True)
        with arpa.open("wb") as file:
            write_arpa(model, file)
        return len(model.ngrams)

    seconds, size = sorted(timed(ours) for _ in range(3))[1]
    options = ["-o", 6, "-S", "1G", "--prune", 0, 0, 1, "--text", text, "--arpa", arpa]
    peer = cost(["lmplz", *options], repeats=3)
    theirs = sum(int(line.split(b"=")[1]) for line in arpa.read_bytes()[:200].split(b"\n")[1:7])
    work = f"6-gram model of {len(tokens.ids) / 1e6:.1f}M tokens"
    return _row(work, "lmplz", peer.seconds, seconds, f"{size:,} n-grams against {theirs:,}")


def _doc2vec(texts: list[str], labels: np.ndarray) -> Iterator[Row]:
    """One worker each, since only that repeats. The check is what a classifier makes of them."""
    rows = np.random.default_rng(0).permutation(len(texts))[:4000]
    tokens = tokenize([texts[row] for row in rows])
    documents = [TaggedDocument(words, [row]) for row, words in enumerate(tokens)]
    Doc2VecVectorizer(epochs=1).fit(tokens[:9])  # compile
    for name, dm in ("bag of words", 0), ("distributed memory", 1):
        settings = {"dm": dm, "window": 10, "min_count": 1, "sample": 1e-4, "epochs": 20}
        ours, found = timed(partial(Doc2VecVectorizer(**settings).fit_transform, tokens))
        theirs, model = timed(partial(Doc2Vec, documents, workers=1, **settings))
        accuracies = (
            f"{cross_val_score(LogisticRegression(max_iter=1000), each, labels[rows]).mean():.1%}"
            for each in (found, model.dv.vectors)
        )
        check = f"accuracy {' against '.join(accuracies)}"
        yield _row(f"Doc2Vec, {name}, 4,000 reviews", "gensim", theirs, ours, check)


def _svms(texts: list[str], labels: np.ndarray, test_texts: list[str]) -> Iterator[Row]:
    tfidf = TfidfVectorizer(min_df=5, max_df=0.8, sublinear_tf=True, stop_words="english")
    order = np.random.default_rng(0).permutation(len(texts))
    both = [texts[i] for i in order[:8000]] + [test_texts[i] for i in order[:8000]]
    vectors = np.split(Doc2VecVectorizer(dm=1, sample=1e-4, epochs=10).fit_transform(both), 2)
    rows = order[:8000]
    for features, kernel in product(("TF-IDF", "Doc2Vec"), ("rbf", "linear")):
        train, test = vectors
        if features == "TF-IDF":
            train = tfidf.fit_transform([texts[i] for i in rows])
            test = tfidf.transform([test_texts[i] for i in rows])
        KernelSVC(kernel=kernel).fit(train[:99], labels[rows[:99]]).predict(test[:9])  # compile
        (ours, found), (theirs, expected) = (
            _fit_and_predict(svm, train, labels[rows], test)
            for svm in (KernelSVC(kernel=kernel), SVC(kernel=kernel, cache_size=2000))
        )
        check = f"decision values within {np.abs(found - expected).max():.4f}"
        yield _row(f"SVM, {kernel}, {features}, 8,000 reviews", "SVC", theirs, ours, check)


def _tree(texts: list[str], labels: Any, test_texts: list[str], test_labels: Any) -> Row:
    tfidf = TfidfVectorizer(min_df=5, max_df=0.8, sublinear_tf=True, stop_words="english")
    train, test = tfidf.fit_transform(texts), tfidf.transform(test_texts)
    DecisionTree().fit(train[::99], labels[::99]).predict(test[:9])  # compile
    (ours, found), (theirs, expected) = (
        timed(lambda kind=kind: kind(random_state=0).fit(train, labels).score(test, test_labels))
        for kind in (DecisionTree, DecisionTreeClassifier)
    )
    check = f"accuracy {found:.1%} against {expected:.1%}"
    return _row("Tree, TF-IDF, 25,000 reviews", "DecisionTreeClassifier", theirs, ours, check)


def _fit_and_predict(svm: Any, train: Any, labels: np.ndarray, test: Any) -> tuple[float, Any]:
    return timed(lambda: svm.fit(train, labels).decision_function(test))
