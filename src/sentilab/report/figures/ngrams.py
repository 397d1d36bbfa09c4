"""Figures of Cui, Mittal and Datar's study."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sentilab.evaluation.results import Results, Row, distinct
from sentilab.report import palette
from sentilab.report.exhibits import CLASSES
from sentilab.report.figures import canvas
from sentilab.report.figures.canvas import Plate
from sentilab.report.names import by_model

STUDY = "ngrams"
F1 = {
    "f1_pos": canvas.series(0, "Positive reviews", palette.POSITIVE),
    "f1": canvas.series(1, "Overall", palette.INK),
    "f1_neg": canvas.series(2, "Negative reviews", palette.NEGATIVE),
}
BARS = "Bars are 95% intervals."
PHRASES_SHOWN = 3  # of each class and length


def plates(results: Results, telling: dict[str, pd.DataFrame]) -> Iterator[Plate]:
    if orders := _sweeps(results, r"pa-(\d+)gram-100k"):
        title = "F1 of PA against the length of its phrases"
        yield _sweep("f1-by-order", title, "Longest phrase, n (words)", orders)
    if sizes := _sweeps(results, r"pa-6gram-(\d+)k"):
        title = "F1 of PA against the number of phrases that it may keep"
        yield _sweep("f1-by-features", title, "Phrases kept at most, M (thousands)", sizes)
    if results.corpora(STUDY):
        yield _classifiers(results)
    if results.rows["curve"]:
        yield _curve(results)
    if telling:
        yield _telling(telling)


def _sweeps(results: Results, pattern: str) -> dict[str, dict[int, Row]]:
    """For each corpus with several models that fit the pattern, their scores by its number."""
    sweeps = {}
    for corpus in results.corpora(STUDY):
        rows = by_model(results.select("scores", study=STUDY, corpus=corpus))
        sweep = {int(m[1]): row for row in rows if (m := re.fullmatch(pattern, row["model"]))}
        if len(sweep) > 1:
            sweeps[corpus] = sweep
    return sweeps


def _sweep(name: str, title: str, label: str, sweeps: dict[str, dict[int, Row]]) -> Plate:
    figure, grid = canvas.panels(list(sweeps), across=2, height=2.3)
    for axes, sweep in zip(grid, sweeps.values(), strict=True):
        for shift, (metric, look) in enumerate(F1.items(), -1):
            x = np.arange(len(sweep)) + 0.012 * len(sweep) * shift
            canvas.upright(axes, x, list(sweep.values()), metric, **look)
        axes.set_xticks(range(len(sweep)), list(map(str, sweep)))
        axes.set(xlabel=label, ylabel="F1 (%)")
    canvas.legend(figure)
    return Plate(name, title, BARS, figure)


def _classifiers(results: Results) -> Plate:
    corpora = results.corpora(STUDY)
    models = distinct(row["model"] for row in by_model(results.select("scores", study=STUDY)))
    figure, grid = canvas.panels(corpora, across=2, height=0.5 + 0.2 * len(models), sharey=True)
    for axes, corpus in zip(grid, corpora, strict=True):
        rows = results.select("scores", study=STUDY, corpus=corpus)
        y = np.array([models.index(row["model"]) for row in rows])
        for shift, (metric, look) in enumerate(F1.items(), -1):
            canvas.sideways(axes, y + 0.2 * shift, rows, metric, **look)
        axes.set_xlabel("F1 (%)")
    canvas.list_down(grid[0], models)
    canvas.legend(figure)
    return Plate("f1-by-classifier", "F1 of every classifier", BARS, figure)


def _curve(results: Results) -> Plate:
    corpora = distinct(row["corpus"] for row in results.rows["curve"])
    titles = [title for corpus in corpora for title in (corpus, "The gain with up to 6 words")]
    figure, grid = canvas.panels(titles, across=2, height=2.9)
    for corpus, left, right in zip(corpora, grid[::2], grid[1::2], strict=True):
        for number, (order, rows) in enumerate(_by_order(results, corpus).items()):
            look = canvas.series(number, _phrases(order).capitalize())
            canvas.upright(left, [row["size"] for row in rows], rows, "f1", **look)
        left.set_ylabel("Overall F1 (%)")
        canvas.logarithmic(left, "Training reviews")
        canvas.legend_below(left, across=2)
        draw_gain(right, results, corpus)
    note = f"Cui, Mittal and Datar conjectured that long phrases need many reviews to help. {BARS}"
    return Plate("learning-curve", "PA against the size of its training set", note, figure)


def draw_gain(axes: Axes, results: Results, corpus: str) -> None:
    """How far the longest phrases are ahead of each shorter kind, against training size."""
    axes.axhline(0, color=palette.MUTED, linewidth=0.8)
    for number, (order, rows) in enumerate(list(_by_order(results, corpus).items())[:-1]):
        look = canvas.series(number, f"Over {_phrases(order)}")
        canvas.upright(axes, [row["size"] * 1.04**number for row in rows], rows, "effect", **look)
    canvas.legend_below(axes, across=2)
    axes.set_ylabel("Gain in overall F1 (points)")
    canvas.logarithmic(axes, "Training reviews")


def _by_order(results: Results, corpus: str) -> dict[int, list[Row]]:
    orders = sorted({row["order"] for row in results.select("curve", corpus=corpus)})
    return {order: results.select("curve", corpus=corpus, order=order) for order in orders}


def _phrases(order: int) -> str:
    return {1: "single words", 2: "words and pairs"}.get(order, f"up to {order} words")


def _telling(telling: dict[str, pd.DataFrame]) -> Plate:
    shown = [
        (f"{canvas.short(corpus, 16)}: {called}", label, ngrams[ngrams["label"] == label])
        for corpus, ngrams in telling.items()
        for label, called in CLASSES.items()
    ]
    orders = max(ngrams["order"].max() for ngrams in telling.values())
    height = 0.6 + 0.165 * PHRASES_SHOWN * orders
    figure, grid = canvas.panels([""] * len(shown), across=2, height=height)
    for axes, (title, label, ngrams) in zip(grid, shown, strict=True):
        axes.set_title(title, loc="right")  # so that it can run on over the phrases
        top = ngrams.groupby("order").head(PHRASES_SHOWN)
        y = np.arange(len(top)) + 0.5 * top["order"].to_numpy()  # a gap between lengths
        axes.barh(y, top["chi2"], color=palette.POSITIVE if label else palette.NEGATIVE)
        axes.set_yticks(y, [canvas.short(ngram, 38) for ngram in top["ngram"]])
        axes.set(xlabel="χ²", ylim=(y.max(initial=0) + 0.8, -0.3))
        axes.locator_params(axis="x", nbins=3)
        axes.grid(axis="y", visible=False)
    note = "The higher χ², the more surely a phrase is tied to one class of training reviews."
    return Plate("telling-ngrams", "The most telling phrases of each length", note, figure)
