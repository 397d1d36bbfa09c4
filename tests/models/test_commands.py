import csv
import io
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sentilab


def cli(*arguments, text=None, **options):
    command = [sys.executable, "-m", "sentilab", *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, text=True, **options)


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def refused(result, phrase):
    assert result.returncode != 0
    assert phrase in result.stderr
    assert "Traceback" not in result.stderr
    return not result.stdout


@pytest.fixture(scope="module")
def training(shop_csv):
    return cli("train", shop_csv, "-o", shop_csv.with_suffix(".model"), check=True)


@pytest.fixture
def model(shop_csv, training, tmp_path):
    return shutil.copy(shop_csv.with_suffix(".model"), tmp_path / "shop.model")


def test_train_accounts_for_every_row_and_shows_the_majority(training):
    assert "text: 'body', label: 'stars', group: 'product'" in training.stderr
    assert "1,200 rows:" in training.stderr
    assert "of other products" in training.stdout
    assert "majority" in training.stdout


def test_predict_keeps_every_row_and_column_and_scores_them(model, shop_csv):
    result = cli("predict", model, shop_csv)
    written, given = rows(result.stdout), rows(shop_csv.read_text())
    assert list(written[0]) == [*given[0], "sentiment", "p_positive"]
    assert [{name: row[name] for name in given[0]} for row in written] == given
    expected = sentilab.load(model).p_positive([row["body"] for row in given])
    assert [float(row["p_positive"]) for row in written] == pytest.approx(expected, abs=1e-6)
    assert "accuracy" in result.stderr


def test_predict_explains_lines_from_standard_input(model):
    result = cli(
        "predict", model, "--explain", text="Well, the lid is not good.\nThe lid is good.\n"
    )
    bad, good = rows(result.stdout)
    assert (bad["sentiment"], good["sentiment"]) == ("negative", "positive")
    assert "is not good" in bad["phrases_against"]


def test_empty_text_gets_no_sentiment_and_an_old_label_is_kept(model):
    empty, formula = rows(cli("predict", model, text="text,sentiment\n,pos\n=1+1,neg\n").stdout)
    assert empty == {"text": "", "sentiment_input": "pos", "sentiment": "", "p_positive": ""}
    assert formula["text"] == "'=1+1"


def test_predict_starts_without_the_heavy_libraries(model):
    command = [sys.executable, "-X", "importtime", "-m", "sentilab", "predict", model]
    imports = subprocess.run(command, input="Fine", capture_output=True, text=True).stderr
    assert "sentilab.models" in imports
    assert not any(name in imports for name in ("sklearn", "pandas", "snakemake", "matplotlib"))


def test_help_imports_no_library():
    command = [sys.executable, "-X", "importtime", "-m", "sentilab", "train", "--help"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert "--classifier" in result.stdout
    assert "numpy" not in result.stderr


def test_update_replaces_the_model_and_leaves_nothing_else(model, shop_csv):
    assert "After it" in cli("update", model, shop_csv, check=True).stdout
    assert sum(sentilab.load(model).updated_with) > 1000
    assert list(model.parent.iterdir()) == [model]


def test_two_updates_at_once_both_count(model, tmp_path):
    (tmp_path / "new.csv").write_text("text,stars\nSplendid,5\nGhastly,1\n")
    command = [sys.executable, "-m", "sentilab", "update", model, tmp_path / "new.csv"]
    assert [each.wait() for each in [subprocess.Popen(command) for _ in range(2)]] == [0, 0]
    assert sentilab.load(model).updated_with == (2, 2)


def test_summarize_as_a_table_and_a_page(model, shop_csv, tmp_path):
    table = rows(cli("summarize", model, shop_csv, "--by", "Product").stdout)
    assert sum(int(row["reviews"]) for row in table) == 1200
    assert all(
        float(r["share_low"]) <= float(r["positive_share"]) <= float(r["share_high"]) for r in table
    )
    (tmp_path / "odd.csv").write_text("product,text\n<script>x</script>,The lid is good.\n")
    cli("summarize", model, tmp_path / "odd.csv", "--by", "product", "-o", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_no_command_overwrites_its_input(model, shop_csv, tmp_path):
    file = shutil.copy(shop_csv, tmp_path / "in.csv")
    assert refused(cli("train", file, "-o", file), "would overwrite")
    assert refused(cli("predict", model, file, "-o", file), "would overwrite")
    assert refused(cli("summarize", model, file, "--by", "id", "-o", model), "would overwrite")
    assert file.read_bytes() == shop_csv.read_bytes()


@pytest.mark.parametrize("command", ["train", "update", "predict"])
def test_a_full_disk_loses_nothing(model, shop_csv, tmp_path, command):
    (output := tmp_path / "out.csv").write_text("earlier results")
    arguments = {
        "train": [shop_csv, "-o", model],
        "update": [model, shop_csv],
        "predict": [model, shop_csv, "-o", output],
    }[command]
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert refused(cli(command, *arguments, preexec_fn=no_room), "File too large")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_mistakes_get_plain_errors(model, shop_csv, tmp_path):
    assert refused(cli("predict", shop_csv, model), "not a sentilab model")
    assert refused(cli("predict", tmp_path / "absent", shop_csv), "No such file")
    assert refused(cli("train", shop_csv, "-o", model, "--text", "bdy"), "The columns are")
    assert refused(cli("train", shop_csv, "-o", tmp_path / "no" / "m"), "missing or read-only")
    assert refused(cli("train", shop_csv), "Missing option")


def test_a_read_only_install_still_works(model, tmp_path):
    # A file where each cache folder would be stops even root from writing there.
    library = tmp_path / "install" / "sentilab"
    source = Path(sentilab.__file__).parent
    shutil.copytree(source, library, ignore=shutil.ignore_patterns("__pycache__"))
    for package in library.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    blocked = str(library / "__pycache__")
    environment = {"PYTHONPATH": str(library.parent), "HOME": blocked, "XDG_CACHE_HOME": blocked}
    assert ",positive," in cli("predict", model, text="The lid is good.", env=environment).stdout
