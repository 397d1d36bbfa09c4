"""Figures of Cui, Mittal and Datar's study."""

import re
from collections.abc import Callable
from itertools import groupby, islice, product
from operator import itemgetter

import numpy as np
from matplotlib.axes import Axes

from sentilab.evaluation.results import FULL_MODEL, UNRATED, Results, Row, distinct
from sentilab.evaluation.wording import count
from sentilab.report import palette
from sentilab.report.contents import BY_FEATURES, BY_ORDER, NGRAMS
from sentilab.report.exhibits import CLASSES, marked
from sentilab.report.figures import canvas
from sentilab.report.figures.canvas import ARROWS, BARS, Chart
from sentilab.report.names import by_model, scheme_name

F1 = {
    "f1_pos": canvas.series(0, "Positive reviews", palette.POSITIVE),
    "f1": canvas.series(1, "Overall", palette.INK),
    "f1_neg": canvas.series(2, "Negative reviews", palette.NEGATIVE),
}
PHRASES_SHOWN = 3  # of each class and length


def by_order(results: Results) -> Chart:
    def tick(row: Row) -> str:
        return re.sub(BY_ORDER, r"\1", row["model"])

    title = "F1 of PA against the length of its phrases"
    return _along(results, BY_ORDER, tick, title, "Longest phrase, n (words)")


def by_features(results: Results) -> Chart:
    def tick(row: Row) -> str:
        return count(row["features"]) + re.sub(BY_FEATURES, r"\n(limit \1k)", row["model"])

    title = "F1 of PA against the number of phrases that it kept"
    return _along(results, BY_FEATURES, tick, title, "Phrases kept")


def _along(
    results: Results, pattern: str, tick: Callable[[Row], str], title: str, label: str
) -> Chart:
    """A panel for each corpus that has several models whose names fit the pattern."""
    sweeps = {}
    for corpus in results.corpora(NGRAMS):
        rows = by_model(results.select("scores", study=NGRAMS, corpus=corpus))
        if len(rows := [row for row in rows if re.fullmatch(pattern, row["model"])]) > 1:
            sweeps[corpus] = rows
    figure, grid = canvas.panels(list(sweeps), across=2, height=2.3)
    for axes, rows in zip(grid, sweeps.values(), strict=True):
        for shift, (metric, look) in enumerate(F1.items(), -1):
            x = np.arange(len(rows)) + 0.012 * len(rows) * shift
            canvas.upright(axes, x, rows, metric, **look)
        axes.set_xticks(range(len(rows)), list(map(tick, rows)))
        axes.set(xlabel=label, ylabel="F1 (%)", xlim=(-0.4, len(rows) - 0.6))
    canvas.legend(figure)
    return Chart(title, BARS, figure, [row for rows in sweeps.values() for row in rows])


def by_classifier(results: Results) -> Chart:
    corpora, scores = results.corpora(NGRAMS), by_model(results.select("scores", study=NGRAMS))
    shown = [row for row in scores if not row["model"].endswith(UNRATED)] or scores
    models = distinct(row["model"] for row in shown)
    titles = [title for corpus in corpora for title in (corpus, "", "")]
    figure, grid = canvas.panels(titles, across=3, height=0.6 + 0.14 * len(models), sharey=True)
    for axes, (corpus, metric) in zip(grid, product(corpora, sorted(F1)), strict=True):
        rows = [row for row in shown if row["corpus"] == corpus]
        y = [models.index(row["model"]) for row in rows]
        canvas.close_up(axes, y, rows, metric, [F1[metric]] * len(rows))
        axes.set_xlabel(f"F1, {F1[metric]['label'].lower()} (%)")
    canvas.list_down(grid[0], [marked(results, model) for model in models])
    return Chart("F1 of every classifier", f"{BARS} {ARROWS}", figure, shown)


def curve(results: Results) -> Chart:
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
    return Chart("PA against the size of its training set", note, figure, results.rows["curve"])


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


def selection(results: Results) -> Chart:
    shown = results.rows["selection"]
    corpora = distinct(row["corpus"] for row in shown)
    schemes = distinct(row["scheme"] for row in shown if row["scheme"] != FULL_MODEL)
    figure, grid = canvas.panels(corpora, across=2, height=2.6)
    for axes, corpus in zip(grid, corpora, strict=True):
        for number, scheme in enumerate(schemes):
            if rows := results.select("selection", corpus=corpus, scheme=scheme):
                x = [max(row["features"], 1) * 1.03**number for row in rows]
                look = canvas.series(number, scheme_name(scheme))
                canvas.upright(axes, x, rows, "f1", **look)
        (full,) = results.select("selection", corpus=corpus, scheme=FULL_MODEL)
        axes.axhline(100 * full["f1"], color=palette.MUTED, linewidth=0.8, linestyle="--")
        look = canvas.series(len(schemes), scheme_name(FULL_MODEL), palette.INK) | {"linestyle": ""}
        canvas.upright(axes, [max(full["features"], 1)], [full], "f1", **look)
        axes.set_ylabel("Overall F1 (%)")
        canvas.logarithmic(axes, "Phrases kept")
    canvas.legend(figure)
    return Chart("F1 of PA with each way to select phrases", BARS, figure, shown)


def top_ngrams(results: Results) -> Chart:
    shown = results.rows["top_ngrams"]
    sides = list(product(distinct(row["corpus"] for row in shown), CLASSES))
    orders = max((row["order"] for row in shown), default=1)
    height = 0.6 + 0.165 * PHRASES_SHOWN * orders
    figure, grid = canvas.panels([""] * len(sides), across=2, height=height)
    for axes, (corpus, label) in zip(grid, sides, strict=True):
        # On the right, so that it can run on over the phrases.
        axes.set_title(f"{canvas.short(corpus, 16)}: {CLASSES[label]}", loc="right")
        lengths = groupby(
            results.select("top_ngrams", corpus=corpus, label=label), itemgetter("order")
        )
        top = [row for _, rows in lengths for row in islice(rows, PHRASES_SHOWN)]
        y = [place + 0.5 * row["order"] for place, row in enumerate(top)]  # a gap between lengths
        colour = palette.POSITIVE if label else palette.NEGATIVE
        axes.barh(y, [row["chi2"] for row in top], color=colour)
        axes.set_yticks(y, [canvas.short(row["ngram"], 38) for row in top])
        axes.set(xlabel="χ²", ylim=(max(y, default=0) + 0.8, -0.3))
        axes.locator_params(axis="x", nbins=3)
        axes.grid(axis="y", visible=False)
    note = "The higher χ², the more surely a phrase is tied to one class of training reviews."
    return Chart("The phrases of each length with the highest χ²", note, figure, shown)
