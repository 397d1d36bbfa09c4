"""Tables of Cui, Mittal and Datar's study."""

import pandas as pd

from sentilab.evaluation.results import BY_CLASS, Results, distinct, with_interval
from sentilab.report.contents import NGRAMS
from sentilab.report.exhibits import CLASSES, FEWEST_REVIEWS, study_scores
from sentilab.report.names import scheme_name
from sentilab.report.tables import table as show
from sentilab.report.tables.table import INTERVALS, MODEL, Column, ReportTable

SCHEME = Column("Selection", lambda row: scheme_name(row["scheme"]), "name")


def sizes(results: Results) -> ReportTable:
    parts_of = {corpus: results.audits[corpus] for corpus in results.corpora(NGRAMS)}
    if not results.own_corpora():
        published = results.papers.get(NGRAMS, {}).get("corpus_sizes", {})
        parts_of |= {f"{corpus}, as published": parts for corpus, parts in published.items()}
    rows = [
        {"corpus": corpus, "reviews": called, **parts[part]}
        for corpus, parts in parts_of.items()
        for part, called in (("train", "Training"), ("test", "Testing"))
    ]
    return ReportTable(
        "Reviews for training and testing (after Cui's Table 1)",
        "Under cross-validation every review counts as both.",
        pd.DataFrame(rows),
        [
            show.name("Reviews", "reviews"),
            show.count("Positive", "positive"),
            show.count("Negative", "negative"),
        ],
    )


def scores(results: Results) -> ReportTable:
    rows = study_scores(results, NGRAMS)
    columns = [MODEL]
    for end, called in (("_pos", "pos."), ("_neg", "neg."), ("", "all")):
        columns += [
            show.percent(f"P {called}", f"precision{end}"),
            show.percent(f"R {called}", f"recall{end}"),
            show.score(f"F1 {called}", f"f1{end}"),
        ]
    return ReportTable(
        "Precision, recall and F1 (after Cui's Table 2)",
        f"{INTERVALS} All figures are measured here, for positive reviews, negative reviews and "
        "all, which weights the classes by size. The CSV file has intervals for P and R too.",
        pd.DataFrame(rows, columns=["corpus", "model", *with_interval(*BY_CLASS), "flag"]),
        columns,
    )


def curve(results: Results) -> ReportTable:
    return ReportTable(
        "PA at each training size",
        f"{INTERVALS} Kept is the number of phrases that the model had.",
        results.frame("curve"),
        [
            show.count("Training reviews", "size"),
            show.count("Longest phrase", "order"),
            show.score("Accuracy", "accuracy"),
            show.score("Overall F1", "f1"),
            show.count("Kept", "features"),
            show.effect("F1 gained by the longest"),
        ],
    )


def selection(results: Results) -> ReportTable:
    return ReportTable(
        "PA with each way to select phrases",
        f"{INTERVALS} Differences in overall F1 are in points, and paired.",
        results.frame("selection"),
        [
            SCHEME,
            show.count("Kept", "features"),
            show.score("Overall F1", "f1"),
            show.effect("Against no selection"),
            show.effect("Against χ²", "over_chi_square"),
        ],
    )


def fewest_features(results: Results) -> ReportTable:
    points, rows = results.rows["selection"], []
    for corpus, scheme in distinct((row["corpus"], row["scheme"]) for row in points):
        enough = results.select("selection", corpus=corpus, scheme=scheme, enough=True)
        rows.append(enough[0] if enough else {"corpus": corpus, "scheme": scheme})
    columns = ["corpus", "scheme", "features", *with_interval("f1", "effect")]
    return ReportTable(
        "The fewest phrases that keep the full model's F1",
        f"{INTERVALS} From this number up, F1 is shown to be less than a "
        f"{100 * results.method['margin']:g}-point margin below that with no selection. A dash "
        "means that none of a scheme's sizes is.",
        pd.DataFrame(rows, columns=columns),
        [
            SCHEME,
            show.count("Phrases", "features"),
            show.score("Overall F1", "f1"),
            show.effect("Against no selection"),
        ],
    )


def stated_ratings(results: Results) -> ReportTable:
    return ReportTable(
        "What ratings stated in the text are worth",
        f"{INTERVALS} Each model is trained and tested again on texts from which ratings such as "
        "10/10 have been taken out. A split by stars understates their worth, since its test "
        "reviews state other ratings than its training reviews.",
        results.frame("ratings"),
        [
            MODEL,
            show.score("Accuracy", "accuracy", 2),
            show.percent("Without ratings", "unrated", 2),
            show.effect("Worth (points)"),
        ],
    )


def top_ngrams(results: Results) -> ReportTable:
    columns = ["corpus", "ngram", "order", "label", "chi2", "positive", "negative"]
    data = pd.DataFrame(results.rows["top_ngrams"], columns=columns)
    return ReportTable(
        "The phrases of each class and length with the highest χ²",
        "With the numbers of positive and negative training reviews that hold them.",
        data.assign(label=data["label"].map(CLASSES)),
        [
            show.prose("Phrase", "ngram"),
            show.count("χ²", "chi2"),
            show.count("Positive", "positive"),
            show.count("Negative", "negative"),
        ],
        "{corpus}: {label}, length {order}",
        if_empty=f"No phrase stands in {FEWEST_REVIEWS} reviews or more.",
    )
