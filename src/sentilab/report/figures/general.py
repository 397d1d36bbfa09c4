"""Figures that span both studies."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from sentilab.evaluation.results import MAJORITY, Results, Row
from sentilab.report import palette
from sentilab.report.figures import canvas
from sentilab.report.figures.canvas import Plate
from sentilab.report.figures.features import draw_reproduction
from sentilab.report.figures.ngrams import draw_gain
from sentilab.report.names import FAMILIES, OTHER, family

LOOKS = {name: canvas.series(n, name) for n, name in enumerate([*FAMILIES.values(), OTHER])}
SHORTEST = 0.01  # seconds; a logarithmic axis has no zero
NAMED = 4  # models in a panel


def plates(results: Results) -> Iterator[Plate]:
    if results.rows["curve"] and results.rows["published"]:
        yield _overview(results)
    if results.own_corpora():
        yield _ranking(results)
    yield _costs(results)


def _overview(results: Results) -> Plate:
    corpus, cells = results.rows["curve"][0]["corpus"], results.rows["published"]
    figure, (left, right) = canvas.panels(["", ""], across=2, height=3)
    left.set_title(f"What phrases add on {canvas.short(corpus, 16)}")
    draw_gain(left, results, corpus)
    reproduced = sum(cell["reproduced"] for cell in cells)
    right.set_title(f"{reproduced} of {len(cells)} published accuracies reproduce")
    draw_reproduction(right, results)
    canvas.legend_below(right, across=3)
    note = (
        "Left: Cui, Mittal and Datar's classifier with phrases of up to six words. Right: Avinash "
        "and Sivasankar's accuracies, which lie near the diagonal if they reproduce. Bars are 95% "
        "intervals."
    )
    return Plate("overview", "The two studies at a glance", note, figure)


def _ranking(results: Results) -> Plate:
    rankings = {c: results.select("ranking", corpus=c) for c in results.own_corpora()}
    height = 0.8 + 0.15 * max(map(len, rankings.values()))
    figure, grid = canvas.panels(list(rankings), across=2, height=height)
    for axes, rows in zip(grid, rankings.values(), strict=True):
        for name, look in LOOKS.items():
            if kin := {y: row for y, row in enumerate(rows) if family(row["model"]) == name}:
                canvas.sideways(axes, list(kin), list(kin.values()), "accuracy", **look)
        canvas.list_down(axes, [row["model"] for row in rows])
        axes.set_xlabel("Accuracy (%)")
    canvas.legend(figure, across=len(LOOKS))
    return Plate("ranking", "Accuracy of every model", "Bars are 95% intervals.", figure)


def _costs(results: Results) -> Plate:
    figure, grid = canvas.panels(list(results.audits), across=2, height=2.1)
    for axes, corpus in zip(grid, results.audits, strict=True):
        seconds = {
            fit["model"]: max(fit["feature_seconds"] + fit["fit_seconds"], SHORTEST)
            for fit in results.select("fits", corpus=corpus)
        }
        ranking = results.select("ranking", corpus=corpus)
        rows: list[Row] = [row | {"seconds": seconds[row["model"]]} for row in ranking]
        rows = [row for row in rows if row["model"] != MAJORITY] or rows
        for name, look in LOOKS.items():
            if kin := [row for row in rows if family(row["model"]) == name]:
                x = [row["seconds"] for row in kin]
                canvas.upright(axes, x, kin, "accuracy", linestyle="", **look)
        axes.set_ylabel("Accuracy (%)")
        canvas.logarithmic(axes, "CPU seconds to train")
        _name_at_the_side(axes, _frontier(rows)[:NAMED])
    canvas.legend(figure, across=len(LOOKS))
    note = (
        "Time includes making the features. Named models are the most accurate of those that no "
        "faster model matches. Bars are 95% intervals."
    )
    return Plate("accuracy-vs-time", "Accuracy against training time", note, figure)


def _frontier(ranking: list[Row]) -> list[Row]:
    """The models that are faster than every more accurate one."""
    frontier = ranking[:1]
    for row in ranking:
        if row["seconds"] < frontier[-1]["seconds"]:
            frontier.append(row)
    return frontier


def _name_at_the_side(axes: Axes, rows: list[Row]) -> None:
    """Names go in a column outside the panel, where they can cover neither marks nor each other."""
    for row, height in zip(rows, np.linspace(0.95, 0.5, NAMED), strict=False):
        axes.annotate(
            canvas.short(row["model"], 24),
            (row["seconds"], 100 * row["accuracy"]),
            (1.03, height),
            textcoords="axes fraction",
            fontsize=7,
            verticalalignment="center",
            arrowprops={"arrowstyle": "-", "color": palette.MUTED, "lw": 0.4, "relpos": (0, 0.5)},
        )
