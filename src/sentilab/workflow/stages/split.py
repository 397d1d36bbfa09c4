"""Split a corpus for one repeat."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from sentilab.errors import SentilabError
from sentilab.experiment import splitting
from sentilab.experiment.splitting import Split
from sentilab.workflow.artifacts import read_note, read_rows, write_rows

STORED = ("id", "label", "stars", "group", "fold")


def run(split: Path, audit: Path, reviews: Path, method: str, **settings: Any) -> None:
    source = read_note(reviews)
    make = _transferred if method == "transfer" else _own
    made = make(read_rows(reviews), source, method, **settings)
    rows = made.rows | {"label": made.rows["label"].astype(np.int8)}
    write_rows(split, [{name: rows[name] for name in STORED}], {"classes": made.classes})
    facts = {"split": "given" if method == "transfer" else method, "digest": source["digest"]}
    facts["description"] = source.get("description", "")
    audit.write_text(json.dumps(made.audit() | facts))


def _own(
    rows: dict[str, Any],
    source: dict[str, Any],
    method: str,
    classes: int | str,
    draw: dict[str, Any] | None,
    seed: int,
    **how: Any,
) -> Split:
    split = Split(rows, source.get("classes", []), source["dropped"], source["has_products"])
    if not split.classes:  # a user's file has been read into its classes already
        splitting.assign_classes(split, classes)
    if draw:
        splitting.draw(split, seed, **draw)
    splitting.assign_folds(split, method, seed=seed, scale=source["scale"], **how)
    return split


def _transferred(
    rows: dict[str, Any], source: dict[str, Any], method: str, tested: Path, trained: Path
) -> Split:
    classes, others = (read_note(path)["classes"] for path in (tested, trained))
    if classes != others:
        raise SentilabError(f"One corpus has the classes {classes}, and the other {others}.")
    chosen = splitting.transfer(read_rows(tested), read_rows(trained), source["offset"])
    split = Split({name: column[chosen["id"]] for name, column in rows.items()} | chosen, classes)
    splitting.drop_copies_of_test(split)
    splitting.require_every_class(split, folds=1)
    return split
