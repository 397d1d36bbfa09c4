"""How every source's reviews are stored: their texts in one file, and all else in another."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.corpora.reviews import Source, codes
from sentilab.kernels import Array
from sentilab.text.copies import Copies
from sentilab.workflow.artifacts import TEXTS_AT_ONCE, read_texts, write_rows, write_texts


def write_reviews(
    reviews: Path, texts: Path, used: Array | None, note: dict[str, Any], **columns: Array
) -> None:
    """Add to `columns` what follows from the stored texts, and keep the rows that are used."""
    copies, lengths = Copies(), []
    for batch in read_texts(texts):
        copies.add(batch)
        lengths.append(pc.utf8_length(batch))
    characters = np.concatenate(lengths)
    columns |= {"id": np.arange(len(characters)), "characters": characters, "copy": copies.groups()}
    kept = slice(None) if used is None else used
    write_rows(reviews, [{name: column[kept] for name, column in columns.items()}], note)


def write_source(reviews: Path, texts: Path, source: Source, digest: str) -> None:
    written, labels, stars, groups, official_test = zip(*source.reviews, strict=True)
    write_texts(texts, _batches(written))
    scale = source.scale and [1, source.scale]
    note = {"dropped": source.dropped, "scale": scale, "has_products": any(groups)}
    write_reviews(
        reviews,
        texts,
        None,
        note | {"digest": digest},
        label=np.array(labels, np.int8),
        stars=np.array(stars, float),
        group=codes(groups),
        official_test=np.array(official_test),
    )


def _batches(texts: Sequence[str]) -> Iterable[Any]:
    for start in range(0, len(texts), TEXTS_AT_ONCE):
        encoded = [text.encode(errors="replace") for text in texts[start : start + TEXTS_AT_ONCE]]
        yield pa.array(encoded, pa.large_string())
