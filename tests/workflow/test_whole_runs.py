import os
import sys

import pyarrow.parquet as pq
import yaml

CLASSIFIERS = ("logreg", "svm-rbf", "svm-linear", "knn", "tree", "bayes")
FEATURES = {
    f"{f}-{c}{s}" for f in ("tfidf", "doc2vec") for c in CLASSIFIERS for s in ("", "-sound")
}
THRESHOLDED = ("lm-3", "lm-4", "lm-6", "lm-6-filter", "winnow")
NGRAMS = {
    *(f"pa-{n}gram-100k" for n in range(1, 7)),
    *("pa-6gram-50k", "pa-6gram-200k"),
    *(name + suffix for name in THRESHOLDED for suffix in ("", "-tuned")),
}
SENTILAB = [sys.executable, "-m", "sentilab"]


def test_without_corpora_every_study_runs_on_the_sample(make_project):
    project = make_project({})
    terminal = project.run()
    scores = {(row["study"], row["model"]): row for row in project.table("scores.csv")}
    both = {"majority", "nbsvm"}
    assert {model for study, model in scores if study == "ngrams"} == NGRAMS | both
    assert {model for study, model in scores if study == "features"} == FEATURES | both | {"stack"}

    accuracy = {key[1]: float(row["accuracy"]) for key, row in scores.items()}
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
    project.run("--report", "snakemake.html")
    assert "scores.csv" in (project.folder / "snakemake.html").read_text()


def test_one_core_gives_the_same_bytes_as_eight(finished, make_project):
    project = make_project()
    project.run("--cores", "1")
    for name in "scores.csv", "claims.csv":
        assert (project.results / name).read_bytes() == (finished.results / name).read_bytes()


def test_a_users_file_from_one_command(make_project, shop_csv):
    project = make_project({"name": "my 'shop' _2_"})
    lines = shop_csv.read_text().replace("body", "a {body}").splitlines()
    (project.folder / "odd {place}").mkdir()
    file = project.folder / "odd {place}" / "my 'shop' {2}.csv"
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
    assert "Using your edited" in project.call([*SENTILAB, "run", file])
    assert len(project.table("scores.csv")) == 7

    for split in project.results.glob("cache/split/*/split.parquet"):
        sides = pq.read_table(split).to_pandas().groupby("group")["fold"].nunique()
        assert len(sides) > 20
        assert sides.max() == 1

    os.utime(file)
    assert "Nothing to be done" in project.call([*SENTILAB, "run", file])
    file.write_text("\n".join(lines[:-1]))
    assert "rule ingest" in project.call([*SENTILAB, "run", file, "-n"])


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
