"""The paper's own accuracies, beside the measured ones."""

from fnmatch import fnmatchcase

from sentilab.evaluation.papers import Paper
from sentilab.evaluation.results import Row

UNEXPLAINED = "No explanation is known."


def published_rows(paper: Paper, corpus: str, scores: list[Row], margin: float) -> list[Row]:
    """A cell is one run's result. So it is set against where one run may lie, not the mean."""
    cells = paper.accuracy[corpus].percent if corpus in paper.accuracy else {}
    rows = []
    for score in scores:
        if (model := score["model"]) in cells:
            published = cells[model] / 100
            low, high = score["single_run"]
            inside = low <= published <= high
            reproduced = bool(inside or abs(published - score["accuracy"]) <= margin)
            why = "" if reproduced else _explain(paper, corpus, model)
            measured = {key: score[key] for key in ("accuracy", "accuracy_low", "accuracy_high")}
            found = {"reproduced": reproduced, "explanation": why, "run_low": low, "run_high": high}
            rows.append({"model": model, "published": published, **measured, **found})
    return rows


def _explain(paper: Paper, corpus: str, model: str) -> str:
    for known in paper.explanations:
        if corpus in known.corpora and fnmatchcase(model, known.models):
            return known.text
    return UNEXPLAINED
