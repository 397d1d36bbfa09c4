"""The look that all figures share, and the marks that they are made of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation

from sentilab.evaluation.results import Row, with_interval
from sentilab.evaluation.wording import PLAIN_METRICS, printable
from sentilab.report import palette

WIDTH = 7.2  # inches: a page's text block
BARS = "Bars are 95% intervals."
ARROWS = "An arrow gives a score that is too far behind for its axis."
FAR_BEHIND = 3  # times as far below the median as the best is above it
MARKERS = "osD^vPX*<>h"  # so that no series is told by colour alone
FONTS_OF_OTHER_SCRIPTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Nirmala UI")
STYLE: dict[Any, Any] = {
    "font.family": ["sans-serif", *sorted({*FONTS_OF_OTHER_SCRIPTS} & {*get_font_names()})],
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 8,
    "text.parse_math": False,  # a dollar sign in a review is a dollar sign
    "text.color": palette.INK,
    "axes.titlesize": 8.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.labelcolor": palette.INK,
    "axes.edgecolor": palette.MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": palette.RULE,
    "grid.linewidth": 0.6,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.color": palette.INK,
    "ytick.color": palette.INK,
    "lines.linewidth": 1.3,
    "lines.markersize": 3.8,
    "legend.frameon": False,
    "legend.handletextpad": 0.4,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.07,
    "savefig.dpi": 200,
    "svg.fonttype": "none",  # text stays text, which a browser can draw in any script
    "svg.hashsalt": "sentilab",  # the same ids in every run
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    figure: Figure
    shown: list[Row]  # the rows drawn, whose corpora and models may call for a warning


def panels(
    titles: Sequence[str], across: int, height: float, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """A figure with a panel for each title, in rows that are `height` inches tall."""
    across = max(min(across, len(titles)), 1)
    down = max(math.ceil(len(titles) / across), 1)
    figure = Figure((WIDTH, height * down + 0.5), layout="constrained")
    grid = list(figure.subplots(down, across, squeeze=False, **shared).flat)
    for spare in grid[len(titles) :]:
        spare.set_axis_off()
    for axes, title in zip(grid, titles, strict=False):
        axes.set_title(short(title, 60 // across + 6))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6 if across < 3 else 5, steps=[1, 2, 5, 10]))
    return figure, grid[: len(titles)]


def series(number: int, label: str, colour: str = "") -> dict[str, Any]:
    """The look of a figure's first, second or later series."""
    colour = colour or palette.SERIES[number % len(palette.SERIES)]
    return {"label": label, "color": colour, "marker": MARKERS[number % len(MARKERS)]}


def upright(axes: Axes, x: Any, rows: list[Row], name: str, **look: Any) -> None:
    """Scores in percent up the y axis, with their intervals."""
    value, low, high = _percents(rows, name)
    axes.vlines(x, low, high, color=look["color"], linewidth=0.8)
    axes.plot(x, value, **look)


def sideways(axes: Axes, y: Any, rows: list[Row], name: str, **look: Any) -> None:
    """Scores in percent along the x axis, with their intervals."""
    value, low, high = _percents(rows, name)
    axes.hlines(y, low, high, color=look["color"], linewidth=0.8)
    axes.plot(value, y, linestyle="", **look)


def close_up(axes: Axes, y: Any, rows: list[Row], name: str, looks: list[dict[str, Any]]) -> None:
    """Scores along an x axis that spans only the contenders. The others are written at its edge."""
    value, low, high = _percents(rows, name)
    merit = -value if name == "mae" else value
    middle = np.median(merit)
    near = merit >= middle - max(FAR_BEHIND * (merit.max() - middle), 2 * np.median(high - low))
    for place, row, look in zip(
        np.array(y)[near], compress(rows, near), compress(looks, near), strict=True
    ):
        sideways(axes, [place], [row], name, **look)
    for place, behind in zip(np.array(y)[~near], value[~near], strict=True):
        words = f"{behind:z.2f}" if name in PLAIN_METRICS else f"{behind:.1f}"
        edge, side, words = (
            (1, "right", f"{words} →") if name == "mae" else (0, "left", f"← {words}")
        )
        axes.text(
            abs(edge - 0.02),
            place,
            words,
            transform=axes.get_yaxis_transform(),
            horizontalalignment=side,
            verticalalignment="center",
            color=palette.MUTED,
            fontsize=7,
        )


def _percents(rows: list[Row], name: str) -> Any:
    scale = 1 if name in PLAIN_METRICS else 100
    return scale * np.array([[row[key] for row in rows] for key in with_interval(name)])


def list_down(axes: Axes, names: Sequence[str]) -> None:
    """Name the rows 0, 1, 2 and so on of a panel, from the top."""
    axes.set_yticks(range(len(names)), [short(name, 30) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)


def logarithmic(axes: Axes, label: str) -> None:
    """A logarithmic x axis with plain numbers. Call it once the panel has its marks."""
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    steps = (1,) if high / low > 150 else (1, 3) if high / low > 15 else (1, 2, 5)
    axes.xaxis.set_major_locator(LogLocator(subs=steps, numticks=6))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlabel(label)


def legend(figure: Figure, across: int = 3) -> None:
    """One legend under all the panels."""
    marks: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        marks |= dict(zip(labels, handles, strict=True))
    if marks:
        figure.legend(marks.values(), marks, loc="outside lower center", ncols=across)


def legend_below(axes: Axes, across: int) -> None:
    """A panel's own legend, where it can cover no mark."""
    if not axes.get_legend_handles_labels()[0]:
        return
    offset = ScaledTranslation(0, -0.4, axes.figure.dpi_scale_trans)  # clear of the axis's label
    axes.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=axes.transAxes + offset,
        ncols=across,
        fontsize=7,
        columnspacing=1,
    )


def short(text: str, limit: int) -> str:
    """Cut out the middle, since names tend to differ at their ends."""
    text, half = printable(text), (limit - 1) // 2
    return text if len(text) <= limit else f"{text[:half]}…{text[-half:]}"
