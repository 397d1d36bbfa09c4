"""Tables that any run has."""

from collections.abc import Iterator

import pandas as pd

from sentilab.evaluation import wording
from sentilab.evaluation.results import Results
from sentilab.report.tables import table as show
from sentilab.report.tables.table import INTERVALS, MODEL, Column, Table

DIFFERENCE = Column("Difference", wording.effect)


def tables(results: Results) -> Iterator[Table]:
    for build in (_verdicts, _comparisons, _ranking, _stars, _audit, _costs):
        yield build(results)


def _verdicts(results: Results) -> Table:
    return Table(
        "verdicts",
        "The verdict on each claim",
        "The deciding difference in points, with its 95% interval. The p-value is for the side "
        "that the evidence leans to, after Holm's correction within a study and corpus. A claim "
        "of a gain also fails if any gain is shown to be under the margin.",
        results.frame("claims"),
        [
            show.prose("Claim", "statement"),
            show.name("Settings", "settings"),
            show.name("Verdict", "verdict"),
            DIFFERENCE,
            show.p_value("p", "p_holm"),
        ],
        "{study}: {corpus}",
    )


def _comparisons(results: Results) -> Table:
    return Table(
        "comparisons",
        "Every comparison behind the verdicts",
        "Differences in points, with 95% intervals, and three p-values for no difference, each "
        "after Holm's correction. The paired t-test and McNemar's test compare accuracy and take "
        "reviews as independent; the bootstrap respects products and films.",
        results.frame("comparisons"),
        [
            show.prose("Comparison", "comparison"),
            DIFFERENCE,
            show.p_value("Bootstrap", "p_bootstrap_holm"),
            show.p_value("t-test", "p_t_test_holm"),
            show.p_value("McNemar", "p_mcnemar_holm"),
        ],
        "{study}: {corpus}",
    )


def _ranking(results: Results) -> Table:
    marks = results.frame("scores")[["corpus", "model", "flag"]]
    return Table(
        "ranking",
        "Every model, from the most accurate down",
        f"{INTERVALS} The best model's lead is paired, and its p-value has Holm's correction.",
        results.frame("ranking").merge(marks.drop_duplicates(["corpus", "model"]), how="left"),
        [
            MODEL,
            show.score("Accuracy", "accuracy"),
            Column("Behind the best by", wording.effect),
            show.p_value("p", "p_holm"),
            show.prose("Marked", "flag"),
        ],
    )


def _stars(results: Results) -> Table:
    return Table(
        "accuracy-by-star",
        "Accuracy for each star rating",
        f"{INTERVALS} Only ratings that occur among the test reviews are listed.",
        results.frame("stars"),
        [
            MODEL,
            Column("Stars", lambda row: f"{row['stars']:g}"),
            show.count("Reviews", "n_test"),
            show.score("Accuracy", "accuracy"),
        ],
    )


def _audit(results: Results) -> Table:
    audits = [{"corpus": corpus} | audit for corpus, audit in results.audits.items()]
    data = pd.json_normalize(audits, sep="_").drop(columns="own")
    data["dropped"] = data["read"] - data["used"]
    return Table(
        "audit",
        "What became of each corpus",
        "Lengths are in characters. Shared texts occur in both training and test reviews.",
        data,
        [
            show.name("Corpus", "corpus"),
            show.count("Read", "read"),
            show.count("Dropped", "dropped"),
            show.count("Used", "used"),
            show.count("Groups", "groups"),
            show.count("Median length", "characters_median"),
            show.count("Longest", "characters_max"),
            show.count("Shared texts", "shared_texts"),
        ],
        "Split: {split}",
    )


def _costs(results: Results) -> Table:
    data = results.frame("fits")
    kept = results.frame("scores")[["corpus", "model", "features"]]
    data = data.merge(kept.drop_duplicates(["corpus", "model"]), how="left")
    return Table(
        "training",
        "What each model cost, kept and chose",
        "CPU seconds to make features, to fit and to predict; the number of features really kept; "
        "and the settings chosen on validation reviews.",
        data.assign(chosen=data["chosen"].map(wording.settings)),
        [
            MODEL,
            Column("Features (s)", lambda row: f"{row['feature_seconds']:.2f}"),
            Column("Fit (s)", lambda row: f"{row['fit_seconds']:.2f}"),
            Column("Predict (s)", lambda row: f"{row['predict_seconds']:.2f}"),
            show.count("Kept", "features"),
            show.prose("Chosen", "chosen"),
        ],
    )
