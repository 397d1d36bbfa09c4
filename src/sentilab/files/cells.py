"""Cells as Python values, as Arrow arrays and as text.

`pyarrow.array`, `Array.to_numpy` and Python scalars in compute functions all import pandas, which
takes longer than reading most files. The functions here do without it.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sentilab.errors import SentilabError

BATCH_BYTES = 2**22
FORMULA = r"[=+\-@\t\r]"
PLAIN_NUMBER = r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
# Each cell as JSON, so that 1, 1.0 and "1" in one column stay what they are.
MIXED = pa.opaque(pa.string(), "json", "sentilab")


def as_text(cell: Any) -> str:
    """A cell as a CSV file would hold it: "" if it is missing, JSON if it is nested."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=as_text)
    text = cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else str(cell)
    return "" if cell is None or text in ("nan", "NaT", "<NA>") else text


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


def from_cells(cells: Any) -> pa.Array:
    """Python values as an array from which `to_cells` gives them back."""
    kinds = set(map(type, cells)) - {type(None)}
    if kinds <= {str}:
        return strings(cells) if kinds else pa.nulls(len(cells))
    if kinds in ({time}, {timedelta}):
        return pa.array(cells)
    if kinds <= {date, datetime}:
        kind = pa.timestamp("us") if datetime in kinds else pa.date32()
        with suppress(pa.ArrowInvalid):  # a time zone
            return strings([cell and str(cell) for cell in cells]).cast(kind)
    elif kinds & {date, datetime}:  # JSON has no dates, so they stand beside it
        dates = [cell if type(cell) in (date, datetime) else None for cell in cells]
        others = [None if day else cell for day, cell in zip(dates, cells, strict=True)]
        sides = from_numpy(np.array([*map(bool, dates)], np.int8))
        return pa.UnionArray.from_sparse(sides, [from_cells(others), from_cells(dates)])
    encode = json.JSONEncoder(ensure_ascii=False, default=as_text, separators=(",", ":")).encode
    return MIXED.wrap_array(strings([None if cell is None else encode(cell) for cell in cells]))


def to_cells(array: pa.Array) -> list[Any]:
    """Python values; text for the times that Python would round or cannot hold."""
    if array.type == MIXED:
        return json.loads(f"[{','.join(cell or 'null' for cell in array.to_pylist())}]")
    if pa.types.is_union(array.type):
        pairs = zip(to_cells(array.field(0)), to_cells(array.field(1)), strict=True)
        return [day or other for other, day in pairs]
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
    if array.type in (pa.float32(), pa.float64()):
        array = pc.replace_substring_regex(array.cast(pa.string()), r"^(-?\d+)$", r"\1.0")
        array = pc.replace_substring(array, "nan", "")
    elif not re.match(r"(large_)?string|u?int|bool|null|decimal", str(array.type)):
        return strings(list(map(as_text, to_cells(array))))
    texts = array if array.type == pa.string() else array.cast(pa.string())
    return texts.fill_null(scalar("")) if texts.null_count else texts


def filled(texts: pa.Array) -> NDArray[np.bool_]:
    is_space = np.from_dlpack(pc.utf8_is_space(texts).cast(pa.uint8()))
    return (np.from_dlpack(pc.binary_length(texts)) > 0) & (is_space == 0)


def coded(texts: pa.Array) -> tuple[list[str], NDArray[Any]]:
    """The distinct texts, and the place of each row's among them."""
    encoded = texts.dictionary_encode()
    return encoded.dictionary.to_pylist(), np.from_dlpack(encoded.indices)


def in_batches(items: Iterable[Any], size_of: Callable[[Any], int]) -> Iterator[list[Any]]:
    held, size = [], 0
    for item in items:
        held.append(item)
        if (size := size + size_of(item) + 100) >= BATCH_BYTES:
            yield held
            held, size = [], 0
    if held:
        yield held
