"""How good the n-gram model is: accuracy, calibration, and short and unreadable texts."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline

import sentilab
from benchmarks.data import CAMERAS, corpus, is_test, rated, shuffled
from benchmarks.measure import table
from sentilab.corpora.reviews import Review

PRAISE = ["Wonderful", "Thanks", "Great", "Excellent", "Love it", "Perfect", "Works great"]
BLAME = ["Awful", "Terrible", "Junk", "Broken", "Do not buy", "Disappointing", "Doesn't work"]


def run() -> None:
    header = ["Corpus", "Reviews", "`nbsvm`", "TF-IDF, logistic regression"]
    table("Two classes", [*header, "Calibration error", "Blank"], _against_tfidf())
    if CAMERAS.exists():
        header = ["Trained on", "Accuracy", "Log loss", "Plain phrases right, of 14"]
        table("Camera reviews' titles, by models of their bodies", header, _titles())


def sides(reviews: list[Review]) -> tuple[list[str], np.ndarray]:
    return [review.text for review in reviews], np.array([review.label for review in reviews])


def trained(reviews: list[Review]) -> sentilab.Model:
    groups = [review.group for review in reviews]
    return sentilab.train(*sides(reviews), groups=groups, classifier="nbsvm")


def _against_tfidf() -> Iterator[list[str]]:
    """A blank counts as wrong."""
    names = ["imdb", "lara", *["cameras"] * CAMERAS.exists()]
    halves = {name: (shuffled(rated(name, False)), rated(name, True)) for name in names}
    for name in "rt", "uci":
        reviews = shuffled(corpus(name))
        halves[name] = reviews[len(reviews) // 2 :], reviews[: len(reviews) // 2]
    for name, (train, test) in halves.items():
        texts, labels = sides(test)
        for size in sorted({100, 1000, len(train)}):
            peer = make_pipeline(
                TfidfVectorizer(sublinear_tf=True), LogisticRegression(max_iter=999)
            )
            theirs = peer.fit(*sides(train[:size])).score(texts, labels)
            p = trained(train[:size]).p_positive(texts)
            read = ~np.isnan(p)
            ours = np.mean(read & ((p > 0.5) == labels))
            gaps = np.bincount((p[read] * 10).astype(int), (p - labels)[read])
            shares = ours, theirs, np.abs(gaps).sum() / read.sum(), 1 - read.mean()
            yield [name.replace("lara", "hotels"), f"{size:,}", *(f"{s:.1%}" for s in shares)]


def _titles() -> Iterator[list[str]]:
    """Titles are weighted to the training reviews' skew, and a blank gets that base rate."""
    reviews = pd.read_json(CAMERAS, lines=True, dtype=False).query("rating != 3")
    test = np.array([is_test("cameras", Review("", 0, group=g)) for g in reviews["product_id"]])
    titles, truth = reviews["title"][test], reviews["rating"][test].to_numpy() > 3
    good, bad = (
        sorted(reviews["text"][~test & side], key=len)
        for side in (reviews["rating"] > 3, reviews["rating"] < 3)
    )
    few = len(bad) // 10
    draws = {
        "all": (good, bad),
        "10:1, the positive ones short": (good[:4000], bad[-400:]),
        "10:1, the positive ones long": (good[-4000:], bad[:400]),
        "1:10, the positive ones short": (good[len(good) // 10 :][:few], bad),
        "1:10, the positive ones long": (good[: -len(good) // 10][-few:], bad),
    }
    for name, (positive, negative) in draws.items():
        labels = np.repeat([1, 0], [len(positive), len(negative)])
        model, base = sentilab.train(positive + negative, labels, classifier="nbsvm"), labels.mean()
        p = np.nan_to_num(model.p_positive(titles), nan=base)
        weights = np.where(truth, base / truth.mean(), (1 - base) / (1 - truth.mean()))
        accuracy = np.average((p > 0.5) == truth, weights=weights)
        right = sum(model.p_positive(PRAISE) > 0.5) + sum(model.p_positive(BLAME) < 0.5)
        yield [name, f"{accuracy:.1%}", f"{log_loss(truth, p, sample_weight=weights):.3f}", right]
