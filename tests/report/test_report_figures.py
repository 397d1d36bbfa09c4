from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.text import Text
from report import simulated_runs as simulated

from sentilab.evaluation.results import Results
from sentilab.report.exhibits import with_top_ngrams
from sentilab.report.figures.write import FIGURES, drawn, styled
from sentilab.workflow.stages import figure


def results_of(run):
    results = Results.load(run / "results.json")
    return with_top_ngrams(results, [run / "top-ngrams0"], results.corpora("ngrams"))


def test_the_papers_get_every_figure_in_three_formats(papers_run):
    names = FIGURES.keys() - {"ranking"} | {"confusion-hotels-5"}
    for suffix, start in (("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")):
        paths = list(papers_run.glob(f"figures/*.{suffix}"))
        assert {path.stem for path in paths} == names
        assert all(path.read_bytes().startswith(start) for path in paths)


def test_any_script_stays_text_in_svg(own_run):
    words = "".join(ElementTree.parse(own_run / "figures/telling-ngrams.svg").getroot().itertext())
    assert "=<script>" in words
    assert "好 $" in words


def test_a_figure_repeats_byte_for_byte(synthetic_run, tmp_path):
    files = {kind: tmp_path / kind for kind in ("png", "svg", "pdf", "caption")}
    shared = simulated.exhibit_inputs(synthetic_run, ["sample"])
    figure.run(**files, **shared, figure="avinash-figure-4")
    for kind, path in files.items():
        assert (
            path.read_bytes() == (synthetic_run / f"figures/avinash-figure-4.{kind}").read_bytes()
        )


def test_every_point_of_cost_is_named_and_none_is_joined(papers_run):
    with styled():
        axes = drawn("accuracy-vs-time", results_of(papers_run)).figure.axes[0]
    names = [text.get_text() for text in axes.get_legend().texts]
    assert [name.split("-")[0] for name in names] == ["nbsvm", "pa", "lm", "winnow"]
    assert [len(line.get_xdata()) for line in axes.lines] == [1, 1, 1, 1]


def test_a_useless_model_does_not_squeeze_the_others_together(papers_run):
    results = results_of(papers_run)
    with styled():
        axes = drawn("f1-by-classifier", results).figure.axes[0]
    majority = 100 * results.score("hotels", "majority")["f1"]
    assert axes.get_xlim()[0] > majority + 10
    assert f"← {majority:.1f}" in [text.get_text() for text in axes.texts]


@pytest.mark.parametrize("kind", ["papers_run", "own_run"])
def test_no_label_overlaps_another_or_leaves_its_figure(kind, request, monkeypatch):
    run, texts = request.getfixturevalue(kind), []
    monkeypatch.setattr(RendererAgg, "draw_text", lambda *_, mtext, **__: texts.append(mtext))
    results = results_of(run)
    with styled():
        for name in (path.stem for path in run.glob("figures/*.svg")):
            chart = drawn(name, results)
            texts.clear()
            FigureCanvasAgg(chart.figure).draw()
            # Text of several lines is drawn without its object, and so goes unchecked.
            boxes = [(t.get_text(), Text.get_window_extent(t).padded(-1)) for t in texts if t]
            assert boxes
            for words, box in boxes:
                assert chart.figure.bbox.count_contains(box.corners()) == 4, (name, words)
            for (one, box), (other, other_box) in combinations(boxes, 2):
                assert not box.overlaps(other_box), (name, one, other)
