"""Tables written batch by batch, in the format that the file's name asks for."""

import datetime
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.atomic import replacing
from sentilab.errors import SentilabError
from sentilab.files.cells import (
    FORMULA,
    MIXED,
    PLAIN_NUMBER,
    as_strings,
    as_text,
    from_cells,
    from_numpy,
    scalar,
    strings,
    to_cells,
    to_numpy,
)

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767

Write: TypeAlias = Callable[[pa.RecordBatch], None]


@dataclass(frozen=True)
class Writer:
    columns: list[str]
    _write: Write

    def write(
        self, cells: Mapping[str, Any], metadata: Mapping[bytes, bytes] | None = None
    ) -> None:
        """Each column is an Arrow array, NumPy numbers with NaN for blanks, or a list. `metadata`
        is that of the input's schema, in which pandas keeps its index."""
        arrays = [_as_array(cells[name]) for name in self.columns]
        if len(arrays[0]):
            self._write(pa.record_batch(arrays, names=self.columns, metadata=metadata))


def _as_array(cells: Any) -> pa.Array:
    if isinstance(cells, np.ndarray):
        return from_numpy(cells) if cells.dtype.kind in "biuf" else from_cells(cells.tolist())
    if isinstance(cells, pa.Array):
        return cells
    return from_cells([cell.item() if isinstance(cell, np.generic) else cell for cell in cells])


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
def _delimited(stream: IO[bytes], columns: list[str], separator: str) -> Iterator[Write]:
    # PyArrow's own writer puts quotes around every text, and knows nothing of formulas.
    def write(batch: pa.RecordBatch) -> None:
        fields = [_fields(array, alone=len(columns) == 1) for array in batch.columns]
        fields[-1] = pc.binary_join_element_wise(fields[-1], scalar(""), scalar("\n"))
        lines = pc.binary_join_element_wise(*fields, scalar(separator))
        stream.write(lines.buffers()[2][: to_numpy(pc.binary_length(lines)).sum()])
        stream.flush()

    write(pa.record_batch({name: strings([name]) for name in columns}))
    yield write


def _fields(array: pa.Array, alone: bool) -> pa.Array:
    """What `spreadsheet_safe` gives, in quotes if it holds what any spreadsheet may split on."""
    texts, quote, nothing = as_strings(array), scalar('"'), scalar("")
    if (risky := pc.match_substring_regex(texts, f"^{FORMULA}")).true_count:
        risky = pc.and_not(risky, pc.match_substring_regex(texts, f"^{PLAIN_NUMBER}$"))
        texts = pc.binary_join_element_wise(pc.if_else(risky, scalar("'"), nothing), texts, nothing)
    if (split := pc.match_substring_regex(texts, r'[,;"\t\r\n]' + "|^$" * alone)).true_count:
        ends = pc.if_else(split, quote, nothing)
        texts = pc.binary_join_element_wise(ends, ends, pc.replace_substring(texts, '"', '""'))
    return texts


def _records(batch: pa.RecordBatch) -> Iterator[bytes]:
    import orjson

    def cells(array: pa.Array) -> list[Any]:
        if array.type == MIXED or pa.types.is_decimal(array.type):  # each digit stays as it was
            return [None if c is None else orjson.Fragment(str(c)) for c in array.to_pylist()]
        return to_cells(array)

    names = batch.schema.names
    for row in zip(*map(cells, batch.columns), strict=True):
        record = dict(zip(names, row, strict=True))
        yield orjson.dumps(record, default=as_text, option=orjson.OPT_NON_STR_KEYS)


@contextmanager
def _json_lines(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    yield lambda batch: stream.writelines(record + b"\n" for record in _records(batch))


@contextmanager
def _json(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    before = chain([b"\n"], repeat(b",\n"))
    stream.write(b"[")
    yield lambda batch: stream.writelines(next(before) + record for record in _records(batch))
    stream.write(b"\n]\n")


@contextmanager
def _parquet(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    """A column's type is known only after its last cell, so batches wait in a temporary file."""
    import pyarrow.parquet as pq

    with tempfile.TemporaryFile() as waiting:

        def batches() -> Iterator[pa.RecordBatch]:
            waiting.seek(0)
            while waiting.peek(1):
                yield pickle.load(waiting)

        yield lambda batch: pickle.dump(batch, waiting)
        schemas = [[_typed(array).type for array in batch.columns] for batch in batches()]
        types = [
            _common_type({each[place] for each in schemas}, (batch[place] for batch in batches()))
            for place in range(len(columns))
        ]
        metadata = next((batch.schema.metadata for batch in batches()), None)
        schema = pa.schema(zip(columns, types, strict=True), metadata)
        with pq.ParquetWriter(stream, schema) as writer:
            for batch in batches():
                writer.write(pa.record_batch(list(map(_cast, batch.columns, types)), schema=schema))


def _typed(array: pa.Array) -> pa.Array:
    """Cells held as JSON in a type of their own, or as text if they are of several kinds."""
    if array.type != MIXED and not pa.types.is_union(array.type):
        return array
    kinds = set(map(type, cells := to_cells(array))) - {type(None)}
    with suppress(pa.ArrowException, OverflowError):
        if len(kinds) == 1 or kinds == {int, float}:
            return pa.array(cells)
    return _cast(array, pa.string())


def _common_type(types: set[Any], arrays: Iterator[pa.Array]) -> Any:
    """The type that holds every batch of a column without loss; failing that, text."""
    schemas = [pa.schema({"cell": each}) for each in sorted(types or {pa.string()}, key=str)]
    try:
        common = pa.unify_schemas(schemas, promote_options="permissive").types[0]
        for array in arrays if len(types) > 1 else ():
            _cast(array, common)
    except (pa.ArrowException, OverflowError):
        return pa.string()
    return pa.string() if "struct<>" in str(common) else common  # Parquet has no empty record


def _cast(array: pa.Array, kind: Any) -> pa.Array:
    if kind == pa.string() != array.type:
        return strings([None if cell is None else as_text(cell) for cell in to_cells(array)])
    return pa.array(to_cells(array), kind) if array.type == MIXED else array.cast(kind)


@contextmanager
def _xlsx(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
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
            yield lambda batch: write(list(map(to_cells, batch.columns)))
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
    ".csv": partial(_delimited, separator=","),
    ".tsv": partial(_delimited, separator="\t"),
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".json": _json,
    ".parquet": _parquet,
    ".xlsx": _xlsx,
}
