import io
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from shop import export, joined

import sentilab
from sentilab import SentilabError, cli

ROOT = Path(__file__).parents[2]
RELEASED = "reviews positive_share share_low share_high predicted_positive praised criticised"


def run(*arguments):
    return CliRunner().invoke(cli.sentilab, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    reviews = joined(export(60, 1), export(40, 2, 0.2, product="007"), export(3, 3, product=None))
    reviews["shop"] = np.where(reviews.index % 2, "east", "west")
    reviews.loc[0, "text"] = None
    reviews.to_csv(tmp_path / "new.csv", index=False)
    return tmp_path / "new.csv"


def test_the_command_and_python_agree(model, model_file, file):
    reviews = pd.read_csv(file, dtype={"product": str})
    for command in "summarize", "topics":
        result = run(command, model_file, file, "--by", "Product", "--by", "shop")
        printed = pd.read_csv(io.StringIO(result.stdout), dtype={"product": str}).fillna("")
        returned = getattr(sentilab, command)(model, reviews, ["product", "shop"]).fillna("")
        assert printed.values.tolist() == returned.values.tolist()
        assert list(printed)[:2] == ["product", "shop"]
        assert "Rows without a text, left out: 1." in result.stderr


def test_the_table_keeps_its_columns_and_needs_no_groups(model, file):
    table = sentilab.summarize(model, file, "product")
    assert list(table)[:8] == ["product", *RELEASED.split()]
    assert table[["product", "reviews"]].values.tolist() == [["alpha", 59], ["007", 40], ["", 3]]
    assert sentilab.summarize(model, file)["reviews"].tolist() == [102]
    clash = pd.read_csv(file).rename(columns={"shop": "praised"})
    assert sentilab.summarize(model, clash, "praised")["praised_input"].tolist() == ["east", "west"]


def test_grouping_by_the_text_still_reads_the_text(model_file, file):
    assert "text: 'text'" in run("summarize", model_file, file, "--by", "text").stderr


def test_stars_play_no_part_in_a_share(model, file):
    reviews = pd.read_csv(file)
    shares = [sentilab.summarize(model, each) for each in (reviews, reviews[["text"]])]
    pd.testing.assert_frame_equal(shares[0].drop(columns="mean_stars"), shares[1])


@pytest.mark.filterwarnings("ignore:The model cannot read")
def test_a_model_of_format_1_is_summarized(reviews):
    unseen = pd.DataFrame(reviews[:600])[["text", "stars"]]
    [row] = sentilab.summarize(ROOT / "tests/models/format-1/nbsvm.model", unseen).itertuples()
    assert 0 < row.share_low < (unseen["stars"] > 3).mean() < row.share_high


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"model": None}, "`model` must be"),
        ({"reviews": ["A text."]}, "`reviews` must be a DataFrame or a path, not a list"),
        ({"reviews": pd.DataFrame({"text": [None, " "]})}, "no review with a text"),
        ({"by": 3}, "`by` must be"),
        ({"by": "brand"}, "no column 'brand'"),
        ({"date": "product"}, "'product' cannot be read as dates"),
        ({"date": "day", "date_order": "us"}, "`date_order` must be"),
        ({"topics": {"price": 3}}, "`topics` must be"),
        ({"topics": "price="}, "'price' needs a name and words"),
        ({"page": "out.csv"}, "`page` must be"),
        ({"txet": "body"}, "txet"),
    ],
)
def test_a_wrong_argument_is_named(model, file, arguments, message):
    with pytest.raises(SentilabError, match=message):
        sentilab.summarize(**{"model": model, "reviews": file} | arguments)


@pytest.mark.parametrize("command", ["summarize", "topics"])
def test_no_input_is_overwritten(model_file, file, command):
    with pytest.raises(SentilabError, match="would overwrite"):
        run(command, model_file, file, "-o", file)


def test_the_manuals_examples(tmp_path, monkeypatch, capsys):
    def blocks(language):
        manual = (ROOT / "docs/opinions.md").read_text(encoding="utf-8")
        return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)

    monkeypatch.chdir(tmp_path)
    exports = [export(200, n, 0.7, product=f"p{n}", day=f"2024-0{n}-01") for n in range(1, 5)]
    joined(*exports).rename(columns={"day": "date"}).to_csv("reviews.csv", index=False)
    [python], [commands] = blocks("python"), blocks("sh")
    exec(python, {})
    assert "battery" in capsys.readouterr().out
    assert "Positive share by month" in Path("opinions.html").read_text(encoding="utf-8")
    for line in commands.splitlines():
        assert run(*shlex.split(line, comments=True)[1:]).exit_code == 0
