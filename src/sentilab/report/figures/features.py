"""Figures of Avinash and Sivasankar's study."""

import numpy as np
from matplotlib.axes import Axes

from sentilab.evaluation.results import Results, distinct
from sentilab.report import palette
from sentilab.report.contents import FEATURES
from sentilab.report.exhibits import marked
from sentilab.report.figures import canvas
from sentilab.report.figures.canvas import BARS, Chart
from sentilab.report.names import CLASSIFIERS, FAMILIES

SETTINGS = {
    "": canvas.series(0, "Measured with the paper's settings"),
    "-sound": canvas.series(1, "Measured with sound settings", palette.GREEN),
}


def accuracy(results: Results, number: int, features: str) -> Chart:
    names = {f"{features}-{name}{suffix}" for name in CLASSIFIERS for suffix in SETTINGS}
    shown = [row for row in results.select("scores", study=FEATURES) if row["model"] in names]
    corpora = distinct(row["corpus"] for row in shown)
    figure, grid = canvas.panels(corpora, across=3, height=1.9, sharey=True)
    places = {f"{features}-{classifier}": y for y, classifier in enumerate(CLASSIFIERS)}
    for axes, corpus in zip(grid, corpora, strict=True):
        scores = {
            row["model"]: row for row in results.select("scores", study=FEATURES, corpus=corpus)
        }
        for shift, (suffix, look) in zip((0, 0.24), SETTINGS.items(), strict=True):
            found = {y: scores[m + suffix] for m, y in places.items() if m + suffix in scores}
            if found:
                y = np.array(list(found)) + shift
                canvas.sideways(axes, y, list(found.values()), "accuracy", **look)
        cells = [c for c in results.select("published", corpus=corpus) if c["model"] in places]
        if cells:
            published = [100 * cell["published"] for cell in cells]
            above = [places[cell["model"]] - 0.24 for cell in cells]
            axes.plot(published, above, "x", color=palette.VERMILION, label="Published")
        axes.set_xlabel(f"Accuracy with {FAMILIES[features]} (%)")
        canvas.list_down(axes, list(CLASSIFIERS.values()))
    canvas.legend(figure)
    title = f"Accuracy with {FAMILIES[features]} (Avinash and Sivasankar's Figure {number})"
    return Chart(title, BARS, figure, shown)


def reproduction(results: Results) -> Chart:
    figure, (axes,) = canvas.panels([""], across=1, height=4)
    draw_reproduction(axes, results)
    axes.legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    note = f"A figure that is reproduced lies near the diagonal. {BARS}"
    return Chart("Published against measured accuracy", note, figure, results.rows["published"])


def draw_reproduction(axes: Axes, results: Results) -> None:
    cells = results.rows["published"]
    for number, corpus in enumerate(distinct(cell["corpus"] for cell in cells)):
        rows = results.select("published", corpus=corpus)
        look = canvas.series(number, corpus) | {"linestyle": "", "alpha": 0.85}
        canvas.upright(axes, [100 * row["published"] for row in rows], rows, "accuracy", **look)
    axes.axline((80, 80), slope=1, color=palette.MUTED, linewidth=0.8, linestyle="--")
    lowest = 100 * min(min(cell["published"], cell["accuracy_low"]) for cell in cells)
    limits = (lowest - 2, 102)
    axes.set(xlim=limits, ylim=limits)
    axes.set(xlabel="Published accuracy (%)", ylabel="Measured accuracy (%)")


def labels(results: Results) -> Chart:
    shown = results.rows["labels"]
    corpora, models = (distinct(row[key] for row in shown) for key in ("corpus", "model"))
    figure, grid = canvas.panels(corpora, across=2 if len(corpora) in (2, 4) else 3, height=2.4)
    for axes, corpus in zip(grid, corpora, strict=True):
        for number, model in enumerate(models):
            if rows := results.select("labels", corpus=corpus, model=model):
                x = [row["size"] * 1.04**number for row in rows]
                look = canvas.series(number, marked(results, model))
                canvas.upright(axes, x, rows, "accuracy", **look)
        axes.set_ylabel("Accuracy (%)")
        canvas.logarithmic(axes, "Labelled reviews")
    canvas.legend(figure)
    return Chart("Accuracy against the number of labels", BARS, figure, shown)
