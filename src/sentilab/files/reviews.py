"""Labelled reviews, with every row accounted for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sentilab.errors import SentilabError
from sentilab.files.cells import as_strings, as_text, coded, from_numpy, scalar, strings
from sentilab.files.classes import NEUTRAL, UNRATED, Labels, read_labels
from sentilab.files.columns import Columns, choose_columns
from sentilab.files.options import Reading
from sentilab.files.table import open_table
from sentilab.text.copies import EMPTY, Copies, first_equal


@dataclass(frozen=True)
class Account(Labels):
    """What became of each row. Every array has one entry for each row read."""

    columns: Columns
    used: NDArray[np.bool_]
    counts: dict[str, int]
    groups: list[str | None] | None
    fingerprints: NDArray[np.uint64]
    copies: NDArray[np.intp]  # an earlier row with nearly the same text, or the row itself


class ReviewFile:
    """A labelled file whose texts pass through once, so that they need not all be in memory.

    It takes the options of `Reading`. `remembered` is the `reading` of an earlier account.
    """

    def __init__(
        self, source: Any, remembered: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self.source, self.remembered, self.reading = source, remembered, Reading(**options)
        self._account: Account | None = None

    def texts(self) -> Iterator[pa.Array]:
        """The text of every row, used or not, in batches."""
        how, copies, labels, groups = self.reading, Copies(), [], []
        with open_table(self.source, encoding=how.encoding, named=how.named) as table:
            columns = choose_columns(table, how, self.remembered, need_label=True)
            for batch in table.batches():
                copies.add(texts := columns.texts(batch))
                labels.append(columns.labels(batch))
                groups.append(as_strings(batch[columns.group]) if columns.group else strings([]))
                yield texts
        try:
            cells = pa.concat_arrays(labels), pa.concat_arrays(groups)
            account = _account(columns, copies, *cells, how, self.remembered)
        except SentilabError as error:
            raise SentilabError(f"{table.name}, column {columns.label!r}: {error}") from error
        names = {role: getattr(columns, role) for role in ("title", "label", "group")}
        names["text"] = list(columns.text)
        notes = list(dict.fromkeys(table.notes + account.notes))
        self._account = replace(account, reading=names | account.reading, notes=notes)

    def account(self) -> Account:
        """The account of all rows. Reads the file, unless `texts` has run to its end."""
        while self._account is None:
            for _ in self.texts():
                pass
        return self._account


def account_for(
    texts: Sequence[str] | pa.Array,
    labels: Sequence[Any],
    groups: Sequence[Any] | None = None,
    remembered: Mapping[str, Any] | None = None,
    **options: Any,
) -> Account:
    """The same account for reviews that are already in memory."""
    for name, cells in ("labels", labels), ("groups", groups):
        if cells is not None and len(cells) != len(texts):
            raise SentilabError(f"There are {len(texts):,} texts but {len(cells):,} {name}.")
    copies = Copies()
    copies.add(texts if isinstance(texts, pa.Array) else list(map(as_text, texts)))
    columns = Columns(("text",), label="label", group=None if groups is None else "group")
    ratings, products = (
        strings([*map(as_text, () if each is None else each)]) for each in (labels, groups)
    )
    return _account(columns, copies, ratings, products, Reading(**options), remembered)


def _account(
    columns: Columns,
    copies: Copies,
    labels: pa.Array,
    groups: pa.Array,
    how: Reading,
    remembered: Any,
) -> Account:
    fingerprints, rows = copies.fingerprints(), np.arange(len(labels))
    has_text, same_text = fingerprints != EMPTY, first_equal(fingerprints)
    labels = pc.if_else(from_numpy(has_text), labels, scalar(""))  # a total is no rating
    read = read_labels(labels, how, remembered, columns.heading, has_text & (same_text == rows))
    rated = has_text & (read.labels >= 0)
    is_first = first_equal(same_text * (len(read.classes) - UNRATED) + read.labels) == rows
    masks = {
        "used": rated & is_first,
        "neutral": has_text & (read.labels == NEUTRAL),
        "unrated": has_text & (read.labels == UNRATED),
        "empty": ~has_text,
        "duplicate": rated & ~is_first,
    }
    names, codes = coded(groups)
    products = np.array([name.strip() or None for name in names], object)[codes]
    return Account(
        **vars(replace(read, description=f"{columns} ({read.description})")),
        columns=columns,
        used=masks["used"],
        counts={name: int(mask.sum()) for name, mask in masks.items()},
        groups=products.tolist() if columns.group else None,
        fingerprints=fingerprints,
        copies=copies.groups(),
    )
