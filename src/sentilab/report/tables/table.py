"""A table: numbers for CSV, and the same written out for readers."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

import pandas as pd

from sentilab.evaluation import wording
from sentilab.evaluation.results import Row
from sentilab.report.exhibits import NOTHING

INTERVALS = "In percent, with 95% intervals."
Groups: TypeAlias = list[tuple[str, list[list[str]]]]  # a heading, and the rows of cells under it


@dataclass(frozen=True)
class Column:
    header: str
    show: Callable[[Row], str]
    kind: str = "number"  # or "name", or "prose", which may wrap


@dataclass(frozen=True)
class ReportTable:
    title: str
    note: str
    data: pd.DataFrame
    columns: list[Column]
    heading: str = "{corpus}"  # neighbouring rows that give the same heading go under it
    if_empty: str = NOTHING

    def groups(self) -> Groups:
        runs = groupby(self.data.to_dict("records"), self.heading.format_map)
        return [(wording.printable(head), list(map(self._cells, rows))) for head, rows in runs]

    def _cells(self, row: Row) -> list[str]:
        return [wording.printable(column.show(row)) for column in self.columns]


def name(header: str, key: str) -> Column:
    return Column(header, lambda row: str(row[key]), "name")


def prose(header: str, key: str) -> Column:
    return Column(header, lambda row: str(row[key]), "prose")


def count(header: str, key: str) -> Column:
    return Column(header, lambda row: wording.count(row.get(key)))


def percent(header: str, key: str, digits: int = 1) -> Column:
    return Column(header, lambda row: wording.percent(row.get(key), digits))


def score(header: str, key: str, digits: int = 1) -> Column:
    return Column(header, lambda row: wording.score(row, key, digits))


def effect(header: str, key: str = "effect") -> Column:
    return Column(header, lambda row: wording.effect(row, key))


def seconds(header: str, key: str) -> Column:
    return Column(header, lambda row: wording.MISSING if pd.isna(row[key]) else f"{row[key]:.2f}")


def p_value(header: str, key: str) -> Column:
    return Column(header, lambda row: wording.p_value(row[key]))


MODEL = Column("Model", lambda row: row["model"] + wording.MARK * row.get("pretrained", 0), "name")
REPEATS = count("Repeats", "repeats")
