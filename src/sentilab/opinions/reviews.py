"""The reviews of a file, with their groups, dates and stars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.errors import SentilabError
from sentilab.files.cells import as_strings, coded, filled
from sentilab.files.classes import read_labels
from sentilab.files.columns import Columns, choose_columns, find_column
from sentilab.files.names import NAMES, stem
from sentilab.files.options import Reading
from sentilab.files.table import open_table
from sentilab.kernels import Array
from sentilab.models.progress import progress
from sentilab.opinions.dates import read_dates


@dataclass(frozen=True)
class Reviews:
    """The rows that have a text. `group` indexes `keys`, which run from the most reviewed down."""

    name: str
    texts: pa.ChunkedArray
    by: list[str]
    keys: list[tuple[str, ...]]
    group: Array
    days: Array | None
    stars: Array | None  # NaN where a review has none
    notes: list[str]


def read_reviews(
    source: Any,
    reading: Reading,
    remembered: Mapping[str, Any] | None,
    by: Sequence[str],
    date: str | None = None,
    date_order: str | None = None,
) -> Reviews:
    named = [*reading.named, *by, *filter(None, [date])]
    rows = 0
    with (
        open_table(source, lines=not named, encoding=reading.encoding, named=named) as table,
        progress(lambda: f"Read {rows:,} rows"),
    ):
        by = list(dict.fromkeys(find_column(table, name, "--by") for name in by))
        date = date and find_column(table, date, "--date")
        # A column of products is no text or title, but one called "text" still is.
        products = [name for name in by if not any(stem(name) in each for each in NAMES["text"])]
        reading = replace(reading, group=next(iter(products), None))
        columns = choose_columns(table, reading, remembered)
        cells: dict[str, list[pa.Array]] = {name: [] for name in filter(None, [*by, date])}
        texts, labels = [], []
        for batch in table.batches():
            batch_texts = columns.texts(batch)
            has_text = pa.array(filled(batch_texts))
            rows += len(batch)
            texts.append(batch_texts.filter(has_text))
            for name, parts in cells.items():
                parts.append(pc.utf8_trim_whitespace(as_strings(batch[name]).filter(has_text)))
            if columns.label:
                labels.append(columns.labels(batch).filter(has_text))
    count = sum(map(len, texts))
    if not count:
        raise SentilabError(f"{table.name} holds no review with a text.")

    notes = [f"Columns: {Columns(columns.text, columns.title)}.", *dict.fromkeys(table.notes)]
    if count < rows:
        notes.append(f"Rows without a text, left out: {rows - count:,}.")
    days = None
    if date:
        days, problem = read_dates(pa.concat_arrays(cells[date]), date, date_order)
        notes += filter(None, [problem])
    keys, group = _groups([pa.concat_arrays(cells[name]) for name in by], count)
    stars = _stars(pa.concat_arrays(labels), columns, reading, notes) if labels else None
    return Reviews(table.name, pa.chunked_array(texts), by, keys, group, days, stars, notes)


def _groups(columns: list[pa.Array], rows: int) -> tuple[list[tuple[str, ...]], Array]:
    keys: list[tuple[str, ...]] = [()]
    group = np.zeros(rows, np.int64)
    for values, codes in map(coded, columns):
        pairs, group = np.unique(group * len(values) + codes, return_inverse=True)
        keys = [(*keys[pair // len(values)], values[pair % len(values)]) for pair in pairs.tolist()]
    sizes = np.bincount(group).tolist()
    order = sorted(range(len(keys)), key=lambda each: (-sizes[each], keys[each]))
    return [keys[each] for each in order], np.argsort(order)[group]


def _stars(labels: pa.Array, columns: Columns, reading: Reading, notes: list[str]) -> Array | None:
    """Stars only stand beside the estimate, so labels that nobody asked for stop nothing."""
    try:
        read = read_labels(labels, reading, None, columns.heading)
    except SentilabError as error:
        if reading.label or reading.scale:
            raise
        notes.append(f"The column {columns.label!r} is not shown as stars. {error}")
        return None
    return read.stars if read.scale else None
