"""Tables of Cui, Mittal and Datar's study."""

from collections.abc import Iterator

import pandas as pd

from sentilab.evaluation import wording
from sentilab.evaluation.results import BY_CLASS, Results, with_interval
from sentilab.report.exhibits import CLASSES
from sentilab.report.names import by_model
from sentilab.report.tables import table as show
from sentilab.report.tables.table import INTERVALS, MODEL, Column, Table

STUDY = "ngrams"


def tables(results: Results, telling: dict[str, pd.DataFrame]) -> Iterator[Table]:
    if results.corpora(STUDY):
        yield from (_sizes(results), _scores(results), _curve(results))
    if telling:
        yield _telling(telling)


def _sizes(results: Results) -> Table:
    sizes = {corpus: results.audits[corpus] for corpus in results.corpora(STUDY)}
    if not results.own_corpora():
        published = results.papers.get(STUDY, {}).get("corpus_sizes", {})
        sizes |= {f"{corpus}, as published": parts for corpus, parts in published.items()}
    rows = [
        {"corpus": corpus, "reviews": called, **parts[part]}
        for corpus, parts in sizes.items()
        for part, called in (("train", "Training"), ("test", "Testing"))
    ]
    return Table(
        "cui-table-1",
        "Reviews for training and testing (after Cui's Table 1)",
        "Under cross-validation every review counts as both.",
        pd.DataFrame(rows),
        [
            show.name("Reviews", "reviews"),
            show.count("Positive", "positive"),
            show.count("Negative", "negative"),
        ],
    )


def _scores(results: Results) -> Table:
    rows = [
        row
        for corpus in results.corpora(STUDY)
        for row in by_model(results.select("scores", study=STUDY, corpus=corpus))
    ]
    columns = [MODEL]
    for end, called in (("_pos", "pos."), ("_neg", "neg."), ("", "all")):
        columns += [
            show.percent(f"P {called}", f"precision{end}"),
            show.percent(f"R {called}", f"recall{end}"),
            show.score(f"F1 {called}", f"f1{end}"),
        ]
    return Table(
        "cui-table-2",
        "Precision, recall and F1 (after Cui's Table 2)",
        f"{INTERVALS} All figures are measured here, for positive reviews, negative reviews and "
        "all, which weights the classes by size. The CSV file has intervals for P and R too.",
        pd.DataFrame(rows, columns=["corpus", "model", *with_interval(*BY_CLASS), "flag"]),
        columns,
    )


def _curve(results: Results) -> Table:
    return Table(
        "learning-curve",
        "PA at each training size",
        INTERVALS,
        results.frame("curve"),
        [
            show.count("Training reviews", "size"),
            show.count("Longest phrase", "order"),
            show.score("Accuracy", "accuracy"),
            show.score("Overall F1", "f1"),
            Column("F1 gained by the longest", wording.effect),
        ],
    )


def _telling(telling: dict[str, pd.DataFrame]) -> Table:
    data = pd.concat(telling, names=["corpus"]).reset_index("corpus")
    return Table(
        "telling-ngrams",
        "The most telling phrases of each class and length",
        "Ranked by χ², with the numbers of positive and negative training reviews that hold them.",
        data.assign(label=data["label"].map(CLASSES)),
        [
            show.prose("Phrase", "ngram"),
            show.count("χ²", "chi2"),
            show.count("Positive", "positive"),
            show.count("Negative", "negative"),
        ],
        "{corpus}: {label}, length {order}",
    )
