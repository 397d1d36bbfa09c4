"""Generate the synthetic sample."""

from pathlib import Path

from sentilab.corpora.sample import generate
from sentilab.pipeline.ingestion import write_source


def run(out: Path, size: int, seed: int) -> None:
    write_source(out, generate(size, seed))
