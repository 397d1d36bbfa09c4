"""The manual's examples, run as a researcher would."""

import csv
import re
import sys

import pandas as pd
import pytest
import yaml
from encoder.tiny_encoder import write_encoder
from workflow.conftest import ROOT

import sentilab
from sentilab.corpora.sample import generate

MANUAL = (ROOT / "docs/studies.md").read_text()
QUICK = {"repeats": 1, "statistics": {"resamples": 200}}


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


OWN, CLAIMS, TRANSFER, OUTSIDE = examples("yaml")


def write_reviews(path, seed, flipped=False):
    reviews = generate(300, seed).reviews
    rows = [(each.text, 6 - each.stars if flipped else each.stars) for each in reviews]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("text", "stars"), *rows])
    return [(text, stars) for text, stars in rows if stars != 3]


@pytest.fixture
def study(make_project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_reviews(tmp_path / "reviews.csv", seed=1)
    (tmp_path / "claims.yaml").write_text(CLAIMS)
    return lambda example: make_project(yaml.safe_load(example) | QUICK)


def test_own_features_and_claims_get_a_report(study, tmp_path, capsys):
    tested, project = write_reviews(tmp_path / "new.csv", seed=2), study(OWN)
    project.run()
    assert [row["claim"] for row in project.table("claims.csv")] == ["words-beat-letters"]
    assert "NBSVM beats character n-grams" in (project.results / "report.html").read_text()
    assert sum(row["model"] == "char-logreg" for row in project.table("tables/validation.csv")) == 2

    [example] = examples("python")
    exec(example, {})
    assert "char-logreg" in capsys.readouterr().out
    rows = sentilab.load_results(project.results).predictions("shop", "char-logreg")
    assert list(rows) == ["id", "repeat", "fold", "label", "predicted", "score", "text"]
    assert list(zip(rows["text"], rows["label"], strict=True)) == [(t, s > 3) for t, s in tested]
    assert rows["score"].nunique() == len(rows)


def test_one_corpus_trains_and_another_tests(study, tmp_path):
    tested, project = write_reviews(tmp_path / "new.csv", seed=2, flipped=True), study(TRANSFER)
    project.score()
    scores = {row["corpus"]: row for row in project.table("scores.csv")}
    assert int(scores["across"]["n_test"]) == int(scores["autumn"]["n_test"]) == len(tested)
    assert float(scores["across"]["accuracy"]) < 0.45 < 0.6 < float(scores["autumn"]["accuracy"])


def test_predictions_made_elsewhere_are_scored_and_tracked(study, tmp_path):
    tested, project = write_reviews(tmp_path / "new.csv", seed=2), study(OUTSIDE)

    def accuracy(right):
        said = [
            (text, "positive" if (stars > 3) == right else "negative") for text, stars in tested
        ]
        pd.DataFrame(said[::-1], columns=["text", "sentiment"]).to_csv("answers.csv", index=False)
        project.score()
        return project.table("scores.csv")[0]["accuracy"]

    assert (accuracy(right=True), accuracy(right=False)) == ("1", "0")


def test_flipping_the_test_labels_changes_no_prediction(study, tmp_path):
    models = ["pa-6gram-100k", "winnow-tuned", "lm-6-filter", "doc2vec-logreg", "stack"]
    run = [{"study": "features", "corpora": ["shop"], "models": models}]
    features = {"ngrams": {"min_df": 2}, "doc2vec": {"epochs": 3}, "doc2vec-sound": {"epochs": 3}}
    project, found = study(OUTSIDE), []
    for flipped in False, True:
        write_reviews(tmp_path / "new.csv", seed=2, flipped=flipped)
        project.score(run=run, features=features, models={})
        found.append(pd.read_parquet(project.results / "predictions/shop"))
    assert found[0]["id"].value_counts().min() == len(models) + 2
    assert (found[0].pop("label") != found[1].pop("label")).all()
    pd.testing.assert_frame_equal(*found, check_exact=True)


def test_the_workflow_is_a_module(make_project, tmp_path):
    [example] = examples("snakemake")
    (tmp_path / "Snakefile").write_text(example)
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "count.txt",
        "--cores",
        "2",
        "--force-use-threads",
    ]
    make_project().call(command)
    assert (tmp_path / "count.txt").read_text().strip() == "2"


def test_pretrained_rows_share_one_encoding_and_answer_as_if_they_did_not(study, tmp_path, texts):
    write_reviews(tmp_path / "new.csv", seed=2)
    tiny = {"method": "encoder", "encoder": str(write_encoder(tmp_path / "tiny", texts))}
    project = study(OUTSIDE)
    project.environment["SENTILAB_ENCODERS"] = str(tmp_path / "converted")
    project.score(
        features={"encoder": tiny, "on-demand": tiny | {"ahead": False}},
        models={"lazy": {"features": "on-demand", "classifier": "sentilab.Hybrid"}},
        run=[
            {
                "study": "features",
                "corpora": ["shop"],
                "models": ["encoder-logreg", "hybrid", "lazy"],
            }
        ],
    )
    assert len(list(project.results.glob("logs/encoder/*"))) == 1
    results = sentilab.load_results(project.results)
    assert len(results.scores) == 3
    ahead, lazy = (results.predictions("shop", model)["score"] for model in ("hybrid", "lazy"))
    assert ahead.tolist() == lazy.tolist()


def test_the_saved_hybrid_is_trains_own_although_the_study_encoded_for_it(study, tmp_path, texts):
    write_reviews(tmp_path / "new.csv", seed=2)
    project, tiny = study(OUTSIDE), str(write_encoder(tmp_path / "tiny", texts))
    project.environment["SENTILAB_ENCODERS"] = str(tmp_path / "converted")
    project.run(
        saved := project.target("best.model"),
        best_model="shop",
        models={},
        features={"encoder": {"encoder": tiny}},
        run=[{"study": "features", "corpora": ["shop"], "models": ["hybrid"]}],
    )
    assert "cache/encoder/" in (project.results / ".jobs" / "best.model.json").read_text()
    cli, options = [sys.executable, "-m", "sentilab"], ["--classifier", "hybrid", "--encoder", tiny]
    project.call([*cli, "train", "reviews.csv", "-o", "own.model", *options])
    for model, output in (saved, "saved.csv"), ("own.model", "own.csv"):
        project.call([*cli, "predict", model, "new.csv", "-o", output])
    assert (tmp_path / "saved.csv").read_text() == (tmp_path / "own.csv").read_text()
