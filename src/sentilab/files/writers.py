"""Tables written batch by batch, in the format that the file's name asks for."""

import datetime
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import IO, Any

from sentilab.atomic import replacing
from sentilab.errors import SentilabError
from sentilab.files.cells import Batch, as_text, spreadsheet_safe

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767

Write = Callable[[list[list[Any]]], None]  # takes one list of cells for each column


@dataclass(frozen=True)
class Writer:
    columns: list[str]
    _write: Write

    def write(self, batch: Batch) -> None:
        cells: list[Any] = [batch[name] for name in self.columns]
        self._write([each.tolist() if hasattr(each, "tolist") else each for each in cells])


@contextmanager
def open_writer(path: Path | None, columns: list[str]) -> Iterator[Writer]:
    """Write a table that appears at `path` only once it is whole. None is standard output."""
    name = "" if path is None else path.name.lower()
    suffix = Path(name.removesuffix(".gz")).suffix or (".csv" if _is_stream(path) else "")
    if suffix not in FORMATS or name.endswith((".parquet.gz", ".xlsx.gz")):
        raise SentilabError(
            f"Cannot tell which format to write to {path}. "
            f"End its name in one of {', '.join(FORMATS)}. Text formats may add .gz."
        )
    try:
        with _destination(path) as stream, FORMATS[suffix](stream, columns) as write:
            yield Writer(columns, write)
    except BrokenPipeError:
        raise  # `| head` is no fault
    except OSError as error:
        raise SentilabError(
            f"Cannot write {path or 'to standard output'}: {error.strerror or error}."
        ) from error


def refuse_overwrite(output: Path | str | None, *inputs: Path | str | None) -> None:
    """Stop if writing `output` would change one of the inputs."""
    if output is None or str(output) == "-":
        return
    target = Path(output).resolve()
    places = [place for place in (target, *target.parents) if place.exists()]
    for name in filter(None, inputs):
        source = Path("/dev/stdin" if str(name) == "-" else name)
        if (source.is_file() or source.is_dir()) and any(map(source.samefile, places)):
            relation = "lies inside" if source.is_dir() else "would overwrite"
            raise SentilabError(f"The output {output} {relation} the input {name}. Name another.")


def _is_stream(path: Path | None) -> bool:
    if path is None or str(path) == "-":
        return True
    # /dev/stdout looks like a plain file when the shell has redirected it to one.
    return str(path.parent) in ("/dev", "/dev/fd", "/proc/self/fd") or (
        path.exists() and not path.is_file()
    )


@contextmanager
def _destination(path: Path | None) -> Iterator[IO[bytes]]:
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with ExitStack() as stack:
        if _is_stream(path):
            stream: Any = stack.enter_context(path.open("ab"))
        else:
            stream = stack.enter_context(stack.enter_context(replacing(path)).open("wb"))
        if path.suffix.lower() == ".gz":
            from isal.igzip import IGzipFile

            stream = stack.enter_context(IGzipFile("", "wb", fileobj=stream, mtime=0))
        yield stream


@contextmanager
def _delimited(stream: IO[bytes], columns: list[str], separator: bytes) -> Iterator[Write]:
    # Ten times as fast as csv.writer, which looks at one character at a time.
    def write(cells: list[list[Any]]) -> None:
        rows = zip(*(map(_field, column) for column in cells), strict=True)
        stream.writelines((separator.join(row) or b'""') + b"\n" for row in rows)

    write([[name] for name in columns])
    yield write


def _field(cell: Any) -> bytes:
    text = spreadsheet_safe(as_text(cell))
    # Any separator is quoted, as a spreadsheet may split on another one than ours.
    if "," in text or '"' in text or "\n" in text or "\r" in text or "\t" in text or ";" in text:
        return b'"%b"' % text.encode(errors="replace").replace(b'"', b'""')
    return text.encode(errors="replace")


def _records(columns: list[str], cells: list[list[Any]]) -> Iterator[bytes]:
    import orjson

    for row in zip(*cells, strict=True):
        record = dict(zip(columns, row, strict=True))
        try:
            yield orjson.dumps(record, default=as_text, option=orjson.OPT_SERIALIZE_NUMPY)
        except orjson.JSONEncodeError:  # an integer beyond 64 bits
            yield json.dumps(record, default=as_text).encode()


@contextmanager
def _json_lines(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    yield lambda cells: stream.writelines(record + b"\n" for record in _records(columns, cells))


@contextmanager
def _json(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    before = b"\n"

    def write(cells: list[list[Any]]) -> None:
        nonlocal before
        for record in _records(columns, cells):
            stream.write(before + record)
            before = b",\n"

    stream.write(b"[")
    yield write
    stream.write(b"\n]\n")


@contextmanager
def _parquet(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    """A column's type is known only after its last cell, so batches wait in a temporary file."""
    import pickle
    import tempfile

    import pyarrow as pa
    import pyarrow.parquet as pq

    seen: list[set[Any]] = [set() for _ in columns]
    with tempfile.TemporaryFile() as waiting:

        def write(cells: list[list[Any]]) -> None:
            pickle.dump(cells, waiting)
            for types, column in zip(seen, cells, strict=True):
                types.add(_arrow_type(column))

        def batches() -> Iterator[list[list[Any]]]:
            waiting.seek(0)
            while waiting.peek(1):
                yield pickle.load(waiting)

        yield write
        types = [
            _common_type(each, (cells[place] for cells in batches()))
            for place, each in enumerate(seen)
        ]
        schema = pa.schema(zip(columns, types, strict=True))
        with pq.ParquetWriter(stream, schema) as writer:
            for cells in batches():
                writer.write_batch(pa.record_batch(list(map(_array, cells, types)), schema=schema))


def _arrow_type(cells: list[Any]) -> Any:
    import pyarrow as pa

    kinds = set(map(type, cells)) - {type(None)}
    if kinds == {str} or (len(kinds) > 1 and kinds != {int, float}):
        return pa.string()
    try:
        return pa.array(cells).type
    except (pa.ArrowException, OverflowError):
        return pa.string()


def _common_type(types: set[Any], batches: Iterator[list[Any]]) -> Any:
    """The type that holds every batch of a column without loss; failing that, text."""
    import pyarrow as pa

    schemas = [pa.schema({"cell": each}) for each in sorted(types or {pa.string()}, key=str)]
    try:
        common = pa.unify_schemas(schemas, promote_options="permissive").types[0]
        for cells in batches if len(types) > 1 else ():
            _array(cells, common)
    except (pa.ArrowException, OverflowError):
        return pa.string()
    return pa.string() if "struct<>" in str(common) else common  # Parquet has no empty record


def _array(cells: list[Any], kind: Any) -> Any:
    import pyarrow as pa

    if kind == pa.string():
        cells = [None if cell is None else as_text(cell) for cell in cells]
    return pa.array(cells, kind)


@contextmanager
def _xlsx(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    import tempfile

    import xlsxwriter

    with tempfile.TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(stream, options)
        sheet, written = book.add_worksheet(), 0
        styles = {
            datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }

        def write(cells: list[list[Any]]) -> None:
            nonlocal written
            if written + len(cells[0]) > EXCEL_ROWS or len(cells) > EXCEL_COLUMNS:
                raise _past_excel(f"{EXCEL_ROWS:,} rows of {EXCEL_COLUMNS:,} columns")
            for row in zip(*cells, strict=True):
                for place, cell in enumerate(row):
                    _put(sheet, written, place, cell, styles.get(type(cell)))
                written += 1

        try:
            write([[name] for name in columns])
            yield write
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError within
        finally:
            sheet.row_data_fh.close()


def _put(sheet: Any, row: int, place: int, cell: Any, date_style: Any) -> None:
    text = as_text(cell)
    if len(text) > EXCEL_CHARACTERS:
        raise _past_excel(f"{EXCEL_CHARACTERS:,} characters in a cell, and row {row + 1} has more")
    if isinstance(cell, bool):
        sheet.write_boolean(row, place, cell)
    elif isinstance(cell, int | float | Decimal) and abs(float(text or "nan")) < 1e15:
        sheet.write_number(row, place, cell)  # Excel would round a longer one
    elif date_style and cell.year > 1900 and not getattr(cell, "tzinfo", None):
        sheet.write_datetime(row, place, cell, date_style)
    elif text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take the whole for its own markup, but escapes pieces.
        sheet.write_rich_string(row, place, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, place, text)


def _past_excel(limit: str) -> SentilabError:
    return SentilabError(f"Excel holds at most {limit}. Write .csv or .parquet instead.")


FORMATS: dict[str, Any] = {
    ".csv": partial(_delimited, separator=b","),
    ".tsv": partial(_delimited, separator=b"\t"),
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".json": _json,
    ".parquet": _parquet,
    ".xlsx": _xlsx,
}
