"""Labelled reviews, with every row accounted for."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentilab.errors import SentilabError
from sentilab.files.cells import as_text
from sentilab.files.columns import Columns, choose_columns
from sentilab.files.labels import NEUTRAL, UNRATED, read_labels
from sentilab.files.table import open_table

_LOWER = bytes(range(256)).lower()
_SPACES = bytes(code for code in range(128) if chr(code).isspace())


@dataclass(frozen=True)
class Account:
    """What became of each row. Every array has one entry for each row read."""

    columns: Columns
    description: str
    used: NDArray[np.bool_]
    labels: NDArray[np.int8]
    stars: NDArray[np.float32]
    scale: int | None
    meanings: dict[str, int]
    groups: list[str | None] | None
    copies: NDArray[np.intp]  # the first row with the same text
    counts: dict[str, int]


class ReviewFile:
    """A labelled file whose texts pass through once, so that they need not all be in memory."""

    def __init__(
        self,
        path: Path | str,
        *,
        text: str | None = None,
        title: str | None = None,
        label: str | None = None,
        group: str | None = None,
        positive: Sequence[Any] = (),
        negative: Sequence[Any] = (),
        scale: int | None = None,
    ) -> None:
        self.path = path
        self._names = {"text": text, "title": title, "label": label, "group": group}
        self._reading = {"positive": positive, "negative": negative, "scale": scale}
        self._ledger: _Ledger | None = None

    def texts(self) -> Iterator[list[str]]:
        """The text of every row, used or not, in batches."""
        with open_table(self.path) as table:
            columns = choose_columns(table, **self._names, need_label=True)
            ledger = _Ledger(columns)
            for batch in table.batches():
                texts = columns.texts(batch)
                ledger.add(texts, batch[columns.label or ""], batch.get(columns.group or ""))
                yield texts
        self._ledger = ledger

    def account(self) -> Account:
        """The account of all rows. Reads the file, unless `texts` has run to its end."""
        while self._ledger is None:
            for _ in self.texts():
                pass
        try:
            return self._ledger.account(**self._reading)
        except SentilabError as error:
            column = self._ledger.columns.label
            raise SentilabError(f"{self.path}, column {column!r}: {error}") from error


def account_for(
    texts: Sequence[Any],
    label_cells: Sequence[Any],
    groups: Sequence[Any] | None = None,
    positive: Sequence[Any] = (),
    negative: Sequence[Any] = (),
    scale: int | None = None,
) -> Account:
    """The same account for reviews that are already in memory."""
    for name, cells in ("labels", label_cells), ("groups", groups):
        if cells is not None and len(cells) != len(texts):
            raise SentilabError(f"There are {len(texts):,} texts but {len(cells):,} {name}.")
    ledger = _Ledger(Columns("text", None, "label", None if groups is None else "group"))
    ledger.add(map(as_text, texts), label_cells, groups)
    return ledger.account(positive=positive, negative=negative, scale=scale)


class _Ledger:
    """Keeps 24 bytes of each row: its text's digest, its label and its group."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.digests = array("q")
        self.cells: list[str] = []
        self.groups: list[str | None] = []
        self._shared: dict[str, str] = {}

    def add(self, texts: Iterable[str], cells: Iterable[Any], groups: Iterable[Any] | None) -> None:
        self.digests.extend(map(_digest, texts))
        self.cells.extend(map(self._share, cells))
        if self.columns.group and groups is not None:
            self.groups.extend(self._share(group) or None for group in groups)

    def _share(self, cell: Any) -> str:
        text = as_text(cell).strip()
        return self._shared.setdefault(text, text)

    def account(self, **reading: Any) -> Account:
        read = read_labels(self.cells, column=self.columns.label or "", **reading)
        digests = np.array(self.digests, np.int64)
        copies, has_text = _first_equal(digests), digests != _digest("")
        rated = has_text & (read.labels >= 0)
        is_first = _first_equal(4 * copies + read.labels) == np.arange(len(copies))
        masks = {
            "used": rated & is_first,
            "neutral": has_text & (read.labels == NEUTRAL),
            "unrated": has_text & (read.labels == UNRATED),
            "empty": ~has_text,
            "duplicate": rated & ~is_first,
        }
        return Account(
            columns=self.columns,
            description=f"{self.columns} ({read.description})",
            used=masks["used"],
            labels=read.labels,
            stars=read.stars,
            scale=read.scale,
            meanings=read.meanings,
            groups=self.groups if self.columns.group else None,
            copies=copies,
            counts={name: int(mask.sum()) for name, mask in masks.items()},
        )


def _digest(text: str) -> int:
    """64 bits of SipHash, blind to case and spacing. Only compared within one process."""
    if text.isascii():  # the same bytes, three times as fast
        return hash(text.encode().translate(_LOWER, _SPACES))
    return hash("".join(text.casefold().split()).encode(errors="surrogatepass"))


def _first_equal(values: NDArray[Any]) -> NDArray[np.intp]:
    _, firsts, places = np.unique(values, return_index=True, return_inverse=True)
    return firsts[places]
