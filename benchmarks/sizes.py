"""Every command and estimator, on generated reviews of several sizes, lengths and scripts."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

import sentilab
from benchmarks.components import timed
from benchmarks.data import generated, read
from benchmarks.measure import SENTILAB, WORK, cost, table

CASES = list(product(("short", "long"), ("latin", "han"), (1000, 20_000, 200_000)))
MODEL, SOUND, OUT = WORK / "sizes.model", WORK / "sound.model", WORK / "sizes.csv"
COMMANDS = ["train", "predict", "summarize", "update"]
ESTIMATORS = ["NgramVectorizer", "ChiSquareSelector", "PassiveAggressive", "Winnow", "NBSVM"]
ESTIMATORS += ["LanguageModelClassifier", "KernelSVC"]
MOST_FOR_SVM = 20_000


def run() -> None:
    list(_estimators(generated(1000)))  # compile
    for title, names, measure in (
        ("Commands", COMMANDS, _commands),
        ("Estimators", ESTIMATORS, _estimators),
    ):
        rows = (
            [f"{size:,} {length}, {script}", *measure(generated(size, length, script))]
            for length, script, size in CASES
        )
        table(f"{title} by size, in seconds", ["Reviews", *(f"`{name}`" for name in names)], rows)


def _commands(file: Path) -> Iterator[str]:
    """`summarize` and `update` get a model of 20,000 other reviews, which it has not learnt."""
    other = generated(20_000, "other", script="han" if "-han-" in file.name else "latin")
    sentilab.train(other, classifier="nbsvm").save(SOUND)
    for arguments in (
        ["train", file, "-o", MODEL, "--classifier", "nbsvm"],
        ["predict", MODEL, file, "-o", OUT],
        ["summarize", SOUND, file, "--by", "product", "-o", OUT],
        ["update", SOUND, file, "-o", MODEL],
    ):
        yield f"{cost([*SENTILAB, *arguments]).seconds:.1f}"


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
