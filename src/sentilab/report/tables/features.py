"""Tables of Avinash and Sivasankar's study."""

from collections.abc import Iterator

import pandas as pd

from sentilab.evaluation.results import Results, Row, with_interval
from sentilab.evaluation.wording import percent
from sentilab.report.contents import FEATURES, FIRST_TABLE
from sentilab.report.exhibits import study_scores
from sentilab.report.names import CLASSIFIERS, FAMILIES, REPRESENTATIONS
from sentilab.report.tables import table as show
from sentilab.report.tables.table import INTERVALS, MODEL, Column, ReportTable

COUNTS = {"tp": "True pos.", "fn": "False neg.", "fp": "False pos.", "tn": "True neg."}


def counts(results: Results) -> ReportTable:
    rows = study_scores(results, FEATURES)
    return ReportTable(
        "Confusion counts (Avinash and Sivasankar's Table 4)",
        "Test reviews by true and predicted class, summed over the folds of an average repeat.",
        pd.DataFrame(rows, columns=["corpus", "model", *COUNTS]),
        [MODEL, *(show.count(header, key) for key, header in COUNTS.items())],
    )


def accuracy(results: Results, number: int) -> ReportTable:
    rows = []
    for corpus in results.corpora(FEATURES):
        called, table = _place_in_paper(results, corpus)
        if table == number:
            rows += [{"corpus": corpus, "heading": called} | row for row in _cells(results, corpus)]
    data = pd.DataFrame(rows, columns=None if rows else ["corpus", "features", "classifier"])
    columns = [
        show.name("Features", "features"),
        show.name("Classifier", "classifier"),
        *([show.percent("Published", "published", 2)] if "published" in data else []),
        show.score("Measured", "measured", 2),
        show.score("With sound settings", "sound", 2),
    ]
    title = f"Accuracy of each classifier (Avinash and Sivasankar's Table {number})"
    return ReportTable(title, INTERVALS, data, columns, "{heading}")


def _place_in_paper(results: Results, corpus: str) -> tuple[str, int]:
    """A corpus's heading and table. One that the paper lacks joins the first table."""
    if not results.select("published", study=FEATURES, corpus=corpus):
        return corpus, FIRST_TABLE
    column = results.papers[FEATURES]["accuracy"][corpus]
    return f"{corpus} ({column['called']})", column["table"]


def _cells(results: Results, corpus: str) -> Iterator[Row]:
    for features in REPRESENTATIONS:
        for classifier, called in CLASSIFIERS.items():
            model, found = f"{features}-{classifier}", {}
            for cell in results.select("published", study=FEATURES, corpus=corpus, model=model):
                found["published"] = cell["published"]
            for column, name in (("measured", model), ("sound", f"{model}-sound")):
                for row in results.select("scores", study=FEATURES, corpus=corpus, model=name):
                    values = [row[key] for key in with_interval("accuracy")]
                    found |= dict(zip(with_interval(column), values, strict=True))
            if found:
                yield {"features": FAMILIES[features], "classifier": called} | found


def reproduction(results: Results) -> ReportTable:
    margin = 100 * results.method["margin"]
    return ReportTable(
        "Each published accuracy, reproduced or not",
        f"{INTERVALS} A figure is reproduced if it lies in the range that a single run may give, "
        f"or within a {margin:g}-point margin of the measured value.",
        results.frame("published"),
        [
            MODEL,
            show.percent("Published", "published", 2),
            show.score("Measured", "accuracy", 2),
            Column("One run", lambda row: f"{percent(row['run_low'])}–{percent(row['run_high'])}"),
            Column("Reproduced", lambda row: "yes" if row["reproduced"] else "no", "name"),
            show.prose("Explanation", "explanation"),
        ],
    )


def labels(results: Results) -> ReportTable:
    return ReportTable(
        "Accuracy against the number of labels",
        f"{INTERVALS} Every point is tested on the same reviews.",
        results.frame("labels"),
        [
            MODEL,
            show.count("Labels", "size"),
            show.score("Accuracy", "accuracy"),
            show.score("Macro F1", "macro_f1"),
            show.REPEATS,
        ],
    )
