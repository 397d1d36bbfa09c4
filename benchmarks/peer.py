"""A peer from raw CSV to predictions: `python -m benchmarks.peer NAME TRAIN TEST OUT`.

Both peers get the same light tokenizing and one shuffle. It prints the seconds spent in the peer.
"""

import csv
import os
import random
import subprocess
import sys
import time
from pathlib import Path

csv.field_size_limit(2**30)


def words(text: str) -> str:
    text = text.lower().replace("<br />", " ").replace("|", " ").replace(":", " ")
    for mark in '.,!?;()"':
        text = text.replace(mark, f" {mark} ")
    return text.replace("\n", " ").replace("\r", " ")


def prepared(path: Path, labels: list[str], target: Path, shuffle: bool) -> Path:
    with path.open(newline="", encoding="utf-8") as file:
        lines = [
            f"{labels[int(label)]} {words(text)}\n" for text, label in list(csv.reader(file))[1:]
        ]
    if shuffle:
        random.Random(0).shuffle(lines)
    target.write_text("".join(lines), encoding="utf-8")
    return target


def vowpal_wabbit(train: Path, test: Path, model: Path) -> list[int]:
    from vowpalwabbit import Workspace

    settings = ["--loss_function", "logistic", "--ngram", "2", "-b", "24"]
    scores = model.with_suffix(".scores")
    for options in (
        [*settings, "-d", train, "-f", model],
        ["-t", "-i", model, "-d", test, "-p", scores],
    ):
        Workspace(arg_list=["--quiet", *map(str, options)]).finish()
    return [int(float(line) > 0) for line in scores.read_text().split()]


def fasttext(train: Path, test: Path, model: Path) -> list[int]:
    settings = (
        f"-wordNgrams 2 -dim 10 -lr 0.5 -epoch 10 -thread {os.cpu_count()} -verbose 0".split()
    )
    subprocess.run(
        ["fasttext", "supervised", "-input", train, "-output", model, *settings], check=True
    )
    labels = subprocess.check_output(["fasttext", "predict", f"{model}.bin", test], text=True)
    return [int(label.removeprefix("__label__")) for label in labels.split()]


PEERS = {
    "vw": (vowpal_wabbit, ["-1 |", "1 |"]),
    "fasttext": (fasttext, [f"__label__{label}" for label in range(6)]),
}

if __name__ == "__main__":
    (run, labels), (train, test, out) = PEERS[sys.argv[1]], map(Path, sys.argv[2:])
    train = prepared(train, labels, out.with_suffix(".train"), shuffle=True)
    test = prepared(test, labels, out.with_suffix(".test"), shuffle=False)
    started = time.perf_counter()
    predictions = run(train, test, out.with_suffix(".peer"))
    print(time.perf_counter() - started)
    out.write_text("predicted\n" + "".join(f"{label}\n" for label in predictions))
