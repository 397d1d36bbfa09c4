"""Builds the starter from the public corpora, and from the examples beside this file."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from sentilab.atomic import replacing
from sentilab.classifiers.english import count_lexicon
from sentilab.classifiers.head import Head, fit_head
from sentilab.classifiers.starter import Starter
from sentilab.corpora import hotels, imdb, sst, uci
from sentilab.corpora.reviews import NEUTRAL, Review
from sentilab.features.encoder import Encodes, open_encoder
from sentilab.features.encoder_files import DEFAULT

EXAMPLES = Path(__file__).with_name("starter_examples.txt")
LABELS = {"negative": 0, "neutral": NEUTRAL, "positive": 1}
# For each source: the most reviews of a class that are drawn, and what that class then weighs.
SOURCES = {
    "hotels": (400, 500),
    "imdb": (500, 500),
    "uci": (1000, 500),
    "sst": (4000, 500),
    "sst-phrases": (1200, 250),
    "examples": (1000, 800),
}
REVIEWS_FOR_LEXICON = 50_000  # of each corpus


def build_starter(
    hotels_archive: Path, imdb_archive: Path, uci_archive: Path, sst_archive: Path, output: Path
) -> None:
    """Write the file that ships as `classifiers/starter.npz`."""
    sources = read_sources(hotels_archive, imdb_archive, uci_archive, sst_archive)
    starter = fit_starter(sources, open_encoder())
    with replacing(output) as draft:
        starter.save(draft)


def read_sources(
    hotels_archive: Path, imdb_archive: Path, uci_archive: Path, sst_archive: Path
) -> dict[str, list[Review]]:
    """Without the official test sets, so that a model can be scored on those."""
    found = {
        "hotels": hotels.read(hotels_archive),
        "imdb": imdb.read(imdb_archive),
        "uci": uci.read(uci_archive),
        "sst": sst.read(sst_archive),
        "sst-phrases": sst.read_phrases(sst_archive),
    }
    sources = {
        name: shuffled([review for review in source.reviews if not review.official_test])
        for name, source in found.items()
    }
    examples = [Review(text, LABELS[kind]) for kind, text in read_examples(EXAMPLES)]
    return sources | {"examples": examples}


def fit_starter(sources: Mapping[str, Sequence[Review]], encoder: Encodes) -> Starter:
    reviews = [review for source in sources.values() for review in source[:REVIEWS_FOR_LEXICON]]
    examples = [review.text for review in sources.get("examples", ())]
    dictionary = open_encoder().vocabulary
    lexicon = count_lexicon([review.text for review in reviews], dictionary, examples)
    return Starter(fit_starter_head(sources, encoder), lexicon, DEFAULT.digest)


def fit_starter_head(sources: Mapping[str, Sequence[Review]], encoder: Encodes) -> Head:
    """Within a source the classes weigh alike, so that no subject is a sign of any."""
    texts, labels, weights = [], [], []
    for name, reviews in sources.items():
        most, weight = SOURCES[name]
        for place, label in enumerate(LABELS.values()):
            drawn = [review.text for review in reviews if review.label == label][:most]
            texts += drawn
            labels += [place] * len(drawn)
            weights += [weight / len(drawn) for _ in drawn]
    return fit_head(encoder.encode(texts), np.array(labels), 3, weights=np.array(weights))


def shuffled(reviews: Sequence[Review]) -> list[Review]:
    """In an order that depends on the texts alone."""
    return sorted(reviews, key=lambda review: zlib.crc32(review.text.encode()))


def read_examples(path: Path) -> Iterator[tuple[str, str]]:
    """Each comment, after the name in brackets of the section that holds it."""
    for section in path.read_text(encoding="utf-8").split("\n[")[1:]:
        kind, _, lines = section.partition("]\n")
        for line in lines.strip().splitlines():
            yield from ((kind, text) for text in line.split(" | "))
