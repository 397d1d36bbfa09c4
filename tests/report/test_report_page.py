import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from report import simulated_runs as simulated
from report.simulated_runs import HOSTILE, RULES

from sentilab.report.page.graph import rule_graph
from sentilab.report.page.provenance import settings_text


def html(run):
    return (run / "report/report.html").read_text(encoding="utf-8")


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
    address = (run / "report/report.html").as_uri()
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
    verdicts = pd.read_csv(papers_run / "evaluate/claims.csv")["verdict"]
    shown = re.findall(r'class="box ([a-z-]+)"', html(papers_run))
    assert sorted(shown) == sorted(verdicts.str.replace(" ", "-"))
    for table in papers_run.glob("tables/*.csv"):
        assert f"tables/{table.stem}<" in html(papers_run)
    for phrase in ("hotels stands in for", "92.57 published for", "nbsvm = 0.7"):
        assert phrase in words(papers_run)


def test_an_analyst_is_told_first_which_method_leads_and_by_how_much(own_run):
    accuracy = pd.read_csv(own_run / "evaluate/scores.csv").groupby("model")["accuracy"].first()
    top = words(own_run).split("Accuracy of every model")[0]
    assert f"nbsvm is the most accurate, with {100 * accuracy['nbsvm']:.1f}% right" in top
    for rival in ("tfidf-logreg", "majority"):
        assert f"against {rival} +{100 * (accuracy['nbsvm'] - accuracy[rival]):.1f} [" in top
    assert "the runner-up" in top
    assert "reproduced" not in words(own_run)


def test_only_a_real_lead_is_called_clear(tmp_path):
    models = {"features": {"nbsvm": 0.93, "twin": 0.93, "majority": None}}
    corpora = {"shop": simulated.Corpus(models, description="text from body")}
    top = words(simulated.run(tmp_path, corpora))
    assert "no clear lead over the runner-up" in top
    assert "a clear lead over always guessing" in top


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
    implied = 4 + 1 + 1 + 1  # from split to the features, classify and evaluate; evaluate to report
    assert len(graph["arrows"]) == sum(map(len, RULES.values())) - implied
