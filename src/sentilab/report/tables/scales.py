"""Tables of corpora with more than two classes."""

import pandas as pd

from sentilab.evaluation.results import ACCURACY, ORDINAL, Results
from sentilab.report.exhibits import graded_scores
from sentilab.report.tables import table as show
from sentilab.report.tables.table import MODEL, ReportTable


def scores(results: Results) -> ReportTable:
    rows = [row for ranked in graded_scores(results).values() for row in ranked]
    return ReportTable(
        "Scores on rating scales",
        "With 95% intervals. Accuracy and macro F1 are in percent. The mean error is in steps of "
        "the scale. κ has quadratic weights, and is 0 for guessing and 1 for no errors.",
        pd.DataFrame(rows, columns=["corpus", "model", *ACCURACY, *ORDINAL, "repeats"]),
        [
            MODEL,
            show.score("Accuracy", "accuracy"),
            show.score("Macro F1", "macro_f1"),
            show.score("Mean error", "mae"),
            show.score("κ", "kappa"),
            show.REPEATS,
        ],
    )


def confusion(results: Results) -> ReportTable:
    rows = [
        {"corpus": corpus, "model": row["model"], "label": label}
        | {f"predicted_{name}": count for name, count in zip(classes, counts, strict=True)}
        for corpus, ranked in graded_scores(results).items()
        for classes in [results.audits[corpus]["classes"]]
        for row in ranked
        for label, counts in zip(classes, row["confusion"], strict=True)
    ]
    data = pd.DataFrame(rows)
    predicted = [key for key in data if key.startswith("predicted_")]
    return ReportTable(
        "Confusion counts on rating scales",
        "Test reviews by their true and predicted class, averaged over repeats.",
        data,
        [
            MODEL,
            show.name("Truly", "label"),
            *(show.count(key.replace("predicted_", "Called "), key) for key in predicted),
        ],
    )
