"""`sentilab train` and `predict` beside Vowpal Wabbit and fastText, as whole processes."""

import csv
import shutil
import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.data import CAMERAS, halves, read
from benchmarks.measure import SENTILAB, WORK, cost, script, table

MODEL, OUT = WORK / "peers.model", WORK / "peers.csv"


def run() -> None:
    header = ["Corpus", "Tool", "Time", "Accuracy", "sentilab is faster by"]
    table("Raw file to predictions", header, _rows())
    (WORK / "one.txt").write_text("A fine little camera, but the battery is poor.\n")
    cost([*SENTILAB, "train", halves("imdb")[0], "-o", MODEL])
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
        train, test = halves(name)
        truth = np.array(read(test)[1]) == "1"
        commands = (
            [*SENTILAB, "train", train, "-o", MODEL],
            [*SENTILAB, "predict", MODEL, test, "-o", OUT],
        )
        ours = cost(*commands, repeats=5)
        yield [title, "sentilab", ours, _accuracy(truth), ""]
        peer = cost(script("peer", "vw", train, test, OUT), repeats=5)
        bare = peer._replace(seconds=float(peer.output))
        for tool, each in (("Vowpal Wabbit", peer), ("the same, without tokenizing", bare)):
            yield ["", tool, each, _accuracy(truth), f"{each.seconds / ours.seconds:.1f}×"]
        if shutil.which("fasttext"):
            peer = cost(script("peer", "fasttext", train, test, OUT))
            yield ["", "fastText", peer, _accuracy(truth), f"{peer.seconds / ours.seconds:.1f}×"]


def _accuracy(truth: np.ndarray) -> str:
    with OUT.open(newline="", encoding="utf-8") as file:
        predicted = [row["sentiment"] == "positive" for row in csv.DictReader(file)]
    return f"{np.mean(truth == predicted):.2%}"
