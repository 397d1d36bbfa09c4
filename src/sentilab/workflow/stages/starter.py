"""Build the head that ships as `starter`, from the public corpora."""

from pathlib import Path

from sentilab.models.starter_training import build_starter


def run(head: Path, raw: list[Path]) -> None:
    hotels, imdb, uci, sst = raw
    build_starter(hotels, imdb, uci, sst, head)
