"""Predictions that were made elsewhere, matched to a corpus's test reviews."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.errors import SentilabError
from sentilab.experiment.fitting import Answers
from sentilab.files.cells import as_strings, listing
from sentilab.files.names import plain
from sentilab.files.spellings import level_of, parse_label
from sentilab.files.table import open_table
from sentilab.kernels import Array
from sentilab.text.copies import fingerprints

KEYS = ("text", "id")
VERDICTS = ("predictedstars", "sentiment", "predicted", "prediction")
SCORES = ("score", "ppositive")
SIDES = {1: "negative", 2: "negative", 3: "neutral", 4: "positive", 5: "positive"}  # by level


def read_answers(path: Path, texts: Any, tested: Array, classes: list[str]) -> Answers:
    """`texts` are all the corpus's, by id. The file may also answer for other reviews."""
    with open_table(path) as table:
        names = {plain(name): name for name in table.columns}
        by_stars = classes[0].isdigit()
        kinds = KEYS, VERDICTS[not by_stars :], SCORES if len(classes) == 2 else ()
        key, verdict, score = (next((n for n in kind if n in names), None) for kind in kinds)
        if not key or not (verdict or score):
            raise SentilabError(
                f"{path} needs a column text or id, and a column sentiment or, for two classes, "
                f"score. Its columns are {listing(table.columns)}."
            )
        cells: dict[str, list[str]] = {name: [] for name in (key, verdict, score) if name}
        for batch in table.batches():
            for name, column in cells.items():
                column += as_strings(batch[names[name]]).to_pylist()
    try:
        return _answers(cells, key, verdict, score, texts, tested, classes)
    except SentilabError as error:
        raise SentilabError(f"In {path}, {error}") from error


def _answers(
    cells: dict[str, list[str]],
    key: str,
    verdict: str | None,
    score: str | None,
    texts: Any,
    tested: Array,
    classes: list[str],
) -> Answers:
    if key == "text":
        given, wanted = fingerprints(cells[key]), fingerprints(texts.take(tested).combine_chunks())
    else:
        given, wanted = _ids(cells[key], len(texts)), tested
    rows: dict[int, list[int]] = {}
    for row, each in enumerate(given.tolist()):
        rows.setdefault(each, []).append(row)
    if lacking := [
        int(i) for i, each in zip(tested, wanted.tolist(), strict=True) if each not in rows
    ]:
        raise SentilabError(
            f"{len(lacking):,} of the {len(tested):,} test reviews have no row, such as id "
            f"{lacking[0]}. sentilab.load_results gives the ids and texts to answer for."
        )
    found = [rows[each] for each in wanted.tolist()]
    scores = _scores([cells[score][each[0]] for each in found]) if score else None
    if scores is not None and not verdict:
        return Answers.by_score(scores)

    said = [{_class(cells[verdict or ""][row], classes) for row in each} for each in found]
    if unclear := [int(i) for i, each in zip(tested, said, strict=True) if len(each) > 1]:
        raise SentilabError(f"the review with id {unclear[0]} has rows that disagree. Keep one.")
    predicted = np.array([each.pop() for each in said])
    if scores is None:
        scores = predicted - 0.5 if len(classes) == 2 else np.eye(len(classes))[predicted]
    return Answers(scores, predicted)


def _ids(cells: list[str], count: int) -> Array:
    if wrong := [cell for cell in cells if not (cell.strip().isdecimal() and int(cell) < count)]:
        raise SentilabError(
            f"{listing(wrong, 3)} is no review's id. An id is a review's row, from 0 to "
            f"{count - 1}, as in sentilab.load_results. Or give a column text."
        )
    return np.array(cells, np.int64)


def _scores(cells: list[str]) -> Array:
    """Scores that all lie from 0 to 1 are probabilities. Others are positive above zero."""
    values = [parse_label(cell)[0] for cell in cells]
    if wrong := [cell for cell, v in zip(cells, values, strict=True) if not isinstance(v, float)]:
        raise SentilabError(
            f"each test review needs a number as its score, not {listing(wrong, 3)}."
        )
    scores = np.array(values)
    return scores - 0.5 if scores.min() >= 0 and scores.max() <= 1 else scores


def _class(cell: str, classes: list[str]) -> int:
    value = parse_label(cell)[0]
    if not isinstance(value, float):
        name = SIDES.get(level_of(value) or 0)
    elif classes[0].isdigit():
        name = f"{value:g}"
    else:
        name = dict(enumerate(classes)).get(value)  # type: ignore[call-overload]
    if name not in classes:
        raise SentilabError(
            f"the answer {listing([cell])} is none of {', '.join(classes)}. Each test review needs "
            "one, or the scores would not compare with other models'."
        )
    return classes.index(name)
