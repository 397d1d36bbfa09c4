"""Generate a synthetic corpus."""

from pathlib import Path

from sentilab.corpora.sample import generate
from sentilab.workflow.reviews import write_source


def run(reviews: Path, texts: Path, size: int, seed: int, digest: str) -> None:
    write_source(reviews, texts, generate(size, seed), digest)
