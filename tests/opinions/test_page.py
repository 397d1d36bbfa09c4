import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from shop import export, joined

import sentilab

MARKUP = '</script><img src=x onerror="document.title=1">'
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def page(model, tmp_path_factory):
    chromium = shutil.which("chromium") or pytest.skip("needs Chromium")
    products = [
        export(12 + n, n, 0.95, product=f"phone {n}", day=f"2024-0{1 + n % 4}-09")
        for n in range(30)
    ]
    worst = export(35, 40, 0.05, ["lens"], "Télé" + "x" * 80, "2024-05-09")
    odd = pd.DataFrame({"product": MARKUP, "text": ["The <u2>lens</u2> is awful"] * 6, "stars": 1})
    odd["day"] = "2024-05-09"
    path = tmp_path_factory.mktemp("page") / "page.html"
    with pytest.warns(match="No interval is given for 1 of the 32"):
        sentilab.summarize(model, joined(*products, worst, odd), "product", date="day", page=path)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--no-first-run", *OFFLINE]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        faults, requests = [], []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        yield page
        assert faults == []
        assert set(requests) == {path.as_uri()}


def names(page):
    return page.locator("#groups details").evaluate_all("all => all.map(e => e.dataset.name)")


def test_it_opens_with_the_whole_file(page):
    top = page.inner_text("main").split("Topics")[0]
    assert 80 < int(page.inner_text("#share").rstrip("%")) < 95
    assert "From 2024-05, the share fell" in top
    assert "★" in top
    assert page.locator(".trend circle").count() == 5


def test_groups_are_paged_sorted_and_searched(page):
    page.reload()
    assert (names(page)[0], len(names(page))) == ("phone 29", 25)
    page.click("#more")
    assert len(names(page)) == 31
    page.select_option("#order", "+name")
    assert names(page)[:3] == ["phone 0", "phone 1", "phone 2"]
    page.select_option("#order", "+high")
    assert names(page)[0].startswith("Télé")
    page.select_option("#order", "+stars")
    page.check("#small")
    assert names(page)[0] == MARKUP
    page.fill("#search", "TELE")
    assert len(names(page)) == 1
    page.fill("#search", "nothing like it")
    assert page.inner_text("#shown") == "Nothing matches."


def test_users_text_stays_text(page):
    page.reload()
    page.fill("#search", "onerror")
    page.click("#groups summary")
    assert MARKUP in page.inner_text("#groups")
    assert "The <u2>lens</u2> is awful" in page.inner_text("#groups")
    assert page.locator("img, u2").count() == 0


@pytest.mark.parametrize("width", [320, 1200])
def test_nothing_is_wider_than_the_window(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.reload()
    page.locator("details").evaluate_all("all => all.forEach(e => e.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
