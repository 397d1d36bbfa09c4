"""JSON and JSON Lines. PyArrow reads regular lines, and the `json` module all else."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.json as arrow

from sentilab.errors import SentilabError
from sentilab.files.cells import from_cells, in_batches
from sentilab.files.header import MAX_COLUMNS, TOO_WIDE, Contents, with_all_columns
from sentilab.files.names import role_of
from sentilab.files.streams import CHUNK, blocks, chunks, decoded

MAX_DEPTH, MAX_VALUE = 100, 2**28  # levels, and characters in a record or in a wrapping object
TOO_DEEP = f"its JSON is nested deeper than the limit of {MAX_DEPTH} levels"
BETWEEN: Any = re.compile(r"[\s,\ufeff]*")


def read_json(stream: IO[bytes], exact: bool) -> Contents:
    """PyArrow gives the cells of a column one type, so it is not asked if they must be `exact`."""
    if not exact:
        with suppress(ValueError, pa.ArrowException):
            return with_all_columns(lambda: chain.from_iterable(map(_regular, blocks(stream))))
    return with_all_columns(lambda: map(_irregular, in_batches(_records(stream), _size)))


def _regular(block: bytes) -> list[pa.RecordBatch]:
    data = np.frombuffer(block, np.uint8)
    starts = np.append(0, np.flatnonzero(data[:-1] == ord("\n")) + 1)
    opened = np.searchsorted(starts, np.flatnonzero((data | 32) == ord("{")), "right")  # or "["
    if data[starts].tobytes().strip(b"{\r\n") or np.bincount(opened).max() > MAX_DEPTH:
        raise ValueError("deep nesting, or a line that is no object, would crash PyArrow")
    first = json.loads(block.lstrip().partition(b"\n")[0])
    texts = pa.schema([(key, pa.string()) for key in first if isinstance(first[key], str)])
    whole = arrow.ReadOptions(use_threads=False, block_size=len(block) + 1)
    table = arrow.read_json(pa.py_buffer(block), whole, arrow.ParseOptions(texts))
    table.validate(full=True)
    if pa.timestamp("s") in table.schema.types or _unwrapped(first) != [first]:
        raise ValueError("a text was taken for a time, or a whole table for a record")
    return table.select(list(first | dict.fromkeys(table.schema.names))).to_batches()


def _irregular(values: list[Any]) -> pa.RecordBatch:
    records = [{"text": v} if isinstance(v, str) else v for v in values if v is not None]
    if not _all(records, dict):
        raise SentilabError('each review in JSON must be an object, as in {"text": "..."}')
    level = records
    for _ in range(MAX_DEPTH):
        parts = (each.values() if isinstance(each, dict) else each for each in level)
        level = [part for part in chain.from_iterable(parts) if type(part) in (list, dict)]
    if level:
        raise SentilabError(TOO_DEEP)
    if len(keys := dict.fromkeys(chain.from_iterable(records))) > MAX_COLUMNS:
        raise SentilabError(TOO_WIDE)
    return pa.record_batch({key: from_cells([each.get(key) for each in records]) for key in keys})


def _records(stream: IO[bytes]) -> Iterator[Any]:
    """The items of a top-level list, or the records of each other top-level value."""
    texts, decode = decoded(chunks(stream)), json.JSONDecoder().raw_decode
    text, place, listed, line = "", 0, False, 1
    while True:
        place = BETWEEN.match(text, place).end()
        if text.startswith("]" if listed else "[", place):
            place, listed = place + 1, not listed
            continue
        try:
            value, place = decode(text, place)
            yield from [value] if listed else _unwrapped(value)
        except RecursionError as error:
            raise SentilabError(TOO_DEEP) from error
        except json.JSONDecodeError as error:
            if (held := len(text) - place) > MAX_VALUE:
                limit = f"the limit of {MAX_VALUE:,} characters. Save the reviews as JSON Lines"
                raise SentilabError(f"one JSON value is longer than {limit}") from error
            # As much text again as is held, so that retrying a long value takes linear time.
            unfinished = error.pos > len(text) - 20 or error.msg.startswith("Unterminated")
            if unfinished and (more := "".join(islice(texts, 1 + held // CHUNK))):
                text, place, line = text[place:] + more, 0, line + text.count("\n", 0, place)
            elif held or listed:
                fault = (
                    f"line {line + error.lineno - 1} is not valid JSON, or the file is cut short"
                )
                raise SentilabError(f"{fault} ({error.msg.removesuffix(' at')})") from error
            else:
                return


def _unwrapped(value: Any) -> list[Any]:
    """The records within {"reviews": [...]} or one of pandas' layouts; else the value itself."""
    if not isinstance(value, dict) or _is_review(k for k in value if isinstance(value[k], str)):
        return [value]
    cells, is_known = list(value.values()), any(map(role_of, value))
    if value.keys() - {"index"} == {"columns", "data"} and _all(value["data"], list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    lists = {k: c for k, c in value.items() if c and _all(c, dict) and _is_review(c[0])}
    if len(lists) == 1:  # the product beside the list belongs to each of its reviews
        shared = {key: cell for key, cell in value.items() if role_of(key) == "group"}
        return [shared | record for record in lists.popitem()[1]]
    if is_known and _all(cells, list) and len(set(map(len, cells))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*cells, strict=True)]
    if is_known and _all(cells, dict) and len(set(map(frozenset, cells))) == 1 < len(cells):
        return [{key: value[key][row] for key in value} for row in cells[0]]
    return (
        cells if cells and not is_known and _all(cells, dict) and _is_review(cells[0]) else [value]
    )


def _size(record: Any) -> int:
    return sum(map(len, map(str, record.values() if isinstance(record, dict) else [record])))


def _all(cells: Any, kind: type) -> bool:
    return isinstance(cells, list) and all(isinstance(cell, kind) for cell in cells)


def _is_review(keys: Any) -> bool:
    return any(role_of(key) in ("text", "label") for key in keys)
