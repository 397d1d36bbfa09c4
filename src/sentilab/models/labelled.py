"""Labelled reviews, from a file, a DataFrame or lists, ready to learn from."""

import mmap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from math import inf
from os import PathLike
from typing import Any

import numpy as np
import pyarrow as pa

from sentilab.corpora.reviews import codes
from sentilab.corpora.splits import inseparable
from sentilab.errors import SentilabError
from sentilab.files.cells import from_numpy, strings
from sentilab.files.options import Reading
from sentilab.files.reviews import Account, ReviewFile, account_for
from sentilab.files.spellings import level_of, parse_label
from sentilab.kernels import Array, offsets_of
from sentilab.models.arguments import refuse_unknown
from sentilab.models.progress import progress
from sentilab.models.texts import for_pieces
from sentilab.text.columns import as_texts
from sentilab.text.tokenizer import in_batches
from sentilab.text.tokens import HashedTokens
from sentilab.threads import ahead, in_threads

FOR_TABLES = [option.name for option in fields(Reading)]
FOR_LISTS = ["groups", "positive", "negative", "scale", "classes"]


@dataclass(frozen=True)
class Labelled:
    """The `rows` of an account that are to be learnt, with their tokens in pieces.

    `batches` has the text of every row of the account, unless there was too much to keep.
    """

    account: Account
    rows: Array
    pieces: list[HashedTokens]
    batches: list[pa.Array] | None

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.account.classes)

    @cached_property
    def labels(self) -> Array:
        return self.account.labels[self.rows].astype(int)

    @property
    def counts(self) -> Array:
        return np.bincount(self.labels, minlength=len(self.classes))

    def on_side(self, side: int) -> int:
        return int(self.counts @ (np.array(self.account.sides) == side))

    @property
    def on_smaller_side(self) -> int:
        return min(self.on_side(-1), self.on_side(1))

    @property
    def reading(self) -> dict[str, Any]:
        """How the reviews were read, less any label that may be a cell of one misplaced row.

        Beside --positive and --negative, whatever else stands in the label column is neutral.
        """
        account, meanings = self.account, self.account.reading["meanings"]
        neutral = [label for label, side in meanings.items() if side == 0]
        if len(neutral) == 1 and account.counts["neutral"] + self.on_side(0) >= 2:
            return account.reading
        stray = {label for label in neutral if not _is_ordinary(parse_label(label)[0])}
        kept = {label: side for label, side in meanings.items() if label not in stray}
        return account.reading | {"meanings": kept}

    @property
    def fingerprints(self) -> Array:
        return self.account.fingerprints[self.rows]

    @property
    def copies(self) -> Array:
        return self.account.copies[self.rows]

    @cached_property
    def groups(self) -> tuple[Array, bool]:
        """The rows that a split must keep together, and whether those are whole products."""
        names = self.account.groups
        products = None if names is None else codes(names)[self.rows]
        return inseparable(self.labels, products, self.copies)

    @cached_property
    def texts(self) -> pa.Array:
        assert self.batches is not None, "read with a higher most_kept"
        batches = [batch.cast(pa.large_string()) for batch in self.batches]
        return pa.concat_arrays(batches).take(from_numpy(self.rows))

    def where(self, kept: Array) -> "Labelled":
        """Some of the rows. It takes over the pieces, so that no more memory is needed."""
        if kept.all():
            return self
        ends = offsets_of(list(map(len, self.pieces)))[1:-1]
        pieces = in_threads(
            lambda pair: pair[0].closed_up(pair[1]),
            zip(self.pieces, np.split(kept, ends), strict=True),
        )
        self.pieces.clear()
        return replace(self, rows=self.rows[kept], pieces=pieces)


def read_labelled(
    reviews: Any,
    labels: Iterable[Any] | None,
    how: Mapping[str, Any],
    remembered: Mapping[str, Any] | None = None,
    most_kept: float = inf,
) -> Labelled:
    """`how` has the options of reading, and `remembered` what a model was told of them before.

    The texts themselves are kept if they have at most `most_kept` bytes.
    """
    if isinstance(reviews, str | PathLike) or hasattr(reviews, "itertuples"):
        if labels is not None:
            raise SentilabError(
                "With a file or a DataFrame, name its label column with label=, and give no labels."
            )
        refuse_unknown(how, FOR_TABLES, "files and DataFrames")
        file = ReviewFile(reviews, remembered, **how)
        pieces, batches = _tokenized(file.texts(), most_kept)
        account = file.account()
    else:
        refuse_unknown(how, FOR_LISTS, "lists of texts")
        texts = as_texts(reviews, missing="", name="reviews")
        if "groups" in how and how["groups"] is not None:
            how = {**how, "groups": _as_list(how["groups"], "groups")}
        account = account_for(texts, _as_list(labels, "labels"), remembered=remembered, **how)
        pieces, batches = _tokenized(map(strings, in_batches(texts)), most_kept)
    return Labelled(account, np.arange(len(account.used)), pieces, batches).where(account.used)


def _is_ordinary(label: Any) -> bool:
    return abs(label) <= 100 if isinstance(label, float) else bool(level_of(label))


def _as_list(cells: Any, name: str) -> list[Any]:
    if isinstance(cells, str) or not isinstance(cells, Iterable) or getattr(cells, "ndim", 1) != 1:
        raise SentilabError(f"{name} must be a list or a single column, with one for each text.")
    return cells.to_pylist() if hasattr(cells, "to_pylist") else list(cells)


def _lasting(tokens: HashedTokens) -> HashedTokens:
    """With the hashes in pages of their own. The heap would not give them back once freed."""
    pages = mmap.mmap(-1, tokens.hashes.nbytes + 1, access=mmap.ACCESS_COPY)
    hashes = np.frombuffer(pages, np.uint32, len(tokens.hashes))
    hashes[:] = tokens.hashes
    return replace(tokens, hashes=hashes)


def _tokenized(
    batches: Iterable[pa.Array], most_kept: float
) -> tuple[list[HashedTokens], list[pa.Array] | None]:
    kept: list[pa.Array] = []
    size = rows = 0

    def keeping() -> Iterator[pa.Array]:
        nonlocal size, rows
        for batch in ahead(batches):
            size, rows = size + batch.nbytes, rows + len(batch)
            if size <= most_kept:
                kept.append(batch)
            yield batch

    with progress(lambda: f"Read {rows:,} reviews"):
        pieces = list(for_pieces(lambda piece: _lasting(piece.hashed), keeping()))
    return pieces, kept if size <= most_kept else None
