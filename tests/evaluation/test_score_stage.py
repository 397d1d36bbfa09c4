import pandas as pd
import pytest
from report.simulated_runs import BOTH, NGRAMS, SCALES, Corpus, inputs, judged
from sklearn import metrics as oracle
from statsmodels.stats.multitest import multipletests

from sentilab.evaluation.results import Results, best_savable


def evaluate(root, corpora):
    return judged(root / "out", inputs(root, corpora))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("score")
    sweeps = ("training", "selection", "labels")
    corpora = {
        "hotels": Corpus({"ngrams": NGRAMS | BOTH}, 20_000, sweeps=sweeps),
        "stars": Corpus({"scales": SCALES}, 1000, classes=5, repeats=3),
    }
    arguments = inputs(root, corpora)
    return arguments, judged(root / "out", arguments), root / "out"


def truth_and_answers(arguments, model):
    (models,) = arguments["studies"].values()
    rows = pd.read_parquet(arguments["predictions"][models.index(model)])
    return rows["label"], rows["predicted"]


def test_shuffled_predictions_are_joined_by_id(run):
    row = pd.read_csv(run[2] / "scores.csv").set_index("model").loc["lm-3"]
    answers = truth_and_answers(run[0][0], "lm-3")
    assert list(row[["tn", "fp", "fn", "tp"]]) == list(oracle.confusion_matrix(*answers).flat)
    assert row["f1_pos"] == pytest.approx(oracle.f1_score(*answers))
    assert row["n_test"] == 20_000


def test_stars_are_scored_over_all_repeats(run):
    row = pd.read_csv(run[2] / "scores.csv").set_index("model").loc["psp"]
    labels, predicted = truth_and_answers(run[0][1], "psp")
    expected = {
        "accuracy": oracle.accuracy_score(labels, predicted),
        "macro_f1": oracle.f1_score(labels, predicted, average="macro"),
        "mae": oracle.mean_absolute_error(labels, predicted),
        "kappa": oracle.cohen_kappa_score(labels, predicted, weights="quadratic"),
        "recall_neg": oracle.recall_score(labels < 2, predicted < 2),
        "precision_pos": oracle.precision_score(labels > 2, predicted > 2),
    }
    for name, value in expected.items():
        assert row[f"{name}_low"] < value < row[f"{name}_high"]
        assert row[name] == pytest.approx(value)
    assert (row["n_test"], row["repeats"]) == (1000, 3)


def test_verdicts_find_what_was_simulated(run):
    found = {row["claim"]: row["verdict"] for row in run[1].rows["claims"]}
    assert {claim: verdict for claim, verdict in found.items() if verdict != "holds"} == {
        "lm-high-order": "does not hold",
        "lm-high-order-tuned": "does not hold",
        "pa-beyond-bigrams": "inconclusive",
    }
    assert len(found) == 15
    assert all("rests on one repeat" in row["note"] for row in run[1].rows["claims"])


def test_the_effect_on_negatives_is_a_difference_of_gains(run):
    long, short = (
        oracle.f1_score(*truth_and_answers(run[0][0], f"pa-{n}gram-100k"), average=None)
        for n in (6, 1)
    )
    (claim,) = run[1].select("claims", claim="pa-negatives")
    assert claim["effect"] == pytest.approx((long - short)[0] - (long - short)[1])


def test_claims_are_corrected_within_a_corpus(run):
    claims = run[1].frame("claims", corpus="hotels")
    expected = multipletests(claims["p"], method="holm")[1]
    assert list(claims["p_holm"]) == pytest.approx(expected, rel=1e-9, abs=0)


def test_enough_features_means_that_all_larger_numbers_are_too(run):
    enough = run[1].frame("selection", enough=True).groupby("scheme")["features"].min()
    expected = {"all": 90_000, "chi-square": 27_000, "information-gain": 27_000}
    assert enough.to_dict() == expected | {"non-redundant": 3000}  # bi-normal had one lucky point
    (claim,) = run[1].select("claims", claim="selection-beats-chi-square")
    assert "non-redundant" in claim["comparison"]
    assert not claim["by_authors"]


def test_stated_ratings_are_worth_what_a_model_loses_without_them(run):
    (row,) = run[1].rows["ratings"]
    rated, unrated = (
        oracle.accuracy_score(*truth_and_answers(run[0][0], f"pa-6gram-100k{end}"))
        for end in ("", "-unrated")
    )
    assert 0 < row["effect_low"] < row["effect"] == pytest.approx(rated - unrated)


def test_each_setting_keeps_its_validation_score(run):
    rows = run[1].frame("validation", corpus="hotels")[["settings", "score", "chosen", "tried"]]
    assert rows.to_numpy().tolist() == [
        [{"order": 3}, pytest.approx(0.85), 2, 3],
        [{"order": 2}, pytest.approx(0.8), 1, 3],
    ]


def test_the_order_of_models_changes_no_byte(run, tmp_path):
    turned = [a | {key: a[key][::-1] for key in ("predictions", "facts")} for a in run[0]]
    judged(tmp_path, turned)
    for name in ("scores.csv", "claims.csv"):
        assert (tmp_path / name).read_bytes() == (run[2] / name).read_bytes()


def test_a_model_scores_the_same_without_the_others(run, tmp_path):
    hotels = run[0][0]
    one = {key: hotels[key][:1] for key in ("predictions", "facts")}
    one |= {"sweeps": [], "studies": {"ngrams": hotels["studies"]["ngrams"][:1]}}
    alone = judged(tmp_path, [hotels | one])
    (row,) = alone.rows["scores"]
    assert row in Results.load(run[2] / "results.json").rows["scores"]
    assert alone.rows["claims"] == []


def test_a_costly_model_is_compared_on_the_repeats_that_it_has(tmp_path):
    models = {"pa-6gram-100k": 0.9, "winnow": 0.8}
    (shop,) = inputs(tmp_path, {"shop": Corpus({"ngrams": models}, repeats=3)})
    pa, winnow = (pd.read_parquet(path).query("repeat == 0") for path in shop["predictions"])
    winnow.to_parquet(shop["predictions"][1])
    results = judged(tmp_path / "out", [shop])
    assert [row["repeats"] for row in results.rows["scores"]] == [3, 1]
    (claim,) = results.rows["claims"]
    right = [(rows["label"] == rows["predicted"]) for rows in (pa, winnow)]
    (_, behind) = results.rows["ranking"]
    assert behind["effect"] == pytest.approx(right[0].mean() - right[1].mean())
    assert claim["note"] == "rests on one repeat"


def test_training_sizes_that_differ_between_repeats_are_matched(tmp_path):
    corpus = Corpus({"ngrams": BOTH}, 500, repeats=2, sweeps=("training",))
    (shop,) = inputs(tmp_path, {"shop": corpus})
    rows = pd.read_parquet(shop["sweeps"][0]).query("repeat == 0 or size > 1000")
    rows.assign(size=rows["size"] + 17 * rows["repeat"]).to_parquet(shop["sweeps"][0])
    curve = judged(tmp_path / "out", [shop]).frame("curve", order=6)
    assert dict(curve[["size", "repeats"]].to_numpy()) == {1000: 1, 3000: 2, 9000: 2, 27000: 2}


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


@pytest.mark.parametrize(
    ("models", "claim", "why"),
    [
        (
            {"pa-6gram-50k": 0.99, "pa-6gram-100k": 0.99, "pa-6gram-200k": 0.99},
            "features-hardly-matter",
            "the models kept 50,000, 56,651 and 56,651 features",
        ),
        (
            {"pa-6gram-100k": 0.9, "winnow": 0.6, "majority": None},
            "pa-beats-winnow",
            "winnow is no better than the majority",
        ),
        (
            {"lm-6": 0.9, "lm-6-filter": 0.9, "lm-6-tuned": 0.8, "lm-6-filter-tuned": 0.88},
            "filter-does-not-help-tuned",
            "the tuned threshold made lm-6 worse",
        ),
    ],
)
def test_an_unfair_test_gives_no_verdict(tmp_path, models, claim, why):
    kept = {name: {"features": 50_000 if "50k" in name else 56_651} for name in models}
    results = evaluate(tmp_path, {"shop": Corpus({"ngrams": models}, facts=kept)})
    (row,) = results.select("claims", claim=claim)
    assert (row["verdict"], row["note"]) == ("inconclusive", f"no fair test: {why}")


def test_a_users_file_named_like_a_corpus_has_no_published_cells(tmp_path):
    mine = Corpus({"features": {"tfidf-logreg": 0.885}}, own=True)
    assert evaluate(tmp_path, {"imdb": mine}).rows["published"] == []


def test_the_model_to_keep_can_be_saved_and_does_not_ignore_complaints(tmp_path):
    models = {"pa-blind": None, "nbsvm": 0.62, "tfidf-knn": 0.9, "majority": None}
    results = evaluate(tmp_path, {"shop": Corpus({"features": models}, own=True)})
    accuracy = {row["model"]: row["accuracy"] for row in results.rows["scores"]}
    assert accuracy["pa-blind"] > accuracy["nbsvm"]
    assert best_savable(results, "shop") == "nbsvm"
