"""Logistic regression over other models' scores, fitted on their validation rows."""

import time
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sentilab.kernels import Array
from sentilab.pipeline.artifacts import Columns, read_json, read_rows
from sentilab.pipeline.cells import Record
from sentilab.pipeline.folds import read_folds


def run(out: Path, name: str, split: Path, members: dict[str, Path]) -> None:
    validation = [read_rows(folder / "validation.parquet") for folder in members.values()]
    tested = [
        _where(read_rows(folder / "predictions.parquet"), "model", member)
        for member, folder in members.items()
    ]
    record = Record()
    for fold in read_folds(split):
        started = time.process_time()
        own = [_where(rows, "fold", fold.number) for rows in validation]
        held = own[0]["id"]
        blend = make_pipeline(StandardScaler(), LogisticRegression())
        blend.fit(_scores(own, held), fold.labels_of(held))
        weights = dict(zip(members, blend[-1].coef_[0].round(3).tolist(), strict=True))
        scores = blend.decision_function(_scores(tested, fold.test))
        costs = {"fit_seconds": time.process_time() - started, "predict_seconds": 0.0}
        record.add(name, fold, scores, weights, features=len(members), **costs)
    facts = [read_json(folder / "models.json")[member] for member, folder in members.items()]
    record.write(out, sum(each["feature_seconds"] + each["fit_seconds"] for each in facts))


def _where(rows: Columns, column: str, value: str | int) -> Columns:
    return {name: values[rows[column] == value] for name, values in rows.items()}


def _scores(members: list[Columns], ids: Array) -> Array:
    """A column for each member, joined by id."""
    by_id = (dict(zip(rows["id"].tolist(), rows["score"], strict=True)) for rows in members)
    return np.column_stack([[scores[review] for review in ids.tolist()] for scores in by_id])
