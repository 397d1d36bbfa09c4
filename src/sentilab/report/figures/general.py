"""Figures that span the studies."""

from itertools import product

from sentilab.evaluation.advice import advised_corpora
from sentilab.evaluation.results import MAJORITY, Results, Row, distinct
from sentilab.evaluation.wording import METRIC_NAMES, axis_label
from sentilab.report import palette
from sentilab.report.contents import FEATURES, NGRAMS, SCALES
from sentilab.report.exhibits import marked
from sentilab.report.figures import canvas
from sentilab.report.figures.canvas import ARROWS, BARS, Chart
from sentilab.report.figures.features import draw_reproduction
from sentilab.report.figures.ngrams import draw_gain

SHORTEST = 0.01  # seconds; a logarithmic axis has no zero
MOST_KINDS = 8  # in one panel of costs


def overview(results: Results) -> Chart:
    curve, cells = results.rows["curve"], results.rows["published"]
    corpus = curve[0]["corpus"]
    figure, (left, right) = canvas.panels(["", ""], across=2, height=3)
    left.set_title(f"What phrases add on {canvas.short(corpus, 16)}")
    draw_gain(left, results, corpus)
    reproduced = sum(cell["reproduced"] for cell in cells)
    right.set_title(f"{reproduced} of {len(cells)} published accuracies reproduce")
    draw_reproduction(right, results)
    canvas.legend_below(right, across=3)
    note = (
        "Left: Cui, Mittal and Datar's classifier with phrases of up to six words. Right: Avinash "
        f"and Sivasankar's accuracies, which lie near the diagonal if they reproduce. {BARS}"
    )
    return Chart("The two papers at a glance", note, figure, curve[:1] + cells)


def ranking(results: Results) -> Chart:
    """For users' files and studies, which have no figures of their own."""
    advised = advised_corpora(results)
    corpora = distinct(
        row["corpus"]
        for row in results.rows["scores"]
        if row["corpus"] in advised or row["study"] not in (NGRAMS, FEATURES, SCALES)
    )
    rankings = [results.select("ranking", corpus=corpus) for corpus in corpora]
    titles = [title for corpus in corpora for title in (corpus, "", "")]
    height = 0.6 + 0.15 * max(map(len, rankings))
    figure, grid = canvas.panels(titles, across=3, height=height, sharey="row")
    shown = []
    for axes, (ranked, place) in zip(grid, product(rankings, range(3)), strict=True):
        metric = distinct([ranked[0]["metric"], "accuracy", "recall_neg", "macro_f1"])[place]
        rows = [results.score(row["corpus"], row["model"]) for row in ranked]
        look = canvas.series(0, "", palette.NEGATIVE if metric == "recall_neg" else "")
        canvas.close_up(axes, range(len(rows)), rows, metric, [look] * len(rows))
        canvas.list_down(axes, [marked(results, row["model"]) for row in rows])
        axes.set_xlabel(axis_label(metric))
        shown += rows
    by = " or ".join(distinct(METRIC_NAMES[ranked[0]["metric"]] for ranked in rankings))
    return Chart(f"Every model, ranked by {by}", f"{BARS} {ARROWS}", figure, shown)


def costs(results: Results) -> Chart:
    best = {corpus: rows for corpus in results.audits if (rows := _best_of_kinds(results, corpus))}
    shown = [row for rows in best.values() for row in rows]
    kinds = distinct(row["kind"] for row in shown)
    figure, grid = canvas.panels(list(best), across=2, height=1.7)
    for axes, rows in zip(grid, best.values(), strict=True):
        for row in rows:
            look = canvas.series(kinds.index(row["kind"]), "") | {"linestyle": ""}
            canvas.upright(axes, [row["seconds"]], [row], "accuracy", **look)
        names = [canvas.short(marked(results, row["model"]), 24) for row in rows]
        axes.legend(
            axes.lines,
            names,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            fontsize=6.5,
            handlelength=0.8,
            borderaxespad=0,
        )
        axes.set_ylabel("Accuracy (%)")
        axes.set_xlim(min(r["seconds"] for r in rows) / 2, max(r["seconds"] for r in rows) * 2)
        canvas.logarithmic(axes, "CPU seconds to train")
    note = (
        "The most accurate model of each kind, listed from the best down. Time includes making "
        f"the features, and all folds of one repeat. {BARS}"
    )
    return Chart("Accuracy against training time", note, figure, shown)


def _best_of_kinds(results: Results, corpus: str) -> list[Row]:
    """A model's kind is the first word of its name. Predictions made elsewhere have no time."""
    fits = {fit["model"]: fit for fit in results.select("fits", corpus=corpus)}
    best: dict[str, Row] = {}
    for row in sorted(results.select("ranking", corpus=corpus), key=lambda row: -row["accuracy"]):
        fit, kind = fits[row["model"]], row["model"].split("-")[0]
        if kind != MAJORITY and fit["fit_seconds"] is not None:
            seconds = max((fit["feature_seconds"] or 0) + fit["fit_seconds"], SHORTEST)
            best.setdefault(kind, row | {"kind": kind, "seconds": seconds})
    return list(best.values())[:MOST_KINDS]
