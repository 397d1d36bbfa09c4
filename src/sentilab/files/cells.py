"""Cells as Python values, as Arrow arrays and as text.

`pyarrow.array`, `Array.to_numpy` and Python scalars in compute functions all import pandas, which
takes longer than reading most files. The functions here do without it.
"""

import datetime
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sentilab.errors import SentilabError

Row: TypeAlias = Sequence[Any]

BATCH_BYTES = 2**22
FORMULA = r"[=+\-@\t\r]"
PLAIN_NUMBER = r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
MIXED = pa.json_()  # the type of a column of nested values or of several kinds: each cell as JSON
DATES: dict[type, Any] = {datetime.date: pa.date32(), datetime.datetime: pa.timestamp("us")}
TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), **DATES}


def as_text(cell: Any) -> str:
    """A cell as a CSV file would hold it: "" if it is missing, JSON if it is nested."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=as_text)
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    text = "" if cell is None else str(cell)
    return "" if text in ("nan", "NaT", "<NA>") else text


def is_blank(cell: Any) -> bool:
    return not as_text(cell).strip()


def spreadsheet_safe(cell: Any) -> Any:
    """The cell, behind an apostrophe if a spreadsheet would take it for a formula."""
    risky = isinstance(cell, str) and re.match(FORMULA, cell)
    return "'" + cell if risky and not re.fullmatch(PLAIN_NUMBER, cell) else cell


def listing(values: Iterable[Any], most: int = 100) -> str:
    """Users' values on one line, quoted so that each can be pasted into an option."""
    shown = [repr(" ".join(as_text(value).split())[:500]) for value in values]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")


def strings(texts: Sequence[str | None]) -> pa.Array:
    try:
        encoded = [(text or "").encode() for text in texts]
    except UnicodeError:  # half an emoji, which JSON can spell but no file can hold
        return strings([text and re.sub("[\ud800-\udfff]", "\ufffd", text) for text in texts])
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    valid = np.packbits(np.array([text is not None for text in texts], bool), bitorder="little")
    buffers = [pa.py_buffer(each) for each in (valid, offsets, b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers)


def scalar(text: str) -> pa.Scalar:
    return strings([text])[0]


def from_numpy(values: NDArray[Any]) -> pa.Array:
    """Numbers or booleans as an Arrow array, in which NaN is null."""
    if values.dtype == bool:
        return from_numpy(values.view(np.uint8)).cast(pa.bool_())
    valid = pa.py_buffer(np.packbits(~np.isnan(values), bitorder="little"))
    buffers = [valid, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(array: pa.Array) -> NDArray[Any]:
    """Numbers or booleans without nulls."""
    if array.type == pa.bool_():
        return to_numpy(array.cast(pa.uint8())).view(bool)
    return np.from_dlpack(array)


def from_cells(cells: Sequence[Any]) -> pa.Array:
    """Python values as an array from which `to_cells` gives them back."""
    kinds = set(map(type, cells)) - {type(None)}
    if kinds <= {str}:
        return strings(cells) if kinds else pa.nulls(len(cells))
    kind = TYPES.get(next(iter(kinds))) if len(kinds) == 1 else None
    kind = pa.timestamp("us") if kinds == DATES.keys() else kind
    if kind and (kinds != {float} or all(math.isfinite(cell or 0) for cell in cells)):
        with suppress(pa.ArrowInvalid):  # an integer beyond 64 bits, or a time zone
            return strings([None if cell is None else str(cell) for cell in cells]).cast(kind)
    if len(kinds) > 1 and kinds & DATES.keys() and kinds <= {*TYPES, str}:
        order = list({*map(type, cells)})
        parts = [from_cells([c if type(c) is each else None for c in cells]) for each in order]
        places = np.array([order.index(type(cell)) for cell in cells], np.int8)
        return pa.UnionArray.from_sparse(from_numpy(places), parts)
    encode = json.JSONEncoder(ensure_ascii=False, default=as_text, separators=(",", ":")).encode
    return MIXED.wrap_array(strings([None if cell is None else encode(cell) for cell in cells]))


def to_cells(array: pa.Array) -> list[Any]:
    """Python values; text for the times that Python would round or cannot hold."""
    if array.type == MIXED:
        return json.loads(f"[{','.join(cell or 'null' for cell in array.to_pylist())}]")
    if array.type == pa.float32():  # or 0.1 would become 0.10000000149
        array = array.cast(pa.string()).cast(pa.float64())
    with suppress(OverflowError, ValueError, KeyError):
        if pa.types.is_timestamp(array.type):
            array = array.cast(pa.timestamp("us", array.type.tz))
        if getattr(array.type, "unit", "") != "ns":
            return array.to_pylist(maps_as_pydicts="strict")
    if pa.types.is_nested(array.type):
        raise SentilabError("A nested cell holds a key twice, or a date past 9999. Write .parquet.")
    return array.cast(pa.string()).to_pylist()


def as_strings(array: pa.Array) -> pa.Array:
    """A column as `as_text` spells it, without nulls."""
    if pa.types.is_dictionary(array.type):
        array = array.dictionary_decode()
    if array.type in (pa.float32(), pa.float64()):
        array = pc.replace_substring_regex(array.cast(pa.string()), r"^(-?\d+)$", r"\1.0")
        array = pc.replace_substring(array, "nan", "")
    elif not re.match(r"(large_)?string|u?int|bool|null|decimal", str(array.type)):
        return strings(list(map(as_text, to_cells(array))))
    return array.cast(pa.string()).fill_null(scalar(""))


def filled(texts: pa.Array) -> NDArray[np.bool_]:
    return (to_numpy(pc.binary_length(texts)) > 0) & ~to_numpy(pc.utf8_is_space(texts))


def coded(texts: pa.Array) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct texts, and the place of each row's among them."""
    encoded = texts.dictionary_encode()
    return encoded.dictionary.to_pylist(), to_numpy(encoded.indices)


def in_batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    held, size = [], 0
    for row in rows:
        held.append(row)
        size += sum(map(len, map(str, row.values() if isinstance(row, dict) else row))) + 100
        if size >= BATCH_BYTES:
            yield held
            held, size = [], 0
    if held:
        yield held


def from_rows(columns: list[str], rows: Iterable[Row]) -> Iterator[pa.RecordBatch]:
    for held in in_batches(rows):
        yield pa.record_batch(list(map(from_cells, zip(*held, strict=True))), names=columns)
