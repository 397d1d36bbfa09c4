"""`sentilab train` and `predict` beside Vowpal Wabbit and fastText, as whole processes."""

import csv
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.data import CAMERAS, halves, read, star_halves
from benchmarks.measure import SENTILAB, WORK, cost, script, table

MODEL, OUT = WORK / "peers.model", WORK / "peers.csv"


def run() -> None:
    header = ["Corpus", "Tool", "Time", "Accuracy", "sentilab is faster by"]
    table("Raw file to predictions", header, _rows())
    (WORK / "one.txt").write_text("A fine little camera, but the battery is poor.\n")
    cost([*SENTILAB, "train", halves("imdb")[0], "-o", MODEL, "--classifier", "nbsvm"])
    commands = {
        "`sentilab predict` of one review, IMDb model": [
            *SENTILAB,
            "predict",
            MODEL,
            WORK / "one.txt",
        ],
        "`import sklearn.linear_model`": [sys.executable, "-c", "import sklearn.linear_model"],
        "`sentilab --help`": [*SENTILAB, "--help"],
    }
    table("Start-up", ["Command", "Time"], ([n, cost(c, repeats=9)] for n, c in commands.items()))


def _rows() -> Iterator[list[object]]:
    corpora = {"IMDb": "imdb", "hotels": "lara"} | (
        {"cameras": "cameras"} if CAMERAS.exists() else {}
    )
    for title, name in corpora.items():
        yield from compare(title, *halves(name), "2", ["vw", "fasttext"])
    for title, name in list(corpora.items())[1:]:
        yield from compare(f"{title}, stars", *star_halves(name), "stars", ["fasttext"])


def compare(
    title: str, train: Path, test: Path, classes: str, peers: list[str], repeats: int = 5
) -> Iterator[list[object]]:
    truth = read(test)[1]
    ours = cost(
        [*SENTILAB, "train", train, "-o", MODEL, "--classifier", "nbsvm", "--classes", classes],
        [*SENTILAB, "predict", MODEL, test, "-o", OUT],
        repeats=repeats,
    )
    yield [title, "sentilab", ours, _accuracy(truth), ""]
    if "vw" in peers:
        peer = cost(script("peer", "vw", train, test, OUT), repeats=repeats)
        bare = peer._replace(seconds=float(peer.output))
        for tool, each in (("Vowpal Wabbit", peer), ("the same, without tokenizing", bare)):
            yield ["", tool, each, _accuracy(truth), f"{each.seconds / ours.seconds:.1f}×"]
    if "fasttext" in peers and shutil.which("fasttext"):
        peer = cost(script("peer", "fasttext", train, test, OUT))
        yield ["", "fastText", peer, _accuracy(truth), f"{peer.seconds / ours.seconds:.1f}×"]


def _accuracy(truth: list[str]) -> str:
    """A blank counts as wrong."""
    labels = {"negative": "0", "positive": "1"}
    with OUT.open(newline="", encoding="utf-8") as file:
        predicted = [
            row.get("predicted") or row.get("predicted_stars") or labels.get(row["sentiment"])
            for row in csv.DictReader(file)
        ]
    return f"{np.mean(np.array(truth) == np.array(predicted)):.2%}"
