"""Tables written batch by batch, in the format that the file's name asks for."""

import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from itertools import chain, count, repeat
from pathlib import Path
from typing import IO, Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
from isal import igzip

from sentilab.atomic import replacing
from sentilab.errors import SentilabError
from sentilab.files import cells

Write = Callable[[pa.RecordBatch], None]


@dataclass(frozen=True)
class Writer:
    columns: list[str]
    _write: Write

    def write(self, table: Mapping[str, Any], metadata: Any = None) -> None:
        """Columns are arrays or lists. In the `metadata` of a schema, pandas keeps its index."""
        arrays = [_as_array(table[name]) for name in self.columns]
        if len(arrays[0]):
            self._write(pa.record_batch(arrays, names=self.columns, metadata=metadata))


def _as_array(column: Any) -> pa.Array:
    if isinstance(column, np.ndarray) and column.dtype.kind in "biuf":
        return cells.from_numpy(column)
    return column if isinstance(column, pa.Array) else cells.from_cells(column)


@contextmanager
def open_writer(path: Path | None, columns: list[str]) -> Iterator[Writer]:
    """Write a table that appears at `path` only once it is whole. None is standard output."""
    path = path or Path("-")
    name, is_stdout = path.name.lower(), str(path) == "-"
    # /dev/stdout looks like a plain file when the shell has redirected it to one.
    is_device = str(path.parent) in ("/dev", "/dev/fd", "/proc/self/fd") or path.is_fifo()
    mode = "ab" if is_device else "wb"
    suffix = Path(name.removesuffix(".gz")).suffix or (".csv" if is_stdout or is_device else "")
    if suffix not in FORMATS or name.endswith((".parquet.gz", ".xlsx.gz")):
        endings = f"End its name in one of {', '.join(FORMATS)}. Text formats may add .gz."
        raise SentilabError(f"Cannot tell which format to write to {path}. {endings}")
    try:
        with ExitStack() as stack:
            target = path if is_stdout or is_device else stack.enter_context(replacing(path))
            stream: Any = sys.stdout.buffer if is_stdout else stack.enter_context(target.open(mode))
            if name.endswith(".gz"):
                stream = stack.enter_context(igzip.IGzipFile("", "wb", fileobj=stream, mtime=0))
            yield Writer(columns, stack.enter_context(FORMATS[suffix](stream, columns)))
    except BrokenPipeError:
        raise  # `| head` is no fault
    except OSError as error:
        place = "to standard output" if is_stdout else path
        raise SentilabError(f"Cannot write {place}: {error.strerror or error}.") from error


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


@contextmanager
def _delimited(stream: IO[bytes], columns: list[str], separator: str) -> Iterator[Write]:
    """PyArrow's own writer puts quotes around every text, and knows nothing of formulas."""
    join, scalar = pc.binary_join_element_wise, cells.scalar

    def write(batch: pa.RecordBatch) -> None:
        texts = pa.concat_arrays(list(map(cells.as_strings, batch.columns)))  # few calls, if wide
        if (risky := pc.match_substring_regex(texts, f"^{cells.FORMULA}")).true_count:
            risky = pc.and_not(risky, pc.match_substring_regex(texts, f"^{cells.PLAIN_NUMBER}$"))
            texts = join(pc.if_else(risky, scalar("'"), scalar("")), texts, scalar(""))
        split = pc.match_substring_regex(texts, r'[,;"\t\r\n]' + "|^$" * (len(columns) == 1))
        ends = pc.if_else(split, scalar('"'), scalar(""))
        texts = join(ends, ends, pc.replace_substring(texts, '"', '""'))
        *first, last = (texts.slice(at, len(batch)) for at in range(0, len(texts), len(batch)))
        lines = join(*first, join(last, scalar(""), scalar("\n")), scalar(separator))
        stream.write(lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()])
        stream.flush()

    write(pa.record_batch({name: cells.strings([name]) for name in columns}))
    yield write


@contextmanager
def _json(stream: IO[bytes], columns: list[str], listed: bool) -> Iterator[Write]:

    def values(array: pa.Array) -> list[Any]:
        if array.type == cells.MIXED or pa.types.is_decimal(array.type):  # each digit stays
            return [None if c is None else orjson.Fragment(str(c)) for c in array.to_pylist()]
        return cells.to_cells(array)

    def write(batch: pa.RecordBatch) -> None:
        for row in zip(*map(values, batch.columns), strict=True):
            record = dict(zip(columns, row, strict=True))
            line = orjson.dumps(record, default=cells.as_text, option=orjson.OPT_NON_STR_KEYS)
            stream.write(next(before) + line if listed else line + b"\n")
        stream.flush()

    before = chain([b"\n"], repeat(b",\n"))
    stream.write(b"[" * listed)
    yield write
    stream.write(b"\n]\n" * listed)


@contextmanager
def _parquet(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    """A column's type is known only after its last cell, so batches wait in a temporary file."""
    import pyarrow.parquet as pq

    def batches() -> Iterator[pa.RecordBatch]:
        waiting.seek(0)
        while waiting.peek(1):
            yield pickle.load(waiting)

    with tempfile.TemporaryFile() as waiting:
        yield lambda batch: pickle.dump(batch, waiting)
        schemas = [batch.schema for batch in batches()] or [
            pa.schema(dict.fromkeys(columns, "str"))
        ]
        types = {fields[0].name: {f.type for f in fields} for fields in zip(*schemas, strict=True)}
        unsure = {name: list[Any]() for name in columns if not _is_settled(*types[name])}
        for batch, name in ((batch, name) for batch in batches() for name in unsure):
            unsure[name] += cells.to_cells(batch[name])
        common = {n: _common_type(unsure[n]) if n in unsure else types[n].pop() for n in columns}
        with pq.ParquetWriter(stream, schema := pa.schema(common, schemas[0].metadata)) as writer:
            for batch in batches():
                writer.write(pa.record_batch([*map(_cast, batch.columns, schema.types)], schema))


def _is_settled(kind: Any, *others: Any) -> bool:
    return not others and kind != cells.MIXED and not pa.types.is_union(kind)


def _cast(array: pa.Array, kind: Any) -> pa.Array:
    if array.type == kind:
        return array
    spell: Any = cells.as_text if kind == pa.string() else lambda cell: cell
    return pa.array([cell if cell is None else spell(cell) for cell in cells.to_cells(array)], kind)


def _common_type(values: list[Any]) -> Any:
    """The type that holds all values without loss; failing that, text."""
    kinds = set(map(type, values)) - {type(None)}
    with suppress(pa.ArrowException, OverflowError):
        kind = pa.array(values).type if len(kinds) == 1 or kinds == {int, float} else pa.string()
        return pa.string() if "struct<>" in str(kind) else kind  # Parquet has no empty record
    return pa.string()


@contextmanager
def _xlsx(stream: IO[bytes], columns: list[str]) -> Iterator[Write]:
    import xlsxwriter

    def put(row: int, place: int, cell: Any) -> int:
        text, style = cells.as_text(cell), styles.get(type(cell))
        if isinstance(cell, int | float | Decimal) and text and -1e15 < cell < 1e15:
            return sheet.write(row, place, cell)  # Excel would round a longer number
        if style and getattr(cell, "year", 2000) > 1900 and not getattr(cell, "tzinfo", None):
            return sheet.write_datetime(row, place, cell, style)
        if text.startswith("<r>"):  # XlsxWriter would take it for its own markup, but not in pieces
            return sheet.write_rich_string(row, place, text[0], text[1], text[2:])
        return sheet.write_string(row, place, text) if text else 0

    def write(table: list[list[Any]]) -> None:
        for values, row in zip(zip(*table, strict=True), rows, strict=False):
            if any(put(row, place, cell) for place, cell in enumerate(values)):
                raise SentilabError(f"{PAST_EXCEL}, and row {row + 1:,} is past that. Write .csv.")

    with tempfile.TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(stream, options)
        sheet, rows = book.add_worksheet(), count()
        styles = {kind: book.add_format({"num_format": form}) for kind, form in DATES.items()}
        with sheet.row_data_fh:
            write([[name] for name in columns])
            yield lambda batch: write(list(map(cells.to_cells, batch.columns)))
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None  # the OSError within


DATES = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd h:mm:ss", time: "h:mm:ss", timedelta: "[h]:mm"}
PAST_EXCEL = "Excel holds at most 1,048,576 rows, 16,384 columns and 32,767 characters a cell"
FORMATS: dict[str, Any] = {
    ".csv": partial(_delimited, separator=","),
    ".tsv": partial(_delimited, separator="\t"),
    ".jsonl": partial(_json, listed=False),
    ".ndjson": partial(_json, listed=False),
    ".json": partial(_json, listed=True),
    ".parquet": _parquet,
    ".xlsx": _xlsx,
}
