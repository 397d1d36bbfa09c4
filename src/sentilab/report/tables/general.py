"""Tables that any study has."""

import pandas as pd

from sentilab.evaluation import wording
from sentilab.evaluation.results import COLUMNS, Results, with_interval
from sentilab.report.scale import scale_notes
from sentilab.report.tables import table as show
from sentilab.report.tables.table import INTERVALS, MODEL, Column, ReportTable

NO_CLAIM = "No corpus has all the models of any claim."


def verdicts(results: Results) -> ReportTable:
    note = (
        "The deciding difference in points, with its 95% interval. The p-value is for the side "
        "that the evidence leans to, after Holm's correction within a study and corpus."
    )
    return ReportTable(
        "The verdict on each claim",
        " ".join(
            [note, *(each for study in results.papers for each in scale_notes(results, study))]
        ),
        results.frame("claims"),
        [
            show.prose("Claim", "statement"),
            show.name("Settings", "settings"),
            Column("Verdict", lambda row: _with_note(row["verdict"], row["note"]), "prose"),
            show.effect("Difference"),
            show.p_value("p", "p_holm"),
        ],
        "{study}: {corpus}",
        if_empty=NO_CLAIM,
    )


def _with_note(verdict: str, note: str) -> str:
    return f"{verdict} ({note})" if note else verdict


def comparisons(results: Results) -> ReportTable:
    return ReportTable(
        "Every comparison behind the verdicts",
        "Differences in points, with 95% intervals, and three p-values for no difference, each "
        "after Holm's correction. The bootstrap covers groups of reviews and all repeats. The "
        "paired t-test and McNemar's test compare accuracy in the first repeat, and take reviews "
        "as independent.",
        results.frame("comparisons"),
        [
            show.prose("Comparison", "comparison"),
            show.effect("Difference"),
            show.p_value("Bootstrap", "p_bootstrap_holm"),
            show.p_value("t-test", "p_t_test_holm"),
            show.p_value("McNemar", "p_mcnemar_holm"),
        ],
        "{study}: {corpus}",
        if_empty=NO_CLAIM,
    )


def ranking(results: Results) -> ReportTable:
    rows = [
        results.score(row["corpus"], row["model"])
        | row
        | {"ranked_by": wording.METRIC_NAMES[row["metric"]]}
        for row in results.rows["ranking"]
    ]
    names = [*COLUMNS["ranking"], "flag", *with_interval("macro_f1", "recall_neg"), "repeats"]
    return ReportTable(
        "Every model, from the best down",
        f"{INTERVALS} The best model's lead is paired, over the repeats that both have, and its "
        "p-value has Holm's correction.",
        pd.DataFrame(rows, columns=[*names, "ranked_by"]),
        [
            MODEL,
            show.score("Accuracy", "accuracy"),
            show.percent("Macro F1", "macro_f1"),
            show.percent("Neg. found", "recall_neg"),
            show.effect("Behind by"),
            show.p_value("p", "p_holm"),
            show.prose("Marked", "flag"),
        ],
        "{corpus}, by {ranked_by}",
    )


def stars(results: Results) -> ReportTable:
    return ReportTable(
        "Accuracy for each star rating",
        f"{INTERVALS} Only ratings that occur among the test reviews are listed.",
        results.frame("stars"),
        [
            MODEL,
            Column("Stars", lambda row: f"{row['stars']:g}"),
            show.count("Reviews", "n_test"),
            show.score("Accuracy", "accuracy"),
        ],
        if_empty="No test review has a star rating.",
    )


def audit(results: Results) -> ReportTable:
    audits = [{"corpus": corpus} | audit for corpus, audit in results.audits.items()]
    data = pd.json_normalize(audits, sep="_").drop(columns=["own", "synthetic"])
    data["dropped"] = data["read"] - data["used"]
    data["classes"] = data["classes"].map(", ".join)
    return ReportTable(
        "What became of each corpus",
        "In the first repeat. Lengths are in characters. Shared texts occur in both training and "
        "test reviews.",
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
            show.REPEATS,
        ],
        "Split: {split}",
    )


def costs(results: Results) -> ReportTable:
    data = results.frame("fits")
    return ReportTable(
        "What each model cost, kept and chose",
        "CPU seconds in one repeat to make features, to fit and to predict; the number of features "
        "really kept; and the settings most often chosen on validation reviews.",
        data.assign(chosen=[wording.settings(chosen or {}) for chosen in data["chosen"]]),
        [
            MODEL,
            show.seconds("Features (s)", "feature_seconds"),
            show.seconds("Fit (s)", "fit_seconds"),
            show.seconds("Predict (s)", "predict_seconds"),
            show.count("Kept", "features"),
            show.prose("Chosen", "chosen"),
        ],
    )


def validation(results: Results) -> ReportTable:
    data = results.frame("validation")
    return ReportTable(
        "The validation score of each setting that was tried",
        "Macro F1 in percent on reviews set aside from training, averaged over the folds of all "
        "repeats, and in how many of those the setting won.",
        data.assign(settings=data["settings"].map(wording.settings)),
        [
            MODEL,
            show.prose("Setting", "settings"),
            show.percent("Macro F1", "score", 2),
            Column("Chosen", lambda row: f"{row['chosen']} of {row['tried']}"),
        ],
        if_empty="No model chooses among settings.",
    )
