from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.text import Text
from report.simulated_runs import stage

from sentilab.evaluation.results import Results
from sentilab.pipeline.stages import figures
from sentilab.report.exhibits import read_telling
from sentilab.report.figures.write import plates, styled


def telling(run):
    corpus = next(iter(Results.load(run / "evaluate").audits))
    return {corpus: run / "corpus0/telling"}


def test_the_papers_get_every_figure_in_three_formats(papers_run):
    names = {
        *("overview", "accuracy-vs-time", "published-vs-measured", "learning-curve"),
        *("f1-by-order", "f1-by-features", "f1-by-classifier", "telling-ngrams"),
        *("avinash-figure-3", "avinash-figure-4"),
    }
    for suffix in ("svg", "pdf", "png"):
        assert {path.stem for path in papers_run.glob(f"figures/*.{suffix}")} == names


def test_any_script_stays_text_in_svg(own_run):
    words = "".join(ElementTree.parse(own_run / "figures/telling-ngrams.svg").getroot().itertext())
    assert "=<script>" in words
    assert "好 $" in words


def test_figures_repeat_byte_for_byte(synthetic_run, tmp_path):
    arguments = {"evaluation": synthetic_run / "evaluate", "telling": telling(synthetic_run)}
    again = stage(figures, tmp_path / "again", synthetic=True, **arguments)
    first = {path.name: path.read_bytes() for path in (synthetic_run / "figures").iterdir()}
    assert {path.name: path.read_bytes() for path in again.iterdir()} == first


@pytest.mark.parametrize("kind", ["papers_run", "own_run"])
def test_no_label_overlaps_another_or_leaves_its_figure(kind, request, monkeypatch):
    run, drawn = request.getfixturevalue(kind), []
    monkeypatch.setattr(RendererAgg, "draw_text", lambda *_, mtext, **__: drawn.append(mtext))
    with styled():
        for plate in plates(Results.load(run / "evaluate"), read_telling(telling(run)), True):
            drawn.clear()
            FigureCanvasAgg(plate.figure).draw()
            boxes = [(text.get_text(), Text.get_window_extent(text).padded(-1)) for text in drawn]
            assert boxes
            for words, box in boxes:
                assert plate.figure.bbox.count_contains(box.corners()) == 4, (plate.name, words)
            for (one, box), (other, other_box) in combinations(boxes, 2):
                assert not box.overlaps(other_box), (plate.name, one, other)
