"""How good users' models are: accuracy, calibration, updates and products' shares."""

import random
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import sentilab
from benchmarks.data import CAMERAS, corpus, is_test, rated
from benchmarks.measure import table
from sentilab.corpora.reviews import Review
from sentilab.models.opinions import opinions


def run() -> None:
    header = [
        "Corpus",
        "Training reviews",
        "Default",
        "TF-IDF, logistic regression",
        "Calibration error",
    ]
    table("The default model", header, _against_tfidf())
    hotels = _trained(rated("lara", test=False))
    if CAMERAS.exists():
        table("Updating the hotel model", ["Updated with", "Cameras", "Hotels"], _updates(hotels))
    header = ["Reviews", "Estimate", "Mean error", "Bias on the worst fifth", "Interval covers"]
    table("Hotels' positive shares, in points", header, _shares(hotels))


def _sides(reviews: list[Review]) -> tuple[list[str], list[int]]:
    return [review.text for review in reviews], [review.label for review in reviews]


def _trained(reviews: list[Review]) -> sentilab.Model:
    return sentilab.train(*_sides(reviews), groups=[review.group for review in reviews])


def _shuffled(reviews: list[Review]) -> list[Review]:
    return random.Random(0).sample(reviews, len(reviews))


def _accuracy(model: sentilab.Model, reviews: list[Review]) -> str:
    texts, labels = _sides(reviews)
    return f"{np.mean((model.p_positive(texts) > 0.5) == labels):.1%}"


def _against_tfidf() -> Iterator[list[str]]:
    names = ["imdb", "lara", *["cameras"] * CAMERAS.exists()]
    halves = {name: (_shuffled(rated(name, False)), rated(name, True)) for name in names}
    for name in "rt", "uci":
        reviews = _shuffled(corpus(name))
        halves[name] = reviews[len(reviews) // 2 :], reviews[: len(reviews) // 2]
    for name, (train, test) in halves.items():
        texts, labels = _sides(test)
        for part in train[:100], train[:1000], train:
            model = _trained(part)
            peer = make_pipeline(
                TfidfVectorizer(sublinear_tf=True), LogisticRegression(max_iter=999)
            )
            theirs = peer.fit(*_sides(part)).score(texts, labels)
            p = model.p_positive(texts)
            error = np.abs(np.bincount((p * 10).astype(int), p - labels)).sum() / len(p)
            title = name.replace("lara", "hotels")
            yield [title, f"{len(part):,}", _accuracy(model, test), f"{theirs:.1%}", f"{error:.1%}"]
            if len(part) == len(train):
                break


def _updates(model: sentilab.Model) -> Iterator[list[str]]:
    new, tests = _shuffled(rated("cameras", False)), (rated("cameras", True), rated("lara", True))
    yield ["nothing", *(_accuracy(model, test) for test in tests)]
    batches = [("camera reviews", new[:200]), ("camera reviews", new)]
    for label, kind in enumerate(("negative", "positive")):
        batches.append((f"{kind} ones alone", [review for review in new if review.label == label]))
    for title, batch in batches:
        updated = model.update(*_sides(batch))
        yield [f"{len(batch):,} {title}", *(_accuracy(updated, test) for test in tests)]


def _shares(model: sentilab.Model) -> Iterator[list[str]]:
    """On held-out hotels with 30 reviews or more. Three stars count as half positive."""
    held = pd.DataFrame([review for review in corpus("lara") if is_test("lara", review)])
    held["truth"] = np.sign(held["stars"] - 3) / 2 + 0.5
    for title, reviews in ("all", held), ("without 3 stars", held[held["stars"] != 3]):
        found = pd.DataFrame(opinions(model, [(list(reviews["text"]), list(reviews["group"]))]))
        found = found.set_index("product").query("reviews >= 30")
        truth = reviews.groupby("group")["truth"].mean()[found.index]
        covered = truth.between(found["share_low"], found["share_high"]).mean()
        for name, share, covers in (
            ("counted", found["predicted_positive"] / found["reviews"], ""),
            ("corrected", found["positive_share"], f"{covered:.0%} of {len(truth)}"),
        ):
            errors = 100 * (share - truth)
            worst = errors[truth.nsmallest(len(truth) // 5).index].mean()
            yield [title, name, f"{errors.abs().mean():.1f}", f"{worst:+.1f}", covers]
