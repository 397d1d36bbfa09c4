"""Which columns hold the text, the title, the label and the product."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.errors import SentilabError
from sentilab.files.cells import as_strings, filled, from_numpy, listing, scalar, strings
from sentilab.files.header import SAMPLE
from sentilab.files.names import CATALOGUE, LABEL_WORD, NAMES, NOT_A_LABEL, plain, role_of, stem
from sentilab.files.options import Reading, several
from sentilab.files.spellings import STATED_RATING, is_value, level_of, looks_like_label
from sentilab.files.table import TableReader

OPINION = re.compile(
    r"(?i)\b(not?|i|it|my|very|so|but|too|good|great|best|nice|love[ds]?|excellent|perfect|works?"
    r"|amazing|awesome|worth|ok|fine|bad|poor|worst|awful|terrible|waste|broke|disappoint\w+)\b|!"
)
PROPER_NAME = re.compile(r"\d|^(?!.*\b[a-zà-ÿа-я]\w{3})[A-ZÀ-ÞА-Я].* ")  # or with a model number


@dataclass(frozen=True)
class Columns:
    text: tuple[str, ...]
    title: str | None = None
    label: str | None = None
    group: str | None = None
    heading: str = ""  # the label's name, with the question that a survey has put under it
    class_names: dict[str, str] = field(default_factory=dict)  # for codes, where the file has them

    def __str__(self) -> str:
        named = {role: several(getattr(self, role)) for role in NAMES}
        return ", ".join(f"{r}: {' + '.join(map(repr, n))}" for r, n in named.items() if n)

    def texts(self, batch: pa.RecordBatch) -> pa.Array:
        """Each row's title and texts, on separate lines; "" if it has no text."""
        texts, *more = parts = [as_strings(batch[name]) for name in self.text]
        has_text = np.any(list(map(filled, parts)), axis=0)
        if self.title:  # a model would learn the label from "Five Stars", and nothing else
            parts.insert(
                0, pc.replace_substring_regex(as_strings(batch[self.title]), STATED_RATING, "")
            )
        if self.title or more:
            texts = pc.ascii_trim(pc.binary_join_element_wise(*parts, scalar("\n")), " \n")
        data = np.frombuffer(texts.buffers()[2] or b"", np.uint8)
        if ord("n") in data[1:][np.flatnonzero(data[:-1] == ord("\\"))]:
            texts = pc.replace_substring(texts, "\\n", "\n")  # as some exports write a line break
        return texts if has_text.all() else pc.if_else(from_numpy(has_text), texts, scalar(""))

    def labels(self, batch: pa.RecordBatch) -> pa.Array:
        cells, names = as_strings(batch[self.label]), self.class_names
        return strings([names.get(cell, cell) for cell in cells.to_pylist()]) if names else cells


def find_column(table: TableReader, name: str, option: str = "") -> str:
    """The column that a user means by `name`, whatever its case and spacing."""
    for form in (str, str.strip, plain):
        if len(found := [each for each in table.columns if form(each) == form(name) != ""]) == 1:
            return found[0]
    fault = f"{'more than one' if found else 'no'} column {name!r}{option and ' for ' + option}"
    raise SentilabError(f"{table.name} has {fault}. The columns are {listing(table.columns)}.")


def choose_columns(
    table: TableReader, reading: Reading, remembered: Any = None, *, need_label: bool = False
) -> Columns:
    """Take the columns that are named, then those `remembered`, and find the rest."""
    given = {role: several(getattr(reading, role)) for role in NAMES}
    chosen = {r: list({find_column(table, n, f"--{r}"): 0 for n in given[r]}) for r in given}
    if set(chosen["label"]) & set(chosen["text"]):
        raise SentilabError("--text and --label name the same column.")
    written = [a for a, b in pairwise(table.columns) if (a, b) == ("sentiment", "p_positive")]
    for role in ("text", "label", "group", "title"):
        needed, before = role == "text" or (need_label and role == "label"), remembered or {}
        if given[role] or (getattr(reading, role) == "" and not needed):
            continue
        taken = [*written, *(name for names in chosen.values() for name in names)]
        free, old = [name for name in table.columns if name not in taken], several(before.get(role))
        if role == "title" and (
            given["text"] or (chosen["text"] == before.get("text") and not old)
        ):
            continue
        found = [name for each in old for name in free if plain(name) == plain(each)]
        if not (0 < len(old) == len(found) and all(_suits(table, n, role) for n in found)):
            found = _candidates(table, role, free)
            found = [n for n in found if role != "title" or _is_title(table, n, chosen["group"])]
            if (needed or (need_label and found)) and len(found) != 1:
                raise SentilabError(_question(table, role, found))
            found = found if len(found) == 1 else []
        chosen[role] = found
    title, label, group = (next(iter(chosen[role]), None) for role in ("title", "label", "group"))
    names: dict[str, str] = {}
    with suppress(TypeError, KeyError, ValueError):  # Hugging Face keeps them in Parquet's metadata
        features = json.loads(table.head.schema.metadata[b"huggingface"])["info"]["features"]
        names = {str(code): str(name) for code, name in enumerate(features[label]["names"])}
        speaks_of_codes = any(names.keys() & set(told) for told in reading.told.values())
        names = {"-1": ""} | ({} if speaks_of_codes else names)  # -1 is its mark for no label
    return Columns(tuple(chosen["text"]), title, label, group, _heading(table, label), names)


def _heading(table: TableReader, name: str | None) -> str:
    below = (dict(zip(table.columns, row, strict=False)) for row in table.header.rows[1:2])
    return " ".join([name, *(row.get(name, "") for row in below)]) if name else ""


def _question(table: TableReader, role: str, found: list[str]) -> str:
    which = f"which of {listing(found)}" if found else "which column"
    how = ", or repeat that to read several" if role == "text" and found else ""
    columns = f"The columns are {listing(table.columns)}."
    if table.columns == ["text"] and not table.header.rows:
        columns = "No separator (comma, tab, semicolon or bar) was found, so it has one column."
    if role == "label" and not found:
        columns += "\nWithout labels, `sentilab predict starter FILE` scores English reviews."
    doubt = f"Cannot tell {which} in {table.name} holds the {role}."
    return f"{doubt} Name it with --{role}{how}.\n{columns}"


def _candidates(table: TableReader, role: str, free: list[str]) -> list[str]:
    """The likeliest columns for a role: by name, or failing that by content."""
    named = [[name for name in free if stem(name) in names] for names in NAMES[role]]
    for names in named:
        if found := [name for name in names if _sample(table, name) and _suits(table, name, role)]:
            return found
    blank = [name for names in named for name in names if not _sample(table, name)]
    if role in ("title", "group") or blank:  # a blank column's cells may begin further down
        return blank[:1] if role in ("text", "label") else []
    if role == "text":
        free = [name for name in free if role_of(name) not in ("label", "group")]
        return [name for name in free if stem(name) == "text"] or _prose(table, free)
    rows = {n: filled(as_strings(table.head[n])).sum() for n in free if _holds_labels(table, n)}
    return [name for name in rows if rows[name] > max(rows.values()) / 2]


def _sample(table: TableReader, name: str) -> list[str]:
    """The first cells that are not blank."""
    column = table.head[name][:20_000]
    parts = (as_strings(column[at : at + SAMPLE]) for at in range(0, len(column), SAMPLE))
    cells = (cell for part in parts for cell in part.to_pylist())
    return list(islice(filter(str.strip, cells), SAMPLE))


def _suits(table: TableReader, name: str, role: str) -> bool:
    cells, kind = _sample(table, name), str(table.head[name].type)
    is_nested = re.search("list|struct|map|json", kind) and any(cell[0] in "[{" for cell in cells)
    is_count = cells and all(cell.replace(".", "").strip().isdigit() for cell in cells)
    return not is_nested and not (is_count and role in ("text", "title"))  # as "reviews" may be


def _prose(table: TableReader, free: list[str]) -> list[str]:
    """The columns that hold sentences, or else the only one with words at all."""
    words = {}
    for name in free:
        if not all(map(is_value, cells := _sample(table, name))) and _suits(table, name, "text"):
            text = " ".join(cell[:1000] for cell in cells)  # in Chinese, two characters make a word
            words[name] = (len(text.split()) + (len(text.encode()) - len(text)) / 4) / len(cells)
    if len(words) == 1 or len(table.columns) == 1:
        return list(words) or free
    most = max(words.values(), default=0)
    return [name for name in words if words[name] > most / 3 and most >= 3]


def _holds_labels(table: TableReader, name: str) -> bool:
    """Numbers or yes and no under an unfamiliar name may be anything, such as "verified"."""
    cells = {cell.strip().lower() for cell in _sample(table, name)}
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", _heading(table, name)).lower()
    is_named = bool(re.search(LABEL_WORD, words))
    is_unnamed = not table.header.rows and name.startswith("column ") and len(cells) <= 20
    says_so = re.search(r"(?m)^(pos|neg)|satisfied|recommend|stars?$", "\n".join(cells))
    if not (is_named or is_unnamed or says_so) or re.search(NOT_A_LABEL, words):
        return False
    strays = [not looks_like_label(cell) for cell in cells if level_of(cell) != 0]
    return bool(strays) and sum(strays) <= (len(strays) / 3 if is_named else 0)


def _is_title(table: TableReader, name: str, group: list[str]) -> bool:
    """Products' names go with their ids, recur, or are capitalised, and seldom hold an opinion."""
    head = table.head[:1000]
    titles = pc.replace_substring_regex(as_strings(head[name]), STATED_RATING, "").to_pylist()
    products = as_strings(head[group[0]]).to_pylist() if group else []
    pairs = [pair for pair in zip(titles, products, strict=False) if all(pair)]
    titles = [title[:200] for title in titles if title.strip()]
    is_product = len(set(pairs)) == len({product for _, product in pairs}) < len(pairs) * 0.8
    if len(titles) > 2 and np.mean([bool(OPINION.search(title)) for title in titles]) <= 0.6:
        like_names = np.mean([bool(PROPER_NAME.search(title)) for title in titles]) > 0.7
        is_product |= bool(like_names) or len(set(titles)) <= len(titles) / 2
    is_product |= bool(CATALOGUE & set(map(plain, table.columns)))
    if is_product := is_product and not re.search("review|headline", plain(name)):
        table.notes.append(f"{name!r} seems to name what is reviewed. Only --title would read it.")
    return not is_product
