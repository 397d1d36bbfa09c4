import re
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from report import simulated_runs as simulated
from report.simulated_runs import HOSTILE, RULES

from sentilab.evaluation.advice import advice
from sentilab.evaluation.results import Results
from sentilab.evaluation.summary import summary_text
from sentilab.report.page import build
from sentilab.report.page.graph import rule_graph
from sentilab.report.page.provenance import settings_text


def html(run):
    return (run / "report.html").read_text(encoding="utf-8")


def words(run):
    return " ".join(re.sub("<[^>]*>", "", html(run).split("<main>")[1]).split())


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.mark.parametrize("kind", ["papers_run", "own_run"])
def test_the_page_loads_alone_and_fits_any_screen(browser, kind, request):
    run = request.getfixturevalue(kind)
    address = (run / "report.html").as_uri()
    page, complaints, requests = browser.new_page(), [], []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: complaints.append(complaint))
    page.on("request", lambda sent: requests.append(sent.url))
    page.goto(address)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    drawn = page.evaluate("[...document.images].filter(image => image.naturalWidth).length")
    assert drawn == len(list(run.glob("figures/*.svg")))
    assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")
    assert page.locator("script").count() == 0
    assert (HOSTILE in page.text_content("main")) == (kind == "own_run")
    assert complaints == []
    assert [url for url in requests if not url.startswith("data:")] == [address]


def test_every_verdict_and_table_is_on_the_page(papers_run):
    verdicts = pd.read_csv(papers_run / "claims.csv")["verdict"]
    shown = re.findall(r'class="box ([a-z-]+)"', html(papers_run))
    assert sorted(shown) == sorted(verdicts.str.replace(" ", "-"))
    for table in papers_run.glob("tables/*.csv"):
        assert f"tables/{table.stem}<" in html(papers_run)
    for phrase in ("stand in for it", "92.57 published for", "nbsvm = 0.7", "Section 5, finding 1"):
        assert phrase in words(papers_run)
    assert "3,020,000 n-grams. Here, hotels has 3,000 and 300,000" in words(papers_run)


def test_an_analyst_sees_the_whole_answer_without_scrolling(browser, own_run):
    page = browser.new_page(viewport={"width": 375, "height": 667})
    page.goto((own_run / "report.html").as_uri())
    command = page.locator(".answer pre")
    assert command.text_content().startswith("sentilab predict results/shop/best.model")
    assert command.bounding_box()["y"] < 667


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_an_analyst_is_told_first_what_to_use_and_how_it_errs(tmp_path, classes):
    corpus = simulated.Corpus({"mine": {"nbsvm": 0.8, "majority": None}}, classes=classes, own=True)
    run = simulated.run(tmp_path, {"shop": corpus}, draw=False)
    rows = pd.read_parquet(run / "corpus0/predictions0")
    right = (rows["label"] == rows["predicted"]).mean()
    missed = (rows["predicted"][rows["label"] < classes // 2] >= classes // 2).mean()
    top = words(run).split("All the methods")[0]
    for text in (top, (run / "summary.txt").read_text()):
        assert "use nbsvm." in text.lower()
        assert f" {right:.1%} " in text
        assert re.search(f" {missed:.1%} of (the )?complaints", text)
    assert "clearly ahead of every other method" in top


@pytest.mark.parametrize(
    ("models", "expected"),
    [
        ({"nbsvm": 0.93, "pa-twin": 0.93}, "These reviews cannot tell it from"),
        ({"nbsvm": 0.85, "tfidf-knn": 0.93}, "tfidf-knn ranks higher ("),
        ({"nbsvm": 0.5, "pa-coin": 0.5}, "No method is clearly better than guessing."),
    ],
)
def test_an_analyst_is_told_when_the_choice_is_not_plain(tmp_path, models, expected):
    corpus = simulated.Corpus({"mine": models | {"majority": None}}, own=True)
    assert expected in words(simulated.run(tmp_path, {"shop": corpus}, draw=False))


def test_the_errors_told_are_those_of_the_saved_model(own_run):
    results = Results.load(own_run / "results.json")
    in_study = advice(results, HOSTILE)["score"]
    in_study["recall_neg_low"] = in_study["recall_neg_high"]  # so that Wilson's interval stands
    saved = {"corpus": HOSTILE, "command": "", "confusion": [[60, 40], [10, 890]]}
    run = {"name": "shop", "settings": {}, "jobs": [], "left_out": [], "best": saved}
    assert "Misses 40.0% of the complaints" in summary_text(results, saved)
    page = " ".join(re.sub("<[^>]*>", "", build.html(results, [], [], run)).split())
    assert "95.0% are judged right" in page
    assert "40.0% of complaints are missed 30.8 to 49.9%, on 100 negative reviews" in page


def test_a_split_by_stars_stays_off_the_first_screen(tmp_path):
    corpus = simulated.Corpus({"ngrams": simulated.NGRAMS}, 300, own=True)
    corpora = {"shop-stars": replace(corpus, split="stars"), "shop": corpus}
    run = simulated.run(tmp_path, corpora, draw=False)
    assert html(run).count('<section class="answer">') == 1
    assert "shop-stars" not in (run / "summary.txt").read_text()
    assert "shop-stars is a harder test" in words(run).split("All the methods")[1]


def test_a_researchers_study_is_reported_without_the_papers(tmp_path):
    def claim(says, rival):
        comparison = {"first": ["chars"], "second": [rival]}
        return {"says": says, "expects": "better", "comparisons": [comparison]}

    claims = {"wins": claim("Characters win", "outside"), "lacks": claim("It beats all", "nbsvm")}
    elsewhere = dict.fromkeys(["feature_seconds", "fit_seconds", "predict_seconds", "chosen"])
    facts = dict.fromkeys(["chars", "outside"], elsewhere | {"features": None})
    corpus = simulated.Corpus({"mine": {"chars": 0.9, "outside": 0.8}}, facts=facts)
    run = simulated.run(tmp_path, {"imdb": corpus}, {"mine": {"claims": claims}})
    assert re.search("Characters win .*✓ holds .* Not judged.*: It beats all", words(run))
    assert "nothing to show" in (run / "figures/accuracy-vs-time.svg").read_text()
    texts = [words(run), *(path.read_text() for path in run.glob("tables/*.md"))]
    assert not re.search("Cui|Avinash|paper", " ".join(texts))


def test_no_path_of_this_machine_is_shown(own_run):
    assert "reviews.csv" in html(own_run)
    assert str(own_run) not in html(own_run)
    settings = {"a": [Path("/home/me/x.csv"), r"C:\me\y.csv"], "b": "https://example.org/z.zip"}
    assert settings_text(settings) == "a: [x.csv, y.csv]\nb: https://example.org/z.zip\n"


def test_rules_are_drawn_below_those_they_need_and_apart():
    graph = rule_graph([{"rule": rule, "after": after} for rule, after in RULES.items()])
    places, (width, height) = graph["rules"], graph["box"]
    for rule, (x, y) in places.items():
        assert all(places[parent][1] < y for parent in RULES[rule])
        near = [r for r, (a, b) in places.items() if abs(a - x) < width and abs(b - y) < height]
        assert near == [rule]
    implied = 4 + 1 + 1  # from split to the features, classify and score
    assert len(graph["arrows"]) == sum(map(len, RULES.values())) - implied


def test_the_saved_models_intervals_are_as_wide_as_the_studys_on_as_many_reviews(own_run):
    results = Results.load(own_run / "results.json")
    score = advice(results, HOSTILE)["score"]
    low, high = (2 * score[f"accuracy_{end}"] - score["accuracy"] for end in ("low", "high"))
    score |= {"accuracy_low": low, "accuracy_high": high}  # as if products counted for much
    told = advice(results, HOSTILE, {"corpus": HOSTILE, "confusion": score["confusion"]})["score"]
    assert told["accuracy_high"] - told["accuracy_low"] == pytest.approx(high - low, rel=0.05)
