"""Join two corpora's texts, to train on one and test on the other."""

from itertools import chain
from pathlib import Path

from sentilab.workflow.artifacts import read_texts, write_texts
from sentilab.workflow.reviews import write_reviews


def run(reviews: Path, texts: Path, tested: Path, trained: Path, digest: str) -> None:
    """The tested corpus comes first, so that its reviews keep their ids."""
    write_texts(texts, chain(read_texts(tested), read_texts(trained)))
    offset = sum(map(len, read_texts(tested)))
    write_reviews(reviews, texts, None, {"digest": digest, "offset": offset})
