import json

import pandas as pd
import pytest
from report.simulated_runs import BOTH, FEATURES, NGRAMS, Corpus, evaluated, upstream
from sklearn.metrics import confusion_matrix, f1_score
from statsmodels.stats.multitest import multipletests

from sentilab.evaluation.results import Results


def evaluate(root, corpora, **options):
    return Results.load(evaluated(root / "out", upstream(root, corpora)[0], **options))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("evaluate")
    corpora = {
        "hotels": Corpus({"ngrams": NGRAMS | BOTH}, 20_000, curve=True),
        "imdb": Corpus({"features": FEATURES | BOTH}, 5000),
        "rt-sentences": Corpus({"features": FEATURES}, 2000, None),
    }
    inputs = upstream(root, corpora)[0]
    return inputs, evaluated(root / "out", inputs)


def joined(inputs, model):
    jobs = [
        pd.read_parquet(job / "predictions.parquet") for job in inputs["cells"]["ngrams"]["hotels"]
    ]
    split = pd.read_parquet(inputs["splits"]["hotels"] / "split.parquet")
    rows = pd.concat(jobs).merge(split, on="id")
    return rows[rows["model"] == model][["label", "predicted"]].to_numpy().T


def test_shuffled_predictions_are_joined_by_id(run):
    inputs, out = run
    row = pd.read_csv(out / "scores.csv").set_index("model").loc["lm-3"]
    labels, predicted = joined(inputs, "lm-3")
    assert list(row[["tn", "fp", "fn", "tp"]]) == list(confusion_matrix(labels, predicted).flat)
    assert row["f1_pos"] == pytest.approx(f1_score(labels, predicted))
    assert row["n_test"] == 20_000


def test_verdicts_find_what_was_simulated(run):
    claims = pd.read_csv(run[1] / "claims.csv").set_index(["corpus", "claim"])["verdict"]
    assert claims["hotels"].to_dict() == {
        **dict.fromkeys(["pa-high-order", "pa-negatives", "gain-needs-data"], "holds"),
        **dict.fromkeys(["pa-beats-lm", "pa-beats-lm-tuned", "features-hardly-matter"], "holds"),
        **dict.fromkeys(["pa-beats-winnow", "pa-beats-winnow-tuned"], "holds"),
        **dict.fromkeys(["filter-does-not-help", "filter-does-not-help-tuned"], "holds"),
        **dict.fromkeys(["lm-high-order", "lm-high-order-tuned"], "does not hold"),
        "pa-beyond-bigrams": "does not hold",
        "high-order-needs-data": "holds",
    }
    for suffix in ("", "-sound"):
        assert claims["imdb", f"logreg-and-svms-lead{suffix}"] == "holds"
        assert claims["(all)", f"doc2vec-beats-tfidf{suffix}"] == "does not hold"


def test_the_effect_on_negatives_is_a_difference_of_gains(run):
    inputs, out = run
    long, short = (f1_score(*joined(inputs, f"pa-{n}gram-100k"), average=None) for n in (6, 1))
    (claim,) = Results.load(out).select("claims", claim="pa-negatives")
    assert claim["effect"] == pytest.approx((long - short)[0] - (long - short)[1])


def test_claims_are_corrected_within_a_corpus(run):
    claims = Results.load(run[1]).frame("claims", corpus="hotels")
    expected = multipletests(claims["p"], method="holm")[1]
    assert list(claims["p_holm"]) == pytest.approx(expected, rel=1e-9, abs=0)


def test_published_cells_are_reproduced_or_explained(run):
    results = Results.load(run[1])
    cells = {(row["corpus"], row["model"]): row for row in results.rows["published"]}
    assert len(cells) == 24
    assert cells["imdb", "tfidf-logreg"]["reproduced"]
    assert "gamma" in cells["imdb", "tfidf-svm-rbf"]["explanation"]
    assert "inference" in cells["rt-sentences", "doc2vec-knn"]["explanation"]


def test_the_order_of_jobs_changes_no_byte(run, tmp_path):
    inputs, out = run
    cells = {s: {c: jobs[::-1] for c, jobs in by.items()} for s, by in inputs["cells"].items()}
    again = evaluated(tmp_path / "again", inputs | {"cells": cells})
    for name in ("scores.csv", "claims.csv", "summary.txt"):
        assert (again / name).read_bytes() == (out / name).read_bytes()


def test_a_model_scores_the_same_without_the_others(run, tmp_path):
    inputs, out = run
    cells = {"ngrams": {"hotels": inputs["cells"]["ngrams"]["hotels"][:1]}}
    alone = Results.load(evaluated(tmp_path / "alone", inputs | {"cells": cells, "curves": {}}))
    (row,) = alone.rows["scores"]
    assert row in Results.load(out).rows["scores"]
    assert alone.rows["claims"] == []


def test_useless_models_are_marked_and_do_not_lead(tmp_path):
    models = {"always": None, "coin": 0.5, "majority": None}
    results = evaluate(tmp_path, {"shop": Corpus({"features": models, "ngrams": {"winnow": 0.55}})})
    assert {row["model"]: row["flag"] for row in results.select("scores", study="features")} == {
        "always": "constant; no better than majority",
        "coin": "no better than majority",
        "majority": "constant",
    }
    ranking = [row["model"] for row in results.rows["ranking"]]
    assert ranking == ["majority", "always", "winnow", "coin"]


def test_a_limit_that_never_binds_is_not_tested(tmp_path):
    models = {f"pa-6gram-{size}k": 0.99 for size in (50, 100, 200)}
    inputs = upstream(tmp_path, {"shop": Corpus({"ngrams": models})})[0]
    for model, job in zip(models, inputs["cells"]["ngrams"]["shop"], strict=True):
        (job / "models.json").write_text(json.dumps({model: {"features": 812}}))
    (claim,) = Results.load(evaluated(tmp_path / "out", inputs)).rows["claims"]
    assert claim["verdict"] == "inconclusive"
    assert "too few n-grams" in claim["note"]


def test_a_users_file_named_like_a_corpus_has_no_published_cells(tmp_path):
    mine = Corpus({"features": {"tfidf-logreg": 0.885}}, description="text from column 1")
    assert evaluate(tmp_path, {"imdb": mine}).rows["published"] == []
