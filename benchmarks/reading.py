"""Reading and writing a clean CSV file, beside PyArrow's own reader and writer."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pyarrow.csv

from benchmarks.data import halves
from benchmarks.measure import WORK, table
from sentilab.files.reviews import ReviewFile
from sentilab.files.table import open_table
from sentilab.files.writers import open_writer


def cpu_time(work: Callable[[], object]) -> str:
    def once() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    return f"{sorted(once() for _ in range(5))[2]:.2f} s"


def row(name: str) -> Iterator[str]:
    path, syntax = halves(name)[0], pyarrow.csv.ParseOptions(newlines_in_values=True)
    whole = pyarrow.csv.read_csv(path, parse_options=syntax)

    def read() -> None:
        with open_table(path) as reader:
            sum(map(len, reader.batches()))

    def write() -> None:
        with open_writer(Path(os.devnull), whole.column_names) as writer:
            for batch in whole.to_batches():
                writer.write({column: batch[column] for column in writer.columns})

    yield f"{name}, {path.stat().st_size / 1e6:.0f} MB"
    yield cpu_time(lambda: pyarrow.csv.read_csv(path, parse_options=syntax))
    yield cpu_time(read)
    yield cpu_time(lambda: ReviewFile(path).account())
    yield cpu_time(lambda: pyarrow.csv.write_csv(whole, os.devnull))
    yield cpu_time(write)


def run() -> None:
    WORK.mkdir(exist_ok=True)
    reading = ["PyArrow reads", "sentilab reads", "with labels, copies and near-copies"]
    header = ["File", *reading, "PyArrow writes", "sentilab writes"]
    table("CSV, in CPU time", header, (list(row(name)) for name in ("imdb", "lara")))
