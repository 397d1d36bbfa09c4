"""JSON and JSON Lines, read one record at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from sentilab.errors import SentilabError
from sentilab.files.grid import Contents
from sentilab.files.names import role_of
from sentilab.files.streams import text_blocks

MAX_DEPTH = 100
MAX_VALUE = 2**28  # characters in one record, or in an object that wraps all of them
KEPT = 2**26  # a file with up to this many bytes of text is parsed only once

BETWEEN = re.compile(r"[\s,\ufeff]*")
SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
TOO_DEEP = f"its JSON is nested deeper than the limit of {MAX_DEPTH} levels"


def read_json(stream: IO[bytes]) -> Contents:
    # The last record may bring a new key, so the columns are known only after a whole pass.
    keys: dict[str, Any] = {}
    kept = []
    for record in _records(stream):
        keys.update(record)
        if stream.tell() <= KEPT:
            kept.append(record)
    records: Iterable[dict[str, Any]] = kept if stream.tell() <= KEPT else _records(stream)
    columns = list(keys)
    return columns, (list(map(record.get, columns)) for record in records)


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
    blocks, decode = map(bytes.decode, text_blocks(stream)), json.JSONDecoder().raw_decode
    text, place, listed = "", 0, False
    start = 0  # of `text` in the file, in characters
    while True:
        place = BETWEEN.match(text, place).end()  # type: ignore[union-attr]
        if text.startswith("]" if listed else "[", place):
            place, listed = place + 1, not listed
            continue
        try:
            value, end = decode(text, place)
        except RecursionError as error:
            raise SentilabError(TOO_DEEP) from error
        except ValueError as error:
            fault, reason = getattr(error, "pos", place), getattr(error, "msg", "Number too long")
            unfinished = fault > len(text) - 20 or reason.startswith("Unterminated")
            if unfinished and (more := _more(blocks, len(text) - place)):
                text, place, start = text[place:] + more, 0, start + place
                continue
            if place == len(text) and not listed:
                return
            raise SentilabError(
                f"line {_line_at(stream, start + fault)} is not valid JSON, or the file is cut "
                f"short ({reason.removesuffix(' at').lower()})"
            ) from error
        yield _mended(value) if SURROGATE.search(text, place, end) else value, listed
        place = end


def _more(blocks: Iterator[str], held: int) -> str:
    """As much text again as is held, so that retrying a long value takes linear time."""
    if held > MAX_VALUE:
        raise SentilabError(
            f"one JSON value is longer than the limit of {MAX_VALUE:,} characters. "
            "Save the reviews as JSON Lines"
        )
    more, size = [], 0
    while size <= min(held, MAX_VALUE - held) and (block := next(blocks, None)) is not None:
        more.append(block)
        size += len(block)
    return "".join(more)


def _line_at(stream: IO[bytes], place: int) -> int:
    line = 1
    for block in map(bytes.decode, text_blocks(stream)):
        line += block.count("\n", 0, place)
        if (place := place - len(block)) <= 0:
            break
    return line


def _mended(value: Any) -> Any:
    """The value with U+FFFD for half an emoji, which no file can hold."""
    _check_depth({"": value})
    return json.loads(re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False)))
