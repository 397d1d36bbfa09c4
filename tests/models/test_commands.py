import csv
import io
import resource
import shutil
import subprocess
import sys

import pytest

import sentilab
from sentilab.corpora.sample import generate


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


@pytest.fixture(scope="module")
def march_csv(shop_csv):
    with (path := shop_csv.with_name("march.csv")).open("w", newline="") as file:
        new = [(review.text, review.stars) for review in generate(800, seed=3).reviews]
        csv.writer(file).writerows([("body", "stars"), *new])
    return path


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
    assert "The model has learnt" in result.stderr and "precision" not in result.stderr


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


def test_update_replaces_the_model_and_leaves_nothing_else(model, march_csv):
    assert "After it" in cli("update", model, march_csv, check=True).stdout
    assert sum(sentilab.load(model).record.updated_with.values()) > 500
    assert list(model.parent.iterdir()) == [model]


def test_two_updates_at_once_both_count(model, tmp_path):
    (tmp_path / "a.csv").write_text("text,stars\nSplendid,5\nGhastly,1\n")
    (tmp_path / "b.csv").write_text("text,stars\nPeachy,5\nVile,1\n")
    command = [sys.executable, "-m", "sentilab", "update", model]
    running = [subprocess.Popen([*command, file]) for file in tmp_path.glob("*.csv")]
    assert [each.wait() for each in running] == [0, 0]
    assert sentilab.load(model).record.updated_with == {"negative": 2, "positive": 2}


def test_no_command_overwrites_its_input(model, shop_csv, tmp_path):
    file = shutil.copy(shop_csv, tmp_path / "in.csv")
    assert refused(cli("train", file, "-o", file), "would overwrite")
    assert refused(cli("predict", model, file, "-o", file), "would overwrite")
    assert refused(cli("summarize", model, file, "--by", "id", "-o", model), "would overwrite")
    assert file.read_bytes() == shop_csv.read_bytes()


@pytest.mark.parametrize("command", ["train", "update", "predict"])
def test_a_full_disk_loses_nothing(model, shop_csv, march_csv, tmp_path, command):
    (output := tmp_path / "out.csv").write_text("earlier results")
    arguments = {
        "train": [shop_csv, "-o", model],
        "update": [model, march_csv],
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
