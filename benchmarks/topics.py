"""Topics against the hotel guests' own ratings of five aspects, and the time that they take."""

import re
import zlib
from functools import cache

import numpy as np
import pandas as pd

import sentilab
from benchmarks.measure import SENTILAB, WORK, cost, table
from sentilab.corpora.archives import members
from sentilab.corpora.download import data_folder

# Each aspect's words, and the name of the topic that is found for it without any.
ASPECTS = {
    "value": ("value,price,money,cost,expensive,overpriced,worth", "price"),
    "rooms": ("room,bed,bathroom,suite", "room"),
    "location": ("location,located,neighborhood,area", "location"),
    "cleanliness": ("clean,dirty,cleanliness,spotless,filthy", "cleanliness"),
    "service": ("service,staff,employee,reception,concierge", "staff"),
}
RATINGS = ("stars", "value", "rooms", "location", "cleanliness", "check-in", "service")
REVIEWS_A_HOTEL, TRAINING_REVIEWS = 100, 20_000


@cache
def hotels() -> pd.DataFrame:
    """With a `quarter`: 0 trains, 1 served to choose the methods' constants, 2 and 3 test."""
    record = re.compile(r"<Content>(.*)\n<Date>.*\n<Rating>(.*)")
    files = members(data_folder() / "lara_hotels.tar.gz", r"Data/Texts/hotel_(\d+)_parsed\.txt")
    rows = [
        (hotel, zlib.crc32(hotel.encode()) % 4, text.strip(), *map(int, ratings.split()[:7]))
        for (hotel,), content in files
        for text, ratings in record.findall(content.decode())
        if "showReview(" not in text and "     " not in text.strip()
    ]
    return pd.DataFrame(rows, columns=["product", "quarter", "text", *RATINGS])


@cache
def cameras() -> pd.DataFrame:
    """With a `half`: 0 tests, and 1 trains and served to choose the methods' constants."""
    reviews = pd.read_json(data_folder() / "amazon_cameras.jsonl.gz", lines=True, dtype=False)
    return reviews.assign(
        text=reviews["title"] + "\n" + reviews["text"],
        half=[zlib.crc32(product.encode()) % 2 for product in reviews["product_id"]],
    ).rename(columns={"product_id": "product", "rating": "stars"})


def trained(reviews: pd.DataFrame, classes: int | str = 2) -> sentilab.Model:
    columns = reviews[["text", "stars", "product"]][:TRAINING_REVIEWS]
    return sentilab.train(columns, classifier="nbsvm", classes=classes)


def by_sentences(model: sentilab.Model, reviews: pd.DataFrame) -> pd.DataFrame:
    """The baseline: each hotel's mean p_positive over the sentences with an aspect's words."""
    sentences = reviews.set_index("product")["text"].str.split(r"[.!?]+").explode()
    found = {}
    for aspect, (words, _) in ASPECTS.items():
        own = sentences[sentences.str.contains(rf"(?i)\b(?:{words.replace(',', '|')})s?\b")]
        found[aspect] = pd.Series(model.p_positive(own), own.index).groupby(level=0).mean()
    return pd.DataFrame(found)


def by_clauses(model: sentilab.Model, reviews: pd.DataFrame, given: bool) -> pd.DataFrame:
    own = {aspect: words for aspect, (words, _) in ASPECTS.items()} if given else None
    found = sentilab.topics(model, reviews[["product", "text"]], "product", topics=own)
    shares = 1 - found.pivot(index="product", columns="topic", values="negative_share")
    return shares if given else pd.DataFrame({a: shares[n] for a, (_, n) in ASPECTS.items()})


def partial_correlations(shares: pd.DataFrame, reviews: pd.DataFrame) -> list[float]:
    """For each aspect, once a hotel's mean stars are regressed out of both sides."""
    ratings = reviews[list(RATINGS)]
    means = ratings.where(ratings > 0).groupby(reviews["product"]).mean()

    def residuals(values: pd.Series) -> pd.Series:
        values = values.reindex(means.index).fillna(values.mean())
        return values - np.polyval(np.polyfit(means["stars"], values, 1), means["stars"])

    return [residuals(shares[aspect]).corr(residuals(means[aspect])) for aspect in ASPECTS]


def run() -> None:
    model, tested = trained(hotels().query("quarter == 0")), hotels().query("quarter > 1")
    large = tested[tested.groupby("product")["text"].transform("size") >= REVIEWS_A_HOTEL]
    reviews = large.groupby("product").head(REVIEWS_A_HOTEL)
    methods = {
        "Sentences with given words (baseline)": by_sentences(model, reviews),
        "`topics`, with the same words": by_clauses(model, reviews, given=True),
        "`topics`, with no words given": by_clauses(model, reviews, given=False),
    }
    found = {name: partial_correlations(shares, reviews) for name, shares in methods.items()}
    table(
        f"Correlation with aspect ratings beyond stars, {reviews['product'].nunique()} hotels",
        ["Method", *map(str.capitalize, ASPECTS), "Mean"],
        ([name, *(f"{r:.2f}" for r in [*each, np.mean(each)])] for name, each in found.items()),
    )


def run_times() -> None:
    WORK.mkdir(exist_ok=True)
    model, rows = WORK / "cameras.model", []
    trained(cameras()).save(model)
    for times in 1, 4:
        file = WORK / f"cameras-{times}.parquet"
        pd.concat([cameras()[["text", "stars", "product", "date"]]] * times).to_parquet(file)
        topics = [*SENTILAB, "topics", model, file, "--by", "product"]
        page = [*SENTILAB, "summarize", model, file, "--by", "product", "--date", "date"]
        costs = cost(topics), cost([*page, "-o", WORK / "cameras.html"])
        rows.append([f"{times * len(cameras()):,}", *costs])
    table("Times on the camera reviews", ["Reviews", "`topics`", "`summarize`, as a page"], rows)
