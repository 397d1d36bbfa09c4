"""`summarize` against plain counting, and how often its intervals cover the truth."""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

import sentilab
from benchmarks.measure import table
from benchmarks.topics import cameras, hotels, trained
from sentilab.opinions.shares import shares_of
from sentilab.opinions.verdicts import judge

FEWEST_REVIEWS, FEW_LABELS, DRAWN, DRAWS = 20, 600, 400, 8


def estimates(model: sentilab.Model, reviews: pd.DataFrame) -> pd.DataFrame:
    """Each product's estimate, ends, count and truth. With two classes, three stars count half."""
    group = pd.factorize(reviews["product"])[0]
    verdicts = judge(model, pa.chunked_array([reviews["text"].tolist()]))
    shares = shares_of(verdicts, group, group.max() + 1)
    positive = (reviews["stars"] > 3) + (reviews["stars"] == 3) / 2 * (len(model.classes) == 2)
    columns = {
        "share": shares.share[:, -1],
        "low": shares.low[:, -1],
        "high": shares.high[:, -1],
        "counted": shares.predicted_positive / np.maximum(shares.readable, 1),
        "truth": np.bincount(group, positive) / shares.reviews,
    }
    return pd.DataFrame(columns)[shares.reviews >= FEWEST_REVIEWS]


def scores(found: pd.DataFrame) -> list[str]:
    errors = [(found[name] - found["truth"]).abs().mean() for name in ("counted", "share")]
    given = found.dropna()
    covered = given["truth"].between(given["low"], given["high"]).mean()
    coverage = f"{covered:.0%}" + (f" of {len(given)}" if len(given) < len(found) else "")
    width = (given["high"] - given["low"]).mean()
    intervals = [coverage, f"{100 * width:.0f}"] if len(given) else ["none given", ""]
    return [str(len(found)), *(f"{100 * error:.1f}" for error in errors), *intervals]


def drawn(reviews: pd.DataFrame, positive: int, negative: int, seed: int) -> pd.DataFrame:
    sides = ("stars > 3", positive), ("stars < 3", negative)
    return pd.concat(reviews.query(side).sample(count, random_state=seed) for side, count in sides)


def at_set_shares(model: sentilab.Model, reviews: pd.DataFrame) -> pd.DataFrame:
    """Files that are one group each, drawn to be 10%, 50% and 90% positive."""
    files = (
        drawn(reviews, positive, DRAWN - positive, seed).assign(product="")
        for positive in (DRAWN // 10, DRAWN // 2, DRAWN - DRAWN // 10)
        for seed in range(DRAWS)
    )
    return pd.concat(estimates(model, file) for file in files)


def on_products(name: str, train: pd.DataFrame, test: pd.DataFrame) -> Iterator[list[str]]:
    few = train.sample(FEW_LABELS, random_state=0)
    for labels, model in ("all", trained(train)), (f"{FEW_LABELS}", trained(few)):
        lead = f"{name}, {labels} labels"
        yield [lead, "without 3 stars", *scores(estimates(model, test.query("stars != 3")))]
        yield [lead, "with 3 stars", *scores(estimates(model, test))]
        yield [lead, "set shares", *scores(at_set_shares(model, test))]
    for classes, called in (3, "three classes"), ("stars", "stars"):
        yield [
            f"{name}, {called}",
            "with 3 stars",
            *scores(estimates(trained(train, classes), test)),
        ]


def after_updates(train: pd.DataFrame, test: pd.DataFrame) -> Iterator[list[str]]:
    first = train["product"].isin(train["product"].unique()[::2])
    model, later = trained(train[first]), train[~first].query("stars != 3")
    doubt = np.abs(model.p_positive(later["text"]) - 0.5)
    batches = {
        "90 positive, 400 negative": drawn(later, 90, 400, 0),
        "500 positive, 90 negative": drawn(later, 500, 90, 0),
        "90 of each": drawn(later, 90, 90, 0),
        "5 negative": drawn(later, 0, 5, 0),
        "the 260 least sure": later.iloc[np.argsort(doubt)[:260]],
        "a cumulative export": train,
    }
    for name, batch in batches.items():
        updated = model.update(batch[["text", "stars", "product"]])
        yield [name, *scores(at_set_shares(updated, test))]


def run() -> None:
    warnings.simplefilter("ignore")
    corpora = {
        "Hotels": (hotels().query("quarter == 0"), hotels().query("quarter > 1")),
        "Cameras": (cameras().query("half == 1"), cameras().query("half == 0")),
    }
    header = ["Groups", "Counting", "`summarize`", "Covered", "Width"]
    rows = (row for name, parts in corpora.items() for row in on_products(name, *parts))
    table("Mean error of the positive share, in points", ["Model", "Reviews", *header], rows)
    table("The same after an update", ["Batch", *header], after_updates(*corpora["Cameras"]))
