"""JSON and JSON Lines. PyArrow reads regular lines, and the `json` module all else."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import chain
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.json

from sentilab.errors import SentilabError
from sentilab.files.cells import from_cells, in_batches
from sentilab.files.header import Contents, Header
from sentilab.files.names import role_of
from sentilab.files.streams import MAX_COLUMNS, TOO_WIDE, blocks, chunks

MAX_DEPTH = 100
MAX_VALUE = 2**28  # characters in one record, or in an object that wraps all of them
KEPT = 2**28  # a file with up to this many bytes of text is parsed only once

BETWEEN = re.compile(r"[\s,\ufeff]*")
TOO_DEEP = f"its JSON is nested deeper than the limit of {MAX_DEPTH} levels"


def read_json(stream: IO[bytes], exact: bool) -> Contents:
    """PyArrow gives the cells of a column one type, so it is not asked if they must be `exact`."""
    if not exact:
        with suppress(ValueError, RecursionError, pa.ArrowException):
            return _with_all_keys(stream, _regular)
    return _with_all_keys(stream, _irregular)


def _with_all_keys(stream: IO[bytes], parse: Callable[[Any], Iterable[Any]]) -> Contents:
    """The last record may bring a new key, so the columns are known only after a whole pass."""
    keys: dict[str, None] = {}
    kept = []
    for batch in parse(stream):
        keys |= dict.fromkeys(batch.schema.names)
        if stream.tell() <= KEPT:
            kept.append(batch)
    return Header(list(keys)), kept if stream.tell() <= KEPT else parse(stream)


def _regular(stream: IO[bytes]) -> Iterator[pa.RecordBatch]:
    for block in blocks(stream):
        data = np.frombuffer(block, np.uint8)
        starts = np.flatnonzero(np.concatenate([[True], data[:-1] == ord("\n")]))
        opened = np.flatnonzero((data | 32) == ord("{"))  # and "["
        # Deep nesting, or a line that is no object, would crash PyArrow.
        is_deep = np.bincount(np.searchsorted(starts, opened, "right")).max() > MAX_DEPTH
        first = json.loads(BytesIO(block.lstrip()).readline())
        if is_deep or data[starts].tobytes().strip(b"{\r\n") or _unwrapped(first) != [first]:
            raise ValueError("not one plain record a line")
        texts = pa.schema([(key, pa.string()) for key in first if isinstance(first[key], str)])
        size = pyarrow.json.ReadOptions(use_threads=False, block_size=len(block) + 1)
        table = pyarrow.json.read_json(pa.py_buffer(block), size, pyarrow.json.ParseOptions(texts))
        table.validate(full=True)
        if pa.timestamp("s") in table.schema.types:
            raise ValueError("a text was taken for a time")
        yield from table.select(list(dict.fromkeys([*first, *table.schema.names]))).to_batches()


def _irregular(stream: IO[bytes]) -> Iterator[pa.RecordBatch]:
    for records in in_batches(_records(stream)):
        if len(keys := dict.fromkeys(chain.from_iterable(records))) > MAX_COLUMNS:
            raise SentilabError(TOO_WIDE)
        yield pa.record_batch(
            {key: from_cells([each.get(key) for each in records]) for key in keys}
        )


def _records(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    for value, listed in _values(stream):
        for record in [value] if listed else _unwrapped(value):
            if isinstance(record, str):
                record = {"text": record}
            if isinstance(record, dict):
                _check_depth(record)
                yield record
            elif record is not None:
                raise SentilabError('each review in JSON must be an object, as in {"text": "..."}')


def _unwrapped(value: Any) -> list[Any]:
    """The records within {"reviews": [...]} or one of pandas' layouts; else the value itself."""
    if not isinstance(value, dict) or any(
        isinstance(cell, str) and role_of(key) in ("text", "label") for key, cell in value.items()
    ):
        return [value]
    cells = list(value.values())
    if not any(isinstance(cell, list | dict) for cell in cells):
        return [value]
    if value.keys() - {"index"} == {"columns", "data"} and _all(cells, list):
        if _all(value["columns"], str) and _all(value["data"], list):
            return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
        return [value]
    if any(role_of(key) for key in value):
        if _all(cells, list) and len(set(map(len, cells))) == 1 and not _all(cells[0], dict):
            return [dict(zip(value, row, strict=True)) for row in zip(*cells, strict=True)]
        if _all(cells, dict) and len(set(map(frozenset, cells))) == 1 < len(cells):
            return [{key: value[key][row] for key in value} for row in cells[0]]
    lists = {key: cell for key, cell in value.items() if _holds_reviews(cell)}
    if len(lists) != 1:
        return cells if _holds_reviews(cells) and not any(map(role_of, value)) else [value]
    # What stands beside the list, such as the product, belongs to each of its reviews.
    shared = {key: cell for key, cell in value.items() if role_of(key) == "group"}
    return [shared | record for record in lists.popitem()[1]]


def _all(cells: list[Any], kind: type) -> bool:
    return all(isinstance(cell, kind) for cell in cells)


def _holds_reviews(cell: Any) -> bool:
    if not (isinstance(cell, list) and cell and _all(cell, dict)):
        return False
    return any(role_of(key) in ("text", "label") for key in cell[0])


def _check_depth(record: dict[str, Any]) -> None:
    level: Iterable[Any] = record.values()
    for _ in range(MAX_DEPTH):
        nested = [cell for cell in level if type(cell) is list or type(cell) is dict]
        if not nested:
            return
        level = [
            part for each in nested for part in (each.values() if type(each) is dict else each)
        ]
    raise SentilabError(TOO_DEEP)


def _values(stream: IO[bytes]) -> Iterator[tuple[Any, bool]]:
    """Each top-level value, or each item of a top-level list, and whether it is such an item."""
    texts, decode = codecs.iterdecode(chunks(stream), "utf-8"), json.JSONDecoder().raw_decode
    text, place, listed, line = "", 0, False, 1
    while True:
        place = BETWEEN.match(text, place).end()  # type: ignore[union-attr]
        if text.startswith("]" if listed else "[", place):
            place, listed = place + 1, not listed
            continue
        try:
            value, place = decode(text, place)
        except RecursionError as error:
            raise SentilabError(TOO_DEEP) from error
        except ValueError as error:
            fault, reason = getattr(error, "pos", place), getattr(error, "msg", "Number too long")
            unfinished = fault > len(text) - 20 or reason.startswith("Unterminated")
            if unfinished and (more := _more(texts, len(text) - place)):
                text, place, line = text[place:] + more, 0, line + text.count("\n", 0, place)
                continue
            if place == len(text) and not listed:
                return
            line += text.count("\n", 0, fault)
            raise SentilabError(
                f"line {line} is not valid JSON, or the file is cut short "
                f"({reason.removesuffix(' at').lower()})"
            ) from error
        yield value, listed


def _more(texts: Iterator[str], held: int) -> str:
    """As much text again as is held, so that retrying a long value takes linear time."""
    if held > MAX_VALUE:
        raise SentilabError(
            f"one JSON value is longer than the limit of {MAX_VALUE:,} characters. "
            "Save the reviews as JSON Lines"
        )
    more, size = [], 0
    while size <= min(held, MAX_VALUE - held) and (block := next(texts, None)) is not None:
        more.append(block)
        size += len(block)
    return "".join(more)
