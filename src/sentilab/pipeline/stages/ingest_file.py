"""Read a user's file."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.files.reviews import ReviewFile
from sentilab.pipeline.ingestion import write_reviews, write_texts


def run(out: Path, path: Path, **reading: Any) -> None:
    file = ReviewFile(path, **reading)
    characters = write_texts(out, file.texts())
    account = file.account()
    write_reviews(
        *(out, account.used, account.groups or [None] * len(characters)),
        dropped={reason: count for reason, count in account.counts.items() if reason != "used"},
        scale=account.scale,
        description=account.description,
        label=account.labels,
        stars=account.stars.astype(float),
        characters=characters,
        official_test=np.zeros(len(characters), bool),
        copy=account.copies,
    )
