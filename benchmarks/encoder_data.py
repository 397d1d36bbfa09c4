"""What the encoder's benchmarks share: samples, stored vectors, peers, and fair starters."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np

from benchmarks.data import corpus, is_test
from benchmarks.measure import WORK
from sentilab.classifiers.starter import Starter, load_starter
from sentilab.config.loading import default_settings
from sentilab.corpora.download import data_folder
from sentilab.corpora.reviews import NEUTRAL, Review
from sentilab.features.encoder import Remembering, open_encoder
from sentilab.models import hybrid, hybrid_choice
from sentilab.models.starter_training import fit_starter_head, read_sources, shuffled

# For each corpus, the starter's sources that hold its texts.
OVERLAP = {
    "cameras": (),
    "lara": ("hotels",),
    "imdb": ("imdb",),
    "rt": ("sst", "sst-phrases"),
    "uci": ("uci",),
}
TITLES = {"lara": "hotels"}
TEST_TEXTS, POOL = 1000, 600


class Sample(NamedTuple):
    texts: list[str]
    labels: np.ndarray

    @classmethod
    def of(cls, reviews: list[Review]) -> "Sample":
        return cls([review.text for review in reviews], np.array([r.label for r in reviews]))

    def take(self, rows: Any) -> "Sample":
        return Sample(np.array(self.texts, object)[rows].tolist(), self.labels[rows])


def stored(name: str, make: Any) -> Any:
    """Delete the folder `work` to measure anew."""
    path = WORK / f"{name}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def pool_and_test(name: str) -> tuple[Sample, Sample]:
    """Positive and negative reviews to draw labels from, and others to test on."""

    def tested(review: Review) -> bool:
        return is_test(name, review) if review.group else zlib.crc32(review.text.encode()) % 2 == 0

    def halves() -> tuple[Sample, Sample]:
        reviews = shuffled([review for review in corpus(name) if review.label != NEUTRAL])
        pool, test = ([r for r in reviews if tested(r) == wanted] for wanted in (False, True))
        return Sample.of(pool[:POOL]), Sample.of(test[:TEST_TEXTS])

    return stored(f"sample-{name}", halves)


@cache
def remembering_encoder() -> Remembering:
    encoder = Remembering(open_encoder())
    for path in WORK.glob("vectors-*.pickle"):
        encoder.known.update(pickle.loads(path.read_bytes()))
    return encoder


@contextmanager
def stored_vectors() -> Iterator[Remembering]:
    """Encoding is nearly all of the cost, so each text's vector is kept for later runs."""
    encoder = remembering_encoder()
    before = len(encoder.known)
    try:
        with (
            mock.patch.object(hybrid, "encoder_of", lambda _: encoder),
            mock.patch.object(hybrid_choice, "encoder_of", lambda _: encoder),
        ):
            yield encoder
    finally:
        if new := dict(list(encoder.known.items())[before:]):
            (WORK / f"vectors-{time.time_ns()}.pickle").write_bytes(pickle.dumps(new))


@contextmanager
def starter_without(name: str) -> Iterator[Starter]:
    """Training starts from a head that has met no text of this corpus."""

    def head() -> Any:
        archives = default_settings().archives
        files = [data_folder() / archives[each].file for each in ("lara", "imdb", "uci", "sst")]
        sources = stored("sources", lambda: read_sources(*files))
        kept = {source: each for source, each in sources.items() if source not in OVERLAP[name]}
        return fit_starter_head(kept, encoder)

    with stored_vectors() as encoder:
        starter = replace(load_starter(), head=stored(f"starter-without-{name}", head))
        with mock.patch.object(hybrid, "load_starter", lambda: starter):
            yield starter


def peer(name: str, **job: Any) -> Any:
    """PEER_PYTHON names a Python that has the peers."""
    given = json.dumps(job)

    def ask() -> Any:
        python = os.environ.get("PEER_PYTHON", sys.executable)
        command = [python, "-P", Path(__file__).with_name("encoder_peer.py"), name]
        return json.loads(subprocess.check_output(command, input=given, text=True))

    return stored(f"{name}-{hashlib.sha256(given.encode()).hexdigest()[:12]}", ask)
