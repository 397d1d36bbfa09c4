"""Stores a source's reviews. A review's id is its row in `texts.parquet`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sentilab.corpora.reviews import NEUTRAL, Source
from sentilab.corpora.splits import codes
from sentilab.kernels import Array
from sentilab.pipeline.artifacts import write_json, write_rows

BATCH = 10_000


def write_texts(folder: Path, batches: Iterable[Sequence[str]]) -> Array:
    """Returns each text's length."""
    lengths: list[int] = []
    schema = pa.schema({"text": pa.large_string()})
    options = {"use_dictionary": False, "write_statistics": False}
    with pq.ParquetWriter(folder / "texts.parquet", schema, **options) as writer:
        for texts in batches:
            lengths += map(len, texts)
            encoded = [text.encode(errors="replace") for text in texts]
            writer.write_table(pa.table({"text": encoded}, schema))
    return np.array(lengths)


def read_texts(folder: Path) -> Iterator[list[str]]:
    with pq.ParquetFile(folder / "texts.parquet") as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, use_threads=False)["text"].to_pylist()


def write_reviews(
    folder: Path,
    used: Array,
    groups: Sequence[str | None],
    dropped: dict[str, int],
    scale: int | None,
    description: str = "",
    **columns: Array,
) -> None:
    """`columns` are `label`, `stars`, `characters`, `official_test` and `copy`."""
    columns |= {"id": np.arange(len(used)), "group": codes(groups)}
    write_rows(folder / "reviews.parquet", **{name: each[used] for name, each in columns.items()})
    about = {"dropped": dropped, "scale": scale, "description": description}
    write_json(folder / "source.json", about | {"has_groups": any(groups)})


def write_source(folder: Path, source: Source) -> None:
    texts, labels, stars, groups, official_test = zip(*source.reviews, strict=True)
    label = np.array(labels, np.int8)
    write_reviews(
        *(folder, label != NEUTRAL, groups),
        dropped=source.dropped | {"neutral": int((label == NEUTRAL).sum())},
        scale=source.scale,
        label=label,
        stars=np.array(stars, float),
        characters=write_texts(folder, (texts[i : i + BATCH] for i in range(0, len(texts), BATCH))),
        official_test=np.array(official_test),
        copy=codes(texts),
    )
