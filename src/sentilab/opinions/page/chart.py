"""The chart of the share over time. Places are shares of its width and height, so it fits any."""

from dataclasses import dataclass

import numpy as np

from sentilab.opinions.summary import Trend

FEWEST_REVIEWS, MOST_LABELS = 10, 4


@dataclass(frozen=True)
class Point:
    """`y`, `top` and `bottom` run down from the top; the last two are None without an interval."""

    period: str
    reviews: int
    share: float
    x: float
    y: float
    top: float | None
    bottom: float | None


@dataclass(frozen=True)
class Chart:
    unit: str
    points: list[Point]
    labelled: list[Point]
    levels: list[tuple[float, float]]  # a share, and its y
    changes: list[tuple[int, float]]  # a change's number, and its x
    left_out: int


def trend_chart(trend: Trend) -> Chart:
    shares = trend.cells.shares
    read = shares.readable
    cells = np.flatnonzero(read >= FEWEST_REVIEWS)
    if len(cells) < 2:
        cells = np.flatnonzero(read)
    share, low, high = (each[:, -1] for each in (shares.share, shares.low, shares.high))
    lowest = np.fmin(share, low)[cells].min(initial=1)
    floor = 0.6 if lowest > 0.6 else 0.4 if lowest > 0.4 else 0.0
    first, last = trend.period[cells[[0, -1]]] if len(cells) else (0, 0)

    def x(period: float) -> float:
        return float(np.clip((period - first + 0.5) / (last - first + 1), 0, 1))

    def y(value: float) -> float:
        return float((1 - value) / (1 - floor))

    points = [
        Point(
            period=trend.cells.keys[cell][-1],
            reviews=int(read[cell]),
            share=float(share[cell]),
            x=x(trend.period[cell]),
            y=y(share[cell]),
            top=None if np.isnan(high[cell]) else y(high[cell]),
            bottom=None if np.isnan(low[cell]) else y(low[cell]),
        )
        for cell in cells
    ]
    labelled = points[:1]
    for point in points[1:]:
        if point.x - labelled[-1].x >= 1 / MOST_LABELS:
            labelled.append(point)
    step = 0.1 if floor > 0.5 else 0.2
    levels = [(level, y(level)) for level in np.arange(floor, 1.01, step).tolist()]
    changes = [(n, x(trend.period[c.cell] - 0.5)) for n, c in enumerate(trend.changes, start=1)]
    return Chart(trend.unit, points, labelled, levels, changes, len(read) - len(cells))
