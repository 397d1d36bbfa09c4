import csv
import io
import os
import resource
import shutil
import subprocess
import sys
import time
from subprocess import PIPE

import numpy as np
import pytest

import sentilab
from sentilab.cli import sentilab as commands
from sentilab.commands.printing import score_table
from sentilab.corpora.sample import generate
from sentilab.models import progress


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


@pytest.mark.parametrize("classes", ["2", "stars"])
def test_once_compiled_train_and_predict_start_no_heavy_library(classes, shop_csv, tmp_path):
    model, timing = tmp_path / "m", os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    for arguments in (
        ["train", shop_csv, "-o", model, "--classifier", "nbsvm", "--classes", classes],
        ["predict", model, shop_csv],
    ):
        cli(*arguments, check=True)
        lines = cli(*arguments, env=timing, check=True).stderr.splitlines()
        imported = {line.split("|")[-1].strip() for line in lines}
        assert "sentilab.compiled.objects" in imported
        assert not imported & {"numba", "sklearn", "scipy", "pandas", "snakemake", "pydantic"}


def test_piped_lines_are_answered_as_they_come(model):
    command = [sys.executable, "-m", "sentilab", "predict", model]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1) as process:
        answers = csv.DictReader(process.stdout)
        for line, sentiment in ("The lid is awful.", "negative"), ("It is great.", "positive"):
            print(line, file=process.stdin)
            assert next(answers)["sentiment"] == sentiment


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


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """A command in this process, which is quicker. Returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        commands([*map(str, arguments)], standalone_mode=False)
        return capsys.readouterr()

    return run


def test_update_skips_what_is_learnt_and_can_write_a_new_file(run, model, shop_csv, march_csv):
    before = model.read_bytes()
    assert "nothing new" in run("update", model, shop_csv).err
    assert "Saved new.model" in run("update", model, march_csv, "-o", "new.model").err
    assert model.read_bytes() == before
    assert "Skipped" in run("update", "new.model", march_csv).err
    assert "Updated with:" in run("info", "new.model").out


def test_only_a_model_is_replaced(run, model, shop_csv, march_csv, tmp_path):
    (thesis := tmp_path / "thesis.txt").write_text("Years of work")
    for command in ("train", shop_csv), ("update", model, march_csv):
        with pytest.raises(sentilab.SentilabError, match="not a sentilab model, so it is not"):
            run(*command, "-o", thesis)
    assert thesis.read_text() == "Years of work"
    assert "--classes stars" in run("train", shop_csv, "-o", model).err


@pytest.mark.parametrize(
    ("output", "phrase"), [("out.docx", "which format"), ("no/out.csv", "Cannot write")]
)
def test_a_bad_output_is_refused_before_anything_is_read(run, output, phrase, tmp_path):
    commands = [[name, "absent", "absent.csv", "-o"] for name in ("predict", "summarize", "topics")]
    for command in [*commands, ["train", "absent.csv", "-o", "m", "--held-out"]]:
        with pytest.raises(sentilab.SentilabError, match=phrase):
            run(*command, output)
    with pytest.raises(sentilab.SentilabError, match="missing or read-only"):
        run("summarize", "absent", "absent.csv", "-o", "no/page.html")
    assert list(tmp_path.iterdir()) == []


def test_stars_add_their_columns_and_unreadable_rows_are_counted(run, shop_csv, tmp_path):
    assert "Mean error" in run("train", shop_csv, "-o", "m", "--classes", "stars").out
    (tmp_path / "new.txt").write_text("The lid is awful. Save your money.\n太差了\n", "utf-8")
    printed = run("predict", "m", "new.txt", "-o", "out.csv")
    bad, blank = rows((tmp_path / "out.csv").read_text("utf-8-sig"))
    added = ["sentiment", "p_positive", "p_neutral", "p_negative", "predicted_stars"]
    assert list(bad) == ["text", *added] and not any(blank[name] for name in added)
    assert sum(float(bad[name]) for name in added[1:4]) == pytest.approx(1, abs=1e-5)
    assert bad["predicted_stars"] in "12" and bad["sentiment"] == "negative"
    assert "1 scored, 1 unreadable, 0 empty" in printed.err


def test_a_model_remembers_how_its_file_was_read(run, texts, labels, tmp_path):
    words = ["olumlu" if label else "olumsuz" for label in labels]
    for name, part in ("a.csv", slice(100)), ("b.csv", slice(50, 200)):
        with (tmp_path / name).open("w", newline="") as file:
            table = zip(texts[part], texts[::-1][part], words[part], strict=True)
            csv.writer(file).writerows([("pros", "remarks", "karar"), *table])
    told = ["--text", "pros", "--label", "karar", "--positive", "olumlu", "--negative", "olumsuz"]
    run("train", "a.csv", "-o", "m", *told)
    scored = run("predict", "m", "b.csv", "-o", "out.csv").err
    assert "has learnt 50 of" in scored and "Scores on the 100 other reviews" in scored
    assert "with 100 more reviews" in run("update", "m", "b.csv").err
    info = run("info", "m").out
    for fact in "text: 'pros'", "positive: 'olumlu'", "100 reviews", "format 2", "recall":
        assert fact in info


def test_a_wrong_label_sorts_to_the_top_of_the_held_out_rows(run, shop_csv, tmp_path):
    wrong = "The lid is great. The finish is excellent. The size is good. Well worth the money."
    extra = f'x,p,"{wrong}",1\ny,p,"{wrong}",1\nz,p,,5\n'
    (tmp_path / "in.csv").write_text(shop_csv.read_text() + extra)
    run("train", "in.csv", "-o", "m", "--held-out", "out.csv")
    *written, empty = rows((tmp_path / "out.csv").read_text("utf-8-sig"))
    assert len(written) == 1202 and not empty["sentiment"]
    assert written[-1]["p_positive"] == written[-2]["p_positive"]
    ranked = sorted(written, key=lambda row: -float(row["disagreement"]))
    assert {"x", "y"} <= {row["id"] for row in ranked[:8]}
    rated = [row for row in written if row["stars"] != "3"]
    right = sum((row["sentiment"] == "positive") == (row["stars"] > "3") for row in rated)
    assert right / len(rated) == pytest.approx(sentilab.load("m").held_out.accuracy, abs=0.01)


def test_missing_a_class_is_not_reported_as_a_success():
    table = score_table(np.array([[0, 5], [0, 95]]), ["negative", "positive"], "nbsvm")
    assert "never finds" in table and "all 5 negative" in table and "no more accurate" in table
    assert "Warning" not in score_table(np.array([[4, 1], [1, 94]]), ["negative", "positive"], "x")


def test_only_long_work_shows_progress(caplog, monkeypatch):
    with progress.progress(lambda: "Quick"):
        pass
    monkeypatch.setattr(progress, "FIRST", 0)
    with progress.progress(lambda: "Slow"):
        while not caplog.messages:
            time.sleep(0.01)
    assert [message.split()[0] for message in caplog.messages] == ["Slow"]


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
