"""The benchmarks' inputs, made once from the corpora in SENTILAB_DATA."""

import csv
import random
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from benchmarks.measure import WORK
from sentilab.atomic import replacing
from sentilab.config.loading import default_settings
from sentilab.corpora.download import data_folder, download, is_offline
from sentilab.corpora.reviews import NEUTRAL, Review, label_of
from sentilab.experiment.components import component
from sentilab.files.table import open_table
from sentilab.text.tokenizer import tokenize

CAMERAS = data_folder() / "amazon_cameras.jsonl.gz"


@cache
def corpus(name: str) -> list[Review]:
    if name == "cameras":
        with open_table(CAMERAS) as table:
            columns = ("title", "text", "rating", "product_id")
            rows = (row.values() for b in table.batches() for row in b.select(columns).to_pylist())
            return [
                Review(f"{a} {b}", label_of(stars), stars, group) for a, b, stars, group in rows
            ]
    archive = default_settings().archives[name]
    if not (path := data_folder() / archive.file).exists() and not is_offline():
        download(archive.url, archive.sha256, path)
    return component(archive.reader)(path).reviews


def written(name: str, header: list[str], rows: Iterable[Iterable[object]]) -> Path:
    path = WORK / f"{name}.csv"
    if not path.exists():
        with replacing(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerow(header)
            csv.writer(file).writerows(rows)
    return path


def is_test(name: str, review: Review) -> bool:
    """IMDb's own test half, or else a quarter of the products."""
    return review.official_test if name == "imdb" else zlib.crc32(review.group.encode()) % 4 == 0


def rated(name: str, test: bool) -> list[Review]:
    return [r for r in corpus(name) if is_test(name, r) == test and r.label != NEUTRAL]


def halves(name: str) -> list[Path]:
    def rows(test: bool) -> Iterator[tuple[str, int]]:
        yield from ((review.text, review.label) for review in rated(name, test))

    return [written(f"{name}-{test}", ["text", "label"], rows(test)) for test in (False, True)]


def star_halves(name: str) -> list[Path]:
    def rows(test: bool) -> Iterator[tuple[str, int]]:
        yield from ((r.text, int(r.stars)) for r in corpus(name) if is_test(name, r) == test)

    return [
        written(f"{name}-stars-{test}", ["text", "stars"], rows(test)) for test in (False, True)
    ]


def shuffled(reviews: list[Review], seed: int = 0) -> list[Review]:
    return random.Random(seed).sample(reviews, len(reviews))


def read(path: Path) -> tuple[list[str], list[str]]:
    """The texts and labels, as a peer's user would read them."""
    csv.field_size_limit(2**30)
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    return [row[0] for row in rows], [row[1] for row in rows]


def generated(size: int, length: str = "long", script: str = "latin") -> Path:
    """The length "other" is as long as "long", but shares no review with it."""
    rows = islice(_endless(length == "short", script == "han", int(length == "other")), size)
    return written(f"{length}-{script}-{size}", ["text", "stars", "product"], rows)


def _endless(short: bool, han: bool, seed: int) -> Iterator[tuple[str, int, int]]:
    """New hotel reviews without end, with a vocabulary that keeps growing.

    Each is spliced from four-word stretches of real reviews with its rating. One word in fifty is
    replaced by a new one from a Zipf distribution. In Han, each word becomes two characters.
    """
    reviews, rng = corpus("lara"), np.random.default_rng(seed)
    tokens, stars = tokenize([r.text for r in reviews]), np.array([r.stars for r in reviews])
    pools = {rating: tokens[stars == rating].ids for rating in range(1, 6)}

    def spell(word: int) -> str:
        if han:
            return chr(0x4E00 + word % 3001) + chr(0x4E00 + word * 7919 % 4999)
        return f"{tokens.words[word]} " if word < len(tokens.words) else f"w{word:x} "

    known = np.array([spell(word) for word in range(len(tokens.words))], object)
    for first in range(0, 2**62, 1000):
        like = rng.integers(len(reviews), size=1000)
        stretches = np.full(1000, 4) if short else tokens.lengths[like] // 4 + 1
        ids = [
            pools[rating][rng.integers(len(pools[rating]) - 4, size=(count, 1)) + np.arange(4)]
            for rating, count in zip(stars[like], stretches, strict=True)
        ]
        words = known[np.concatenate(ids).ravel()]
        new = np.flatnonzero(rng.random(len(words)) < 0.02)
        words[new] = [spell(len(known) + rank) for rank in rng.zipf(1.2, len(new)).tolist()]
        for row, (start, stop) in enumerate(pairwise([0, *np.cumsum(4 * stretches)])):
            yield "".join(words[start:stop]), stars[like[row]], (first + row) // 50
