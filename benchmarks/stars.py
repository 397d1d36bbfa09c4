"""Stars of held-out products, by n-grams alone, beside a fastText that is tuned for them."""

import shutil
import subprocess
import zlib
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

import sentilab
from benchmarks.data import CAMERAS, corpus, is_test, shuffled
from benchmarks.measure import WORK, table
from benchmarks.peer import words
from sentilab.classifiers.ordinal import verdicts
from sentilab.corpora.reviews import Review
from sentilab.evaluation import metrics

MOST_TRAINED = 45_000
# Rate, epochs and order. Long texts in numbers need fewer epochs.
GRIDS = {
    "cameras": list(product((0.2, 0.5, 1.0), (5, 10, 25), (2, 3))),
    "lara": list(product((0.2, 0.5), (5, 10), (2, 3))),
}


def run() -> None:
    header = ["Corpus", "Tool", "Exact", "Mean error", "Quadratic κ", "Calibration error"]
    table("Stars", header, _rows())


def _rows() -> Iterator[list[str]]:
    for name in [*["cameras"] * CAMERAS.exists(), "lara"]:
        train = shuffled([r for r in corpus(name) if not is_test(name, r)])[:MOST_TRAINED]
        test = [review for review in corpus(name) if is_test(name, review)]
        texts, stars, groups = zip(*((r.text, r.stars, r.group) for r in train), strict=True)
        model = sentilab.train(texts, stars, groups=groups, classes="stars", classifier="nbsvm")
        p = model.probabilities([review.text for review in test])
        p[np.isnan(p[:, 0])] = np.exp(model.calibration.log_base)
        yield [name.replace("lara", "hotels"), "sentilab", *_scores(p, test)]
        if shutil.which("fasttext"):
            best = _tuned(train, GRIDS[name])
            title = "fastText (rate {}, {} epochs, {}-grams)".format(*best)
            yield ["", title, *_scores(_fasttext(train, test, best), test)]


def _matrix(p: np.ndarray, reviews: list[Review]) -> np.ndarray:
    """Both tools are read by the median of their probabilities."""
    return metrics.confusion([review.stars - 1 for review in reviews], verdicts(p), 5)


def _scores(p: np.ndarray, reviews: list[Review]) -> list[str]:
    matrix, sure = _matrix(p, reviews), p.max(axis=1)
    right = p.argmax(axis=1) + 1 == [review.stars for review in reviews]
    gaps = np.abs(np.bincount((sure * 10).astype(int), sure - right)).sum() / len(p)
    error, kappa = metrics.mean_error(matrix), metrics.kappa(matrix)
    return [f"{metrics.accuracy(matrix):.1%}", f"{error:.3f}", f"{kappa:.3f}", f"{gaps:.1%}"]


def _tuned(reviews: list[Review], grid: list[tuple[float, int, int]]) -> tuple[float, int, int]:
    """By the mean error on a fifth of the training products."""
    held = [zlib.crc32(f"{review.group} held".encode()) % 5 == 0 for review in reviews]
    train, test = ([r for r, h in zip(reviews, held, strict=True) if h == side] for side in (0, 1))
    return min(grid, key=lambda g: metrics.mean_error(_matrix(_fasttext(train, test, g), test)))


def _fasttext(
    train: list[Review], test: list[Review], options: tuple[float, int, int]
) -> np.ndarray:
    def lines(reviews: list[Review], name: str) -> Path:
        text = "".join(f"__label__{review.stars:.0f} {words(review.text)}\n" for review in reviews)
        (path := WORK / f"stars.{name}").write_text(text, encoding="utf-8")
        return path

    settings = "-lr {} -epoch {} -wordNgrams {} -dim 10 -thread 2 -verbose 0".format(*options)
    files = ["-input", lines(train, "train"), "-output", WORK / "stars"]
    subprocess.run(["fasttext", "supervised", *files, *settings.split()], check=True)
    command = ["fasttext", "predict-prob", WORK / "stars.bin", lines(test, "test"), "5"]
    cells = subprocess.check_output(command, text=True).replace("__label__", "").split()
    stars, p = np.array(cells, float).reshape(len(test), 5, 2).transpose(2, 0, 1)
    return np.take_along_axis(p, stars.argsort(axis=1), axis=1)
