"""The points of a curve, as one table of predictions."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from sentilab.experiment.sweeps import Point
from sentilab.workflow.artifacts import write_rows

NO_POINT = Point("", 0, None, np.empty(0, int), np.empty(0, int))  # gives the columns their types


def write_sweep(path: Path, kind: str, repeat: int, points: Iterable[Point]) -> None:
    parts = (
        {
            "kind": kind,
            "repeat": repeat,
            "series": point.series,
            "size": point.size,
            "features": pa.scalar(point.features, pa.int64()),
            "id": point.ids,
            "predicted": point.predicted.astype(np.int8),
        }
        for point in [NO_POINT, *points]
    )
    write_rows(path, parts)
