"""Figures of corpora with more than two classes."""

from itertools import product

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from sentilab.evaluation.results import MAJORITY, Results
from sentilab.evaluation.wording import axis_label
from sentilab.report import palette
from sentilab.report.exhibits import graded_scores, marked
from sentilab.report.figures import canvas
from sentilab.report.figures.canvas import ARROWS, BARS, Chart

METRICS = ("accuracy", "macro_f1", "mae", "kappa")
SHADES = LinearSegmentedColormap.from_list("shares", ["white", palette.BLUE])
MOST_MATRICES = 9


def scores(results: Results) -> Chart:
    graded = graded_scores(results)
    titles = [title for corpus in graded for title in (corpus, "", "", "")]
    height = 0.6 + 0.17 * max(map(len, graded.values()))
    figure, grid = canvas.panels(titles, across=len(METRICS), height=height, sharey="row")
    for axes, (rows, metric) in zip(grid, product(graded.values(), METRICS), strict=True):
        canvas.close_up(axes, range(len(rows)), rows, metric, [canvas.series(0, "")] * len(rows))
        canvas.list_down(axes, [marked(results, row["model"]) for row in rows])
        axes.set_xlabel(axis_label(metric))
        axes.locator_params(axis="x", nbins=3)
    note = f"A lower mean error is better. {BARS} {ARROWS}"
    shown = [row for rows in graded.values() for row in rows]
    return Chart("Scores on rating scales", note, figure, shown)


def confusion(results: Results, corpus: str) -> Chart:
    ranked, classes = graded_scores(results)[corpus], results.audits[corpus]["classes"]
    shown = ([row for row in ranked if row["model"] != MAJORITY] or ranked)[:MOST_MATRICES]
    titles = [marked(results, row["model"]) for row in shown]
    figure, grid = canvas.panels(titles, across=2 if len(shown) == 4 else 3, height=2.2)
    for axes, row in zip(grid, shown, strict=True):
        counts = np.array(row["confusion"])
        totals = counts.sum(axis=1, keepdims=True)
        shares = 100 * counts / np.where(totals > 0, totals, 1)
        edges = np.arange(len(classes) + 1) - 0.5
        axes.pcolormesh(edges, edges, shares, cmap=SHADES, vmin=0, vmax=100)
        for (truth, called), share in np.ndenumerate(shares):
            colour = "white" if share > 70 else palette.INK
            axes.text(called, truth, f"{share:.0f}", ha="center", va="center", color=colour)
        axes.set_xticks(range(len(classes)), classes)
        axes.set_yticks(range(len(classes)), classes)
        axes.set(xlabel="Predicted", ylabel="True", ylim=(edges[-1], edges[0]))
        axes.grid(visible=False)
    note = "In percent of each true class, so each row adds up to 100. The best model is first."
    return Chart(f"What each model takes each class for, on {corpus}", note, figure, shown)
