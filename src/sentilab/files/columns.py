"""Which columns hold the text, the title, the label and the product."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.errors import SentilabError
from sentilab.files.cells import as_strings, coded, filled, from_numpy, listing, scalar, strings
from sentilab.files.header import is_value
from sentilab.files.names import LABEL_WORD, NAMES, NOT_A_LABEL, plain, stem
from sentilab.files.options import Reading, several
from sentilab.files.spellings import level_of, looks_like_label
from sentilab.files.table import TableReader
from sentilab.files.titles import are_headlines, without_ratings

CATALOGUE = {"isbn", "isbn13", "bookid", "director", "genre", "genres", "publisher"}


@dataclass(frozen=True)
class Columns:
    text: tuple[str, ...]
    title: str | None = None
    label: str | None = None
    group: str | None = None
    heading: str = ""  # the label's name, with the question that a survey has put under it
    class_names: dict[str, str] = field(default_factory=dict)  # for codes, where the file has them

    def __str__(self) -> str:
        named = {"text": self.text, "title": self.title, "label": self.label, "group": self.group}
        shown = {role: " + ".join(map(repr, several(names))) for role, names in named.items()}
        return ", ".join(f"{role}: {names}" for role, names in shown.items() if names)

    def texts(self, batch: pa.RecordBatch) -> pa.Array:
        """Each row's title and texts, on separate lines; "" if it has no text."""
        texts, *more = (_only(as_strings(batch[name])) for name in self.text)
        for other in more:
            texts = _joined(texts, other)
        if self.title:
            titles = without_ratings(as_strings(batch[self.title]))
            texts = _joined(_only(_only(titles), texts), texts)
        data = np.frombuffer(texts.buffers()[2] or b"", np.uint8)
        if ord("n") in data[1:][np.flatnonzero(data[:-1] == ord("\\"))]:
            texts = pc.replace_substring(texts, "\\n", "\n")  # as some exports write a line break
        return texts

    def labels(self, batch: pa.RecordBatch) -> pa.Array:
        cells = as_strings(batch[self.label])
        if not self.class_names:
            return cells
        names, codes = coded(cells)
        return strings([self.class_names.get(name, name) for name in names]).take(from_numpy(codes))


def _only(texts: pa.Array, beside: pa.Array | None = None) -> pa.Array:
    """The texts, with "" where they are blank, or those beside them are."""
    kept = filled(texts if beside is None else beside)
    return texts if kept.all() else pc.if_else(from_numpy(kept), texts, scalar(""))


def _joined(first: pa.Array, second: pa.Array) -> pa.Array:
    between = pc.if_else(from_numpy(filled(first) & filled(second)), scalar("\n"), scalar(""))
    return pc.binary_join_element_wise(first, second, between)


def choose_columns(
    table: TableReader,
    reading: Reading,
    remembered: Mapping[str, Any] | None = None,
    *,
    need_label: bool = False,
) -> Columns:
    """Take the columns that are named, then those `remembered`, and find the rest."""
    given = {role: getattr(reading, role) for role in ("text", "label", "group", "title")}
    given["text"] = reading.text or None
    given["label"] = (reading.label or None) if need_label else reading.label
    given["title"] = "" if reading.text and reading.title is None else reading.title
    chosen = {
        role: list(dict.fromkeys(find_column(table, name, f"--{role}") for name in several(names)))
        for role, names in given.items()
    }
    if set(chosen["label"]) & set(chosen["text"]):
        raise SentilabError("--text and --label name the same column.")
    for role in (role for role, names in given.items() if names is None):
        free = _free(table, chosen)
        before = several((remembered or {}).get(role))
        again = [name for old in before for name in free if plain(name) == plain(old)]
        if before and len(again) == len(before) and all(_suits(role, table, n) for n in again):
            chosen[role] = again
        elif role != "title" or chosen["text"] != (remembered or {}).get("text") or before:
            found = _candidates(table, role, free)
            found = [n for n in found if role != "title" or _is_title(table, n, chosen["group"])]
            needed = role == "text" or (need_label and (role == "label" or found))
            if needed and len(found) != 1:
                raise SentilabError(_question(table, role, found))
            chosen[role] = found if len(found) == 1 else []
    title, label, group = (next(iter(chosen[role]), None) for role in ("title", "label", "group"))
    heading, names = _heading(table, label) if label else "", _class_names(table, label)
    if names.keys() & set(map(str, several(reading.positive) + several(reading.negative))):
        names = {"-1": ""}  # the user speaks of the codes
    return Columns(tuple(chosen["text"]), title, label, group, heading, names)


def _free(table: TableReader, chosen: dict[str, list[str]]) -> list[str]:
    """The columns without a role. The sentiment that `predict` wrote can have none."""
    pairs = pairwise(table.columns)
    taken = [a for a, b in pairs if (stem(a), stem(b)) == ("sentiment", "ppositive")]
    taken += [name for names in chosen.values() for name in names]
    return [name for name in table.columns if name not in taken]


def _question(table: TableReader, role: str, found: list[str]) -> str:
    which = f"which of {listing(found)}" if found else "which column"
    how = ", or repeat that to read several" if role == "text" and found else ""
    columns = f"The columns are {listing(table.columns)}."
    if table.columns == ["text"] and not table.header.names:
        columns = "No separator (comma, tab, semicolon or bar) was found, so it has one column."
    problem = f"Cannot tell {which} in {table.name} holds the {role}."
    if role == "label" and not found:
        columns += "\nWithout labels, `sentilab predict starter FILE` scores English reviews."
    return f"{problem} Name it with --{role}{how}.\n{columns}"


def find_column(table: TableReader, name: str, option: str = "") -> str:
    """The column that a user means by `name`, whatever its case and spacing."""
    for form in (str, str.strip, plain):
        found = [column for column in table.columns if form(column) == form(name) != ""]
        if len(found) == 1:
            return found[0]
    raise SentilabError(
        f"{table.name} has {'more than one' if found else 'no'} column {name!r}"
        f"{option and ' for ' + option}. The columns are {listing(table.columns)}."
    )


def _heading(table: TableReader, name: str) -> str:
    below, place = table.header.rows[(table.header.place or 0) + 1 :], table.columns.index(name)
    return f"{name} {below[0][place]}" if below and place < len(below[0]) else name


def _candidates(table: TableReader, role: str, free: list[str]) -> list[str]:
    """The likeliest columns for a role: by name, or failing that by content."""
    spelt_out = [n for n in free if role == "label" and stem(n) in ("labeltext", "labelname")]
    named = [[name for name in free if stem(name) in names] for names in NAMES[role]]
    for names in [name for name in spelt_out if _holds_labels(table, name)], *named:
        if found := [name for name in names if _sample(table, name) and _suits(role, table, name)]:
            return found
    blank = [name for names in named for name in names if not _sample(table, name)]
    if blank and role in ("text", "label"):  # its cells may begin further down
        return blank[:1]
    if role == "text":
        digits = [name for name in free if stem(name) == "text"]  # a review may be just "10"
        return digits or _prose(table, free)
    found = [name for name in free if role == "label" and _holds_labels(table, name)]
    rows = {name: filled(as_strings(table.head[name])).sum() for name in found}
    return [name for name in found if rows[name] > max(rows.values()) / 2]


def _sample(table: TableReader, name: str) -> list[str]:
    cells = as_strings(table.head[name][:20_000])
    return cells.take(from_numpy(filled(cells).nonzero()[0][:200])).to_pylist()


def _suits(role: str, table: TableReader, name: str) -> bool:
    cells, kind = _sample(table, name), str(table.head[name].type)
    if re.search("list|struct|map|json", kind) and any(cell[0] in "[{" for cell in cells):
        return False
    is_count = all(cell.replace(".", "").strip().isdigit() for cell in cells)  # as "reviews" may be
    return not (cells and is_count and role in ("text", "title"))


def _prose(table: TableReader, free: list[str]) -> list[str]:
    """The columns that hold sentences, or else the only one with words at all."""
    samples = {name: _sample(table, name) for name in free if _suits("text", table, name)}
    lengths = {
        name: sum(map(_words, cells)) / len(cells)
        for name, cells in samples.items()
        if not all(map(is_value, cells))
    }
    if len(lengths) == 1 or len(table.columns) == 1:
        return list(lengths) or free
    longest = max(lengths.values(), default=0)
    return [name for name, length in lengths.items() if length > longest / 3 and longest >= 3]


def _words(text: str) -> float:
    """Roughly how many words; where none are spaced, two characters make one."""
    start = text[:1000]
    return len(start.split()) + (len(start.encode()) - len(start)) / 4


def _holds_labels(table: TableReader, name: str) -> bool:
    """Numbers or yes and no under an unfamiliar name may be anything, such as "verified"."""
    values = {cell.strip().lower() for cell in _sample(table, name)}
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", _heading(table, name)).lower()
    values = {value for value in values if level_of(value) != 0}
    strays = sum(not looks_like_label(value) for value in values)
    if not values or strays > len(values) / 3 or NOT_A_LABEL.search(words):
        return False
    is_unnamed = table.columns[0] == "column 1" and not table.header.names and len(values) <= 20
    says_so = any(re.search(r"^(pos|neg)|satisfied|recommend|stars?$", value) for value in values)
    return (not strays and (is_unnamed or says_so)) or bool(LABEL_WORD.search(words))


def _is_title(table: TableReader, name: str, group: list[str]) -> bool:
    head = table.head[:1000]
    products = as_strings(head[group[0]]).to_pylist() if group else None
    is_own = not CATALOGUE & set(map(plain, table.columns))
    is_own = is_own and are_headlines(as_strings(head[name]), products)
    if is_own or re.search("review|headline", plain(name)):
        return True
    table.notes.append(f"{name!r} seems to name what is reviewed. Only --title would read it.")
    return False


def _class_names(table: TableReader, label: str | None) -> dict[str, str]:
    """Hugging Face keeps them in a Parquet file's metadata, and marks unlabelled rows with -1."""
    try:
        features = json.loads(table.head.schema.metadata[b"huggingface"])["info"]["features"]
        names = {str(code): str(name) for code, name in enumerate(features[label]["names"])}
    except (TypeError, KeyError, ValueError):
        return {}
    return names | {"-1": ""}
