"""What tables and figures share: their input, and the warnings that they carry."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from sentilab.evaluation import wording
from sentilab.evaluation.results import Results, Row, distinct
from sentilab.report.names import by_model

CLASSES = {1: "positive", 0: "negative"}
FEWEST_REVIEWS = 5  # a rarer phrase could give away a reviewer's name, number or address
NOTHING = "This run has nothing to show here."


def with_top_ngrams(results: Results, files: list[Path], corpora: list[str]) -> Results:
    """Adds the rows `top_ngrams`: the highest χ² of each corpus, order and class first."""
    rows = []
    for corpus, file in zip(corpora, files, strict=True):
        ngrams = pd.read_parquet(file)
        common = ngrams[ngrams["positive"] + ngrams["negative"] >= FEWEST_REVIEWS]
        ranked = common.sort_values(["order", "label", "chi2"], ascending=[True, False, False])
        rows += [{"corpus": corpus} | row for row in ranked.to_dict("records")]
    return replace(results, rows=results.rows | {"top_ngrams": rows})


def warnings_for(results: Results, corpora: Iterable[str], models: Iterable[str]) -> list[str]:
    """What a reader must know of an exhibit that shows these corpora and models."""
    synthetic = wording.synthetic(distinct(corpora), results.synthetic_corpora())
    pretrained = not set(models).isdisjoint(results.pretrained_models())
    return [synthetic] * bool(synthetic) + [wording.PRETRAINED] * pretrained


def marked(results: Results, model: str) -> str:
    return model + wording.MARK * (model in results.pretrained_models())


def study_scores(results: Results, study: str) -> list[Row]:
    """Corpus by corpus, in the order in which models are shown."""
    return [
        row
        for corpus in results.corpora(study)
        for row in by_model(results.select("scores", study=study, corpus=corpus))
    ]


def graded_scores(results: Results) -> dict[str, list[Row]]:
    """The scores on each corpus with over two classes, from the best model down."""
    return {
        corpus: [
            results.score(corpus, row["model"]) for row in results.select("ranking", corpus=corpus)
        ]
        for corpus, audit in results.audits.items()
        if len(audit["classes"]) > 2
    }
