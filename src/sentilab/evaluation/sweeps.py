"""Scores along a sweep: of training sizes, of numbers of labels, or of numbers of features."""

from collections import defaultdict
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from sentilab.evaluation.outcomes import EvaluationSet, Outcome, Side, effect_columns, lead
from sentilab.evaluation.results import CHI_SQUARE, FULL_MODEL, Row

Sweep: TypeAlias = dict[str, dict[int, Outcome]]  # by series, and by rising size
# All points of all repeats are held at once.
COMPACT = {"repeat": "int16", "id": "int32", "predicted": "int8", "features": "float32"}


def read_sweeps(tested: EvaluationSet, files: list[Path]) -> dict[str, Sweep]:
    """Each kind of sweep. A point has the size that it had in the first repeat."""
    found: dict[tuple[str, str], dict[int, dict[int, pd.DataFrame]]] = defaultdict(dict)
    for file in files:
        rows = pd.read_parquet(file, read_dictionary=["kind", "series"])
        points = rows.groupby(["kind", "series", "repeat", "size"], observed=True, sort=False)
        for (kind, series, repeat, size), point in points:
            by_size = found[kind, series].setdefault(repeat, {})
            by_size[int(size)] = point[list(COMPACT)].astype(COMPACT).reset_index(drop=True)
    sweeps: dict[str, Sweep] = defaultdict(dict)
    for kind, series in list(found):
        sweeps[kind][series] = {
            size: _outcome(tested, kind, parts)
            for size, parts in _aligned(found.pop((kind, series))).items()
        }
    return dict(sweeps)


def _aligned(repeats: dict[int, dict[int, pd.DataFrame]]) -> dict[int, list[pd.DataFrame]]:
    """Sizes that are shares of the training set differ a little between repeats."""
    points: dict[int, list[pd.DataFrame]] = {size: [] for size in sorted(repeats[min(repeats)])}
    for by_size in repeats.values():
        for size, parts in points.items():
            match = _nearest(size, list(by_size))
            if _nearest(match, list(points)) == size:
                parts.append(by_size[match])
    return points


def _nearest(size: int, sizes: list[int]) -> int:
    return min(sizes, key=lambda other: abs(np.log1p(other) - np.log1p(size)))


def _outcome(tested: EvaluationSet, kind: str, parts: list[pd.DataFrame]) -> Outcome:
    kept = [count for part in parts if pd.notna(count := part["features"].iloc[0])]
    features = round(np.mean(kept)) if kept else None
    return tested.outcome(f"the sweep {kind}", pd.concat(parts), features, whole=False)


def curve_rows(curve: Sweep) -> list[Row]:
    """Each point's scores, and how far the highest order is ahead of it in overall F1."""
    highest, rows = max(curve, key=int), []
    for order, points in curve.items():
        for size, model in points.items():
            row = {"order": int(order), **_point(size, model, "accuracy", "f1")}
            if order != highest:
                row |= effect_columns(lead([curve[highest][size]], [model], "f1"))
            rows.append(row)
    return sorted(rows, key=lambda row: (row["size"], row["order"]))


def label_rows(curve: Sweep) -> list[Row]:
    return [
        {"model": name, **_point(size, model, "accuracy", "macro_f1")}
        for name, points in curve.items()
        for size, model in points.items()
    ]


def selection_rows(sweep: Sweep, margin: float) -> list[Row]:
    """Each point against the full model, and against χ² with as many features.

    A point is `enough` if it and all larger ones are shown to be within the margin of the full
    model: one lucky point among failures does not count.
    """
    (full,) = sweep[FULL_MODEL].values()
    rows = [{"scheme": FULL_MODEL, **_point(full.features, full, "f1"), "enough": True}]
    for scheme, points in _selections(sweep).items():
        enough, from_the_top = True, []
        for size, model in reversed(points.items()):
            row = {"scheme": scheme, **_point(size, model, "f1")}
            row |= effect_columns(lead([model], [full], "f1"))
            if scheme != CHI_SQUARE and (rival := sweep.get(CHI_SQUARE, {}).get(size)):
                row |= effect_columns(lead([model], [rival], "f1"), "over_chi_square")
            enough = enough and bool(row["effect_low"] > -margin)
            from_the_top.append(row | {"enough": enough})
        rows += reversed(from_the_top)
    return rows


def named_points(sweeps: dict[str, Sweep]) -> dict[str, Side]:
    """The points that claims can name."""
    named: dict[str, Side] = {}
    for order, points in sweeps.get("training", {}).items():
        if len(points) > 1:
            named[f"pa-{order}gram-least-data"] = [points[min(points)]]
            named[f"pa-{order}gram-most-data"] = [points[max(points)]]
    if "selection" in sweeps and (schemes := _selections(sweeps["selection"])):
        sizes = sorted(set.intersection(*map(set, schemes.values())))
        named |= {
            f"selected-by-{scheme}": [points[size] for size in sizes]
            for scheme, points in schemes.items()
            if sizes
        }
    return named


def _selections(sweep: Sweep) -> Sweep:
    """The points at which there was something to select."""
    (full,) = sweep[FULL_MODEL].values()
    schemes = {
        scheme: {size: model for size, model in points.items() if size < (full.features or 0)}
        for scheme, points in sweep.items()
    }
    return {scheme: points for scheme, points in schemes.items() if points and scheme != FULL_MODEL}


def _point(size: float | None, model: Outcome, *metrics: str) -> Row:
    facts = {"size": size, "features": model.features, "repeats": len(model.sample.repeats)}
    return facts | model.columns(*metrics)
