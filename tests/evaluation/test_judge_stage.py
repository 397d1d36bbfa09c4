import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError
from report.simulated_runs import FEATURES, PAPERS, Corpus, inputs, judged

from sentilab.evaluation.papers import Paper
from sentilab.evaluation.summary import summary_text

FIVE = list(PAPERS["features"]["accuracy"])


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("judge")
    corpora = {name: Corpus({"features": FEATURES}, 4000, 100) for name in FIVE}
    corpora["shop"] = Corpus({"features": FEATURES}, 4000, 100, own=True)
    corpora["sample"] = Corpus({"features": {"tfidf-logreg": 0.9}}, 100, synthetic=True)
    arguments = inputs(root, corpora)
    return arguments, judged(root / "out", arguments), root / "out"


def verdicts(results, **wanted):
    rows = results.select("claims", settings="as published", **wanted)
    return {row["claim"]: row["verdict"] for row in rows}


def test_each_finding_is_judged_on_its_own_data_set_only(run):
    # In the simulation TF-IDF leads by four points, and logistic regression is the best classifier.
    assert verdicts(run[1], corpus="imdb") == {
        "finding-5": "holds",
        "best-with-tfidf-5": "holds",
        "best-with-doc2vec-5": "does not hold",
    }
    found = [verdicts(run[1], corpus=name)[f"finding-{n}"] for n, name in enumerate(FIVE, 1)]
    assert found == ["does not hold", "holds", "does not hold", "does not hold", "holds"]


def test_conclusions_span_the_papers_corpora_and_are_asked_again_of_a_users(run):
    expected = {"doc2vec-beats-tfidf": "does not hold", "logreg-and-svms-lead": "holds"}
    assert verdicts(run[1], corpus="(all)", by_authors=True) == expected
    assert verdicts(run[1], corpus="shop", by_authors=False) == expected
    (most,) = run[1].select("claims", corpus="(all)", claim="doc2vec-beats-tfidf")
    assert most["note"].startswith("true of 0 of 5, false of 5")


def test_a_pooled_effect_is_the_mean_over_the_corpora(run):
    (pooled,) = run[1].select("claims", corpus="(all)", claim="logreg-and-svms-lead")
    parts = run[1].frame("comparisons", comparison=pooled["comparison"]).set_index("corpus")
    parts = parts.loc[FIVE]
    assert "bayes" in pooled["comparison"]
    assert pooled["effect"] == pytest.approx(parts["effect"].mean())
    reach = np.hypot.reduce((parts["effect_high"] - parts["effect"]).to_numpy()) / 5
    assert pooled["effect_high"] - pooled["effect"] == pytest.approx(reach, rel=0.02)


def test_a_conclusion_needs_enough_of_its_corpora(run, tmp_path):
    results = judged(tmp_path, run[0][:2])
    for row in results.select("claims", corpus="(all)"):
        assert row["verdict"] == "inconclusive"
        assert "this run lacks 3 of its corpora" in row["note"]
    assert len(results.select("claims", corpus="(all)")) == 4


def test_only_the_authors_claims_are_tallied(run):
    (line,) = [line for line in summary_text(run[1]).splitlines() if line.startswith("Verdicts")]
    counts = [int(part.split()[-1]) for part in line.split(":")[1].split(",")]
    assert sum(counts) == len(PAPERS["features"]["claims"])


def test_a_generated_corpus_marks_only_its_own_rows(run):
    scores = pd.read_csv(run[2] / "scores.csv")
    assert list(scores["synthetic"]) == list(scores["corpus"] == "sample")
    assert "synthetic" not in pd.read_csv(run[2] / "claims.csv")
    assert "the reviews of sample are generated" in summary_text(run[1])


def test_published_cells_are_reproduced_or_explained(run):
    cells = {(row["corpus"], row["model"]): row for row in run[1].rows["published"]}
    assert len(cells) == 60
    assert cells["imdb", "tfidf-logreg"]["reproduced"]
    assert "gamma" in cells["imdb", "tfidf-svm-rbf"]["explanation"]
    assert "inference" in cells["rt-sentences", "doc2vec-knn"]["explanation"]


@pytest.mark.parametrize("name", PAPERS["features"]["claims"])
def test_the_papers_own_tables_meet_each_claim_as_it_is_put_here(name):
    paper = Paper(**PAPERS["features"])
    claim = paper.claims[name]
    gaps = np.array(
        [
            [
                np.mean([percent[model] for model in comparison.first])
                - np.mean([percent[model] for model in comparison.second])
                for comparison in claim.spelled_out("")
            ]
            for percent in (paper.accuracy[corpus].percent for corpus in claim.corpora)
        ]
    )
    if claim.pooled:
        gaps = gaps.mean(axis=0, keepdims=True)
    met = (gaps > 0 if claim.expects == "better" else abs(gaps) < 1).all(axis=1)
    assert met.mean() > 0.5


def test_every_published_claim_names_its_section():
    assert all(claim["section"] for paper in PAPERS.values() for claim in paper["claims"].values())


def claims_file(**comparison):
    comparisons = [{"first": ["mine"], "second": ["nbsvm"]} | comparison]
    return {
        "claims": {"wins": {"says": "Mine wins", "expects": "better", "comparisons": comparisons}}
    }


@pytest.mark.parametrize("metric", ["accuracy", "kappa", "mae"])
def test_a_researchers_bare_claim_is_judged_and_a_lower_error_is_better(tmp_path, metric):
    corpus = Corpus({"own": {"mine": 0.7, "nbsvm": 0.6}}, classes=5, repeats=4)
    results = judged(
        tmp_path, inputs(tmp_path, {"shop": corpus}), {"own": claims_file(metric=metric)}
    )
    (row,) = results.rows["claims"]
    assert (row["verdict"], row["note"], row["repeats"]) == ("holds", "", 4)


@pytest.mark.parametrize(
    "wrong", [{"metric": "f2"}, {"second": []}, {"each": "pair", "second": ["a", "b"]}]
)
def test_a_comparison_that_cannot_be_made_is_refused(wrong):
    with pytest.raises(ValidationError):
        Paper(**claims_file(**wrong))


def test_a_claim_lists_its_models_in_all_settings_but_no_point_of_a_sweep():
    needed = Paper(**PAPERS["ngrams"]).models()
    assert needed["lm-high-order"] == {"lm-3", "lm-6", "lm-3-tuned", "lm-6-tuned"}
    assert needed["gain-needs-data"] == needed["selection-beats-chi-square"] == set()
