"""The paper's own accuracies, beside the measured ones."""

from fnmatch import fnmatchcase

from sentilab.evaluation.papers import Paper
from sentilab.evaluation.results import Row

UNEXPLAINED = "No explanation is known."


def published_rows(paper: Paper, corpus: str, scores: list[Row], margin: float) -> list[Row]:
    """A cell is reproduced if it lies in the measured interval, or within the margin."""
    cells = paper.accuracy[corpus].percent if corpus in paper.accuracy else {}
    rows = []
    for score in scores:
        if (model := score["model"]) in cells:
            published = cells[model] / 100
            inside = score["accuracy_low"] <= published <= score["accuracy_high"]
            reproduced = bool(inside or abs(published - score["accuracy"]) <= margin)
            why = "" if reproduced else _explain(paper, corpus, model)
            measured = {key: score[key] for key in ("accuracy", "accuracy_low", "accuracy_high")}
            found = {"reproduced": reproduced, "explanation": why}
            rows.append({"model": model, "published": published, **measured, **found})
    return rows


def _explain(paper: Paper, corpus: str, model: str) -> str:
    for known in paper.explanations:
        if corpus in known.corpora and fnmatchcase(model, known.models):
            return known.text
    return UNEXPLAINED
