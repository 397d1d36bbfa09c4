import os
import shlex
import shutil
import sys
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import yaml

from sentilab.commands.own_study import write_config

CLASSIFIERS = ("logreg", "svm-rbf", "svm-linear", "knn", "tree", "bayes")
FEATURES = {
    f"{f}-{c}{s}" for f in ("tfidf", "doc2vec") for c in CLASSIFIERS for s in ("", "-sound")
}
THRESHOLDED = ("lm-3", "lm-4", "lm-6", "lm-6-filter", "winnow")
NGRAMS = {
    *(f"pa-{n}gram-100k" for n in range(1, 7)),
    *("pa-6gram-50k", "pa-6gram-200k", "pa-6gram-100k-tuned"),
    *(name + suffix for name in THRESHOLDED for suffix in ("", "-tuned")),
}
SCALES = {"majority", "pa-one-against-all", "regression", "nbsvm-ordinal", "psp"}
SENTILAB = [sys.executable, "-m", "sentilab"]


def test_without_corpora_every_study_runs_on_the_sample(make_project):
    corpora = {name: {"generate": 1500} for name in ("sample", "sample-stars", "sample-5")}
    corpora["sample-stars"] |= {"split": "stars", "learning_curve": True, "selection_curve": True}
    corpora["sample-5"] |= {"classes": "stars"}
    project = make_project({"repeats": 1, "corpora": corpora, "statistics": {"resamples": 200}})
    terminal = project.run()
    scores = {(row["study"], row["model"]): row for row in project.table("scores.csv")}
    both = {"majority", "nbsvm"}
    assert {model for study, model in scores if study == "ngrams"} == NGRAMS | both
    assert {model for study, model in scores if study == "features"} == FEATURES | both | {"stack"}
    assert {model for study, model in scores if study == "scales"} == SCALES

    accuracy = {k[1]: float(row["accuracy"]) for k, row in scores.items() if k[0] != "scales"}
    assert accuracy["pa-3gram-100k"] > accuracy["pa-1gram-100k"] + 0.05
    assert accuracy["stack"] > accuracy["tfidf-logreg"] + 0.05 > accuracy["majority"]

    page = (project.results / "report.html").read_text()
    for shown in terminal, page:
        assert "aclImdb_v1.tar.gz" in shown
        assert "SENTILAB_DATA" in shown
    assert len(terminal.splitlines()) < 40
    assert terminal.rstrip().endswith("results/sample/report.html")
    for output in "*.csv", "*.html", "tables/*.*[a-z]", "figures/*.svg":
        files = [path for path in project.results.glob(output) if path.name[0] != "."]
        assert files
        assert all("synthetic" in path.read_text().lower() for path in files)

    assert "Nothing to be done" in project.run()


def test_snakemake_finds_nothing_to_lint_and_makes_its_own_report(again):
    assert "in a good condition" in again.run("--lint")
    again.run("--report", "snakemake.html")
    assert "scores.csv" in (again.folder / "snakemake.html").read_text()


def test_one_core_gives_the_same_bytes_as_eight(finished, make_project):
    project = make_project()
    project.call([*project.command(project.target("scores.csv")), "--cores", "1"])
    for name in "scores.csv", "claims.csv":
        assert (project.results / name).read_bytes() == (finished.results / name).read_bytes()


def test_a_users_file_from_one_command(make_project, shop_csv):
    project = make_project({"name": "my 'shop' _2_ _a_"})
    (project.folder / "default").mkdir()
    (project.folder / "home").write_text("A home in which nothing can be written.")
    project.environment["HOME"] = str(project.folder / "home")
    project.environment.pop("XDG_CACHE_HOME", None)
    lines = shop_csv.read_text().replace("body", "a {body}").splitlines()
    (project.folder / "odd {place}").mkdir()
    file = project.folder / "odd {place}" / "my 'shop' {2} <a>.csv"
    file.write_text("\n".join(lines + lines[1:50]))
    command = [
        *SENTILAB,
        "run",
        file,
        "--text",
        "a {body}",
        "--config",
        "statistics={resamples: 200}",
    ]
    assert "1,249 rows" in project.call([*command, "-n"])

    settings = project.results / "config.yaml"
    config = yaml.safe_load(settings.read_text())
    assert [corpus["split"] for corpus in config["corpora"].values()] == ["folds", "stars"]
    for run, models in zip(config["run"], (["lm-3", "nbsvm"], ["tfidf-logreg"]), strict=True):
        run["models"] = models
    settings.write_text(yaml.safe_dump(config))
    assert "You have edited" in project.call(command, check=False)
    terminal = project.call([*SENTILAB, "run", file])
    assert "Using your edited" in terminal
    assert len(project.table("scores.csv")) == 7
    shutil.copy(shop_csv, project.folder / "NEW.csv")
    project.call([sys.executable, "-m", *shlex.split(terminal.partition("Next: ")[2])])
    assert "p_positive" in (project.folder / "scored.csv").read_text()

    for split in project.results.glob("cache/splits/*/0.parquet"):
        sides = pq.read_table(split).to_pandas().groupby("group")["fold"].nunique()
        assert len(sides) > 20
        assert sides.max() == 1

    os.utime(file)
    assert "Nothing to be done" in project.call([*SENTILAB, "run", file])
    file.write_text("\n".join(lines[:-1]))
    assert "rule ingest" in project.call([*SENTILAB, "run", project.target("scores.csv"), "-n"])


def test_files_of_one_name_keep_their_own_results(shop_csv, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("results/mar-reviews/figures").mkdir(parents=True)
    files = [Path(month, "reviews.csv") for month in ("jan", "feb", "mar")]
    for file in files:
        file.parent.mkdir()
        shutil.copy(shop_csv, file)
    names = ["reviews", "feb-reviews", "mar-reviews-2"]
    assert [write_config(file, {}).parent.name for file in files] == names
    Path("results/reviews/config.yaml").unlink()
    assert [write_config(file, {}).parent.name for file in files[::-1]] == names[::-1]


def test_labels_that_say_neutral_get_three_classes(shop_csv, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reviews = pd.read_csv(shop_csv)
    words = pd.cut(reviews.pop("stars"), [0, 2, 3, 5], labels=["negative", "neutral", "positive"])
    reviews.assign(label=words).to_csv("shop.csv")
    config = yaml.safe_load(write_config(Path("shop.csv"), {}).read_text())
    assert config["corpora"]["shop"]["classes"] == 3
    assert config["run"] == [{"study": "scales", "corpora": ["shop"]}]


def test_a_tiny_file_runs_every_method_or_says_what_it_lacks(make_project):
    project = make_project({"name": "tiny"})
    rows = [
        f"the {word} one of {n},{stars}"
        for word, stars in (("ok", 5), ("no", 1))
        for n in range(10)
    ]
    (project.folder / "tiny.csv").write_text("\n".join(["text,stars", *rows[7:13]]))
    terminal = project.call([*SENTILAB, "run", "tiny.csv"], check=False)
    assert "there are 3 positive and 3 negative" in terminal
    assert not (project.results / "logs").exists()

    (project.folder / "tiny.csv").write_text("\n".join(["text,stars", *rows]))
    terminal = project.call([*SENTILAB, "run", "-j", "2", "tiny.csv"])
    assert "so that split is left out" in terminal
    assert len(terminal.splitlines()) < 30
    scores = {row["model"]: row for row in project.table("scores.csv")}
    assert scores.keys() >= FEATURES | NGRAMS
    assert float(scores["nbsvm"]["accuracy"]) == 1
