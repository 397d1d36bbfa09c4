"""Every command and estimator, on generated reviews of several sizes, lengths and scripts."""

import warnings
from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import sentilab
from benchmarks.components import timed
from benchmarks.data import generated, read
from benchmarks.measure import SENTILAB, WORK, cost, table

CASES = list(product(("short", "long"), ("latin", "han"), (1000, 20_000, 200_000)))
MODEL, UPDATED, OUT = WORK / "sizes.model", WORK / "updated.model", WORK / "sizes.csv"
COMMANDS = ["train", "predict", "predict --explain", "update", "summarize", "topics", "info"]
FUNCTIONS = ["train", "predict", "explain", "update", "summarize", "topics", "load"]
ESTIMATORS = ["NgramVectorizer", "ChiSquareSelector", "PassiveAggressive", "Winnow", "NBSVM"]
ESTIMATORS += ["LanguageModelClassifier", "KernelSVC"]
MOST_FOR_SVM = 20_000


def run() -> None:
    for compiling in _commands, _functions, _estimators:
        list(compiling(generated(1000)))
    for title, names, measure in (
        ("Commands", COMMANDS, _commands),
        ("Functions", FUNCTIONS, _functions),
        ("Estimators", ESTIMATORS, _estimators),
    ):
        rows = (
            [f"{size:,} {length}, {script}", *measure(generated(size, length, script))]
            for length, script, size in CASES
        )
        table(f"{title} by size, in seconds", ["Reviews", *(f"`{name}`" for name in names)], rows)


@cache
def _other_model(han: bool) -> Path:
    """For all but `train`, `info` and `load`: a model of 20,000 reviews that are in no case."""
    file = generated(20_000, "other", "han" if han else "latin")
    sentilab.train(file, classifier="nbsvm").save(path := file.with_suffix(".model"))
    return path


def _commands(file: Path) -> Iterator[str]:
    other = _other_model("-han-" in file.name)
    for arguments in (
        ["train", file, "-o", MODEL, "--classifier", "nbsvm"],
        ["predict", other, file, "-o", OUT],
        ["predict", other, file, "-o", OUT, "--explain"],
        ["update", other, file, "-o", UPDATED],
        ["summarize", other, file, "--by", "product", "-o", OUT],
        ["topics", other, file, "-o", OUT],
        ["info", MODEL],
    ):
        yield f"{cost([*SENTILAB, *arguments]).seconds:.2f}"


def _functions(file: Path) -> Iterator[str]:
    """On a DataFrame, in a process that has used them before."""
    reviews, other = pd.read_csv(file), sentilab.load(_other_model("-han-" in file.name))
    for call in (
        lambda: sentilab.train(reviews, classifier="nbsvm").save(MODEL),
        lambda: other.predict(reviews["text"]),
        lambda: other.explain(reviews["text"]),
        lambda: other.update(reviews),
        lambda: sentilab.summarize(other, reviews, by="product"),
        lambda: sentilab.topics(other, reviews),
        lambda: sentilab.load(MODEL),
    ):
        with warnings.catch_warnings(action="ignore"):
            yield f"{timed(call)[0]:.2f}"


def _estimators(file: Path) -> Iterator[str]:
    """Fitting each on the texts, or on what the transformers before it made of them."""
    texts, stars = read(file)
    labels, rows = np.array(stars, int) > 3, texts
    for name in ESTIMATORS:
        estimator = getattr(sentilab, name)()
        if name == "KernelSVC" and len(texts) > MOST_FOR_SVM:
            yield "–"
            continue
        given = texts if name in ("NBSVM", "LanguageModelClassifier") else rows
        fit = getattr(estimator, "fit_transform", estimator.fit)
        seconds, result = timed(partial(fit, given, labels))
        rows = rows if result is estimator else result
        yield f"{seconds:.2f}"
