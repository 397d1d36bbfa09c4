"""Read a user's file, and any test file that goes with it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.corpora.reviews import codes
from sentilab.errors import SentilabError
from sentilab.files.reviews import Account, ReviewFile
from sentilab.workflow.artifacts import write_texts
from sentilab.workflow.reviews import write_reviews


def run(reviews: Path, texts: Path, raw: list[Path], reading: dict[str, Any], digest: str) -> None:
    accounts: list[Account] = []

    def batches() -> Iterator[Any]:
        """The test file is read as the training file was."""
        for path in raw:
            file = ReviewFile(path, accounts[0].reading if accounts else None, **reading)
            yield from file.texts()
            accounts.append(file.account())

    write_texts(texts, batches())
    first, last = accounts[0], accounts[-1]
    if first.classes != last.classes:
        raise SentilabError(
            f"{raw[0]} has the classes {first.classes}, and {raw[-1]} {last.classes}."
        )
    used, labels, stars = (
        np.concatenate([getattr(each, name) for each in accounts])
        for name in ("used", "labels", "stars")
    )
    groups = [group for each in accounts for group in each.groups or [None] * len(each.used)]
    counts = sum((Counter(each.counts) for each in accounts), Counter[str]())
    note = {
        "dropped": {reason: count for reason, count in counts.items() if reason != "used"},
        "classes": first.classes,
        "scale": first.scale and [first.lowest, first.scale],
        "has_products": any(groups),
        "description": first.description,
        "digest": digest,
    }
    write_reviews(
        reviews,
        texts,
        used,
        note,
        label=labels,
        stars=stars.astype(float),
        group=codes(groups),
        official_test=np.arange(len(used)) >= len(first.used),
    )
