"""One figure, by its name, in every format."""

import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import matplotlib.style

from sentilab.evaluation.results import Results
from sentilab.evaluation.wording import printable
from sentilab.report import palette
from sentilab.report.contents import CONFUSION
from sentilab.report.exhibits import NOTHING, warnings_for
from sentilab.report.figures import features, general, ngrams, scales
from sentilab.report.figures.canvas import STYLE, Chart

FIGURES: dict[str, Callable[[Results], Chart]] = {
    "overview": general.overview,
    "ranking": general.ranking,
    "accuracy-vs-time": general.costs,
    "f1-by-order": ngrams.by_order,
    "f1-by-features": ngrams.by_features,
    "f1-by-classifier": ngrams.by_classifier,
    "learning-curve": ngrams.curve,
    "feature-selection": ngrams.selection,
    "telling-ngrams": ngrams.top_ngrams,
    "avinash-figure-3": partial(features.accuracy, number=3, features="tfidf"),
    "avinash-figure-4": partial(features.accuracy, number=4, features="doc2vec"),
    "published-vs-measured": features.reproduction,
    "accuracy-by-labels": features.labels,
    "scales": scales.scores,
}
# Without dates, the same results give the same bytes.
METADATA: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def write_figure(name: str, results: Results, files: dict[str, Path], caption: Path) -> None:
    """`files` are by format."""
    with styled():
        chart = drawn(name, results)
        for kind, path in files.items():
            chart.figure.savefig(path, format=kind, metadata=METADATA[kind])
    about = {"name": name, "title": chart.title, "note": chart.note, "empty": not chart.shown}
    caption.write_text(json.dumps(about), encoding="utf-8")


@contextmanager
def styled() -> Iterator[None]:
    """This project's style, whatever the user's matplotlibrc says."""
    with matplotlib.style.context(STYLE, after_reset=True), warnings.catch_warnings():
        # PDF and PNG show a box where no font has the character; SVG keeps the character.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def drawn(name: str, results: Results) -> Chart:
    """A finished figure, laid out once for all formats."""
    if name.startswith(CONFUSION):
        chart = scales.confusion(results, name.removeprefix(CONFUSION))
    else:
        chart = FIGURES[name](results)
    corpora = [row["corpus"] for row in chart.shown]
    models = [row["model"] for row in chart.shown if "model" in row]
    if lines := warnings_for(results, corpora, models) if chart.shown else [NOTHING]:
        words = "\n".join(map(printable, lines))
        chart.figure.suptitle(words, color=palette.MUTED, fontsize=7, wrap=True)
    if engine := chart.figure.get_layout_engine():
        engine.execute(chart.figure)
    chart.figure.set_layout_engine(None)
    return chart
