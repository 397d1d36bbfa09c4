"""Which columns hold the text, the title, the label and the product."""

from dataclasses import asdict, dataclass
from itertools import islice, pairwise
from typing import Any

from sentilab.errors import SentilabError
from sentilab.files.cells import Batch, as_text, is_blank, listing
from sentilab.files.names import NAMES, plain, stem, unnamed
from sentilab.files.spellings import looks_like_label
from sentilab.files.table import Table


@dataclass(frozen=True)
class Columns:
    text: str
    title: str | None = None
    label: str | None = None
    group: str | None = None

    def __str__(self) -> str:
        return ", ".join(f"{role}: {name!r}" for role, name in asdict(self).items() if name)

    def texts(self, batch: Batch) -> list[str]:
        """Each row's title and text, on separate lines; "" if it has neither."""
        texts = _texts(batch[self.text])
        if self.title is None:
            return texts
        pairs = zip(_texts(batch[self.title]), texts, strict=True)
        return [f"{title}\n{text}" if title and text else title or text for title, text in pairs]


def _texts(cells: list[Any]) -> list[str]:
    return ["" if text.isspace() else text for text in map(as_text, cells)]


def choose_columns(
    table: Table,
    *,
    text: str | None = None,
    title: str | None = None,
    label: str | None = None,
    group: str | None = None,
    need_label: bool,
) -> Columns:
    """Take the columns that are named, and find those that are None. "" means none."""
    given = {"text": text or None, "title": title, "label": label, "group": group}
    if text and title is None:
        given["title"] = ""
    chosen = {role: find_column(table, name, f"--{role}") for role, name in given.items() if name}
    if "label" in chosen and chosen["label"] == chosen.get("text"):
        raise SentilabError("--text and --label name the same column.")
    for role in ("text", "label", "title", "group"):
        free = [name for name in table.columns if name not in chosen.values()]
        found = _candidates(table, role, free) if given[role] is None else []
        needed = role == "text" or (role == "label" and need_label)
        if len(found) == 1:
            chosen[role] = found[0]
        elif role not in chosen and (needed or (found and role != "label" and need_label)):
            which = f"which of {listing(found)}" if found else "which column"
            raise SentilabError(
                f"Cannot tell {which} in {table.name} holds the {role}. Name it with --{role}.\n"
                f"The columns are {listing(table.columns)}."
            )
    return Columns(**chosen)


def find_column(table: Table, name: str, option: str = "") -> str:
    """The column that a user means by `name`, whatever its case and spacing."""
    for form in (str, str.strip, plain):
        found = [column for column in table.columns if form(column) == form(name) != ""]
        if len(found) == 1:
            return found[0]
    raise SentilabError(
        f"{table.name} has {'more than one' if found else 'no'} column {name!r}"
        f"{option and ' for ' + option}. The columns are {listing(table.columns)}."
    )


def _candidates(table: Table, role: str, free: list[str]) -> list[str]:
    """The likeliest columns for a role: by name, or failing that by content."""
    if role == "label":  # what `predict` wrote is no label
        own = [name for name, after in pairwise(table.columns) if stem(after) == "ppositive"]
        free = [name for name in free if name not in own or stem(name) != "sentiment"]
    named = [[name for name in free if stem(name) in names] for names in NAMES[role]]
    for names in named:
        if found := [name for name in names if _suits(role, _sample(table, name))]:
            return found
    blank = [name for names in named for name in names if not _sample(table, name)]
    if blank and role in ("text", "label"):  # its cells may begin further down
        return blank[:1]
    if role == "text":
        digits = [name for name in free if stem(name) == "text"]  # a review may be just "10"
        return digits or _prose(table, free)
    if role == "label":
        return [name for name in free if _holds_labels(table, name)]
    return []


def _sample(table: Table, name: str) -> list[Any]:
    return list(islice((cell for cell in table.head[name] if not is_blank(cell)), 100))


def _suits(role: str, cells: list[Any]) -> bool:
    if any(isinstance(cell, list | dict) for cell in cells):
        return False
    if role in ("text", "title"):  # "reviews" may be a count
        return not all(as_text(cell).replace(".", "").strip().isdigit() for cell in cells)
    return bool(cells)


def _prose(table: Table, free: list[str]) -> list[str]:
    """The columns that hold sentences, or else the only one with words at all."""
    samples = {name: _sample(table, name) for name in free}
    lengths = {
        name: sum(map(_words, cells)) / len(cells)
        for name, cells in samples.items()
        if all(isinstance(cell, str) for cell in cells) and not all(map(looks_like_label, cells))
    }
    if len(lengths) == 1 or len(table.columns) == 1:
        return list(lengths) or free
    longest = max(lengths.values(), default=0)
    return [name for name, length in lengths.items() if length > longest / 3 and longest >= 3]


def _words(text: str) -> float:
    """Roughly how many words; where none are spaced, two characters make one."""
    start = text[:1000]
    return len(start.split()) + (len(start.encode()) - len(start)) / 4


def _holds_labels(table: Table, name: str) -> bool:
    """Numbers or yes and no under an unfamiliar name may be anything, such as "verified"."""
    values = {as_text(cell).strip().lower() for cell in _sample(table, name)}
    if not values or not all(map(looks_like_label, values)):
        return False
    no_header = table.columns == list(map(unnamed, range(len(table.columns))))
    return (no_header and len(values) <= 20) or bool(
        values & {"positive", "negative", "pos", "neg"}
    )
