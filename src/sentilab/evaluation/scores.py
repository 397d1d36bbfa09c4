"""Rows of scores: for each model, each star rating, each training size, and against the best."""

import numpy as np

from sentilab.evaluation.paired import holm
from sentilab.evaluation.results import CONSTANT, MAJORITY, NO_BETTER, Row
from sentilab.evaluation.trial import (
    CELLS,
    Outcome,
    Trial,
    classical_tests,
    effect_columns,
    metrics,
)

Curve = dict[tuple[int, int], Outcome]  # by training size and n-gram order


def score_row(trial: Trial, model: Outcome, majority: Outcome | None, alpha: float) -> Row:
    counts = dict(zip(CELLS, model.counts[0].sum(axis=0).astype(int), strict=True))
    flags = [CONSTANT] if model.constant else []
    if majority and model is not majority:
        beats = trial.difference([model], [majority], "accuracy").p_above(0) < alpha
        flags += [] if beats else [NO_BETTER]
    facts = {"features": model.features, "flag": "; ".join(flags)}
    return {"n_test": len(trial.ids), **trial.estimates(model.metrics), **counts, **facts}


def star_rows(trial: Trial, model: Outcome) -> list[Row]:
    rows = []
    for code in np.flatnonzero(np.isfinite(trial.stars)):
        right, total = metrics(model.counts[:, code])["accuracy"]
        # A resample can miss a rare rating altogether, and then says nothing about it.
        scores = trial.estimates({"accuracy": (right[total > 0], total)})
        rows.append({"stars": trial.stars[code], "n_test": int(total[0]), **scores})
    return rows


def curve_rows(trial: Trial, curve: Curve) -> list[Row]:
    """Each point's scores, and how far the highest order is ahead of it in overall F1."""
    highest = max(order for _, order in curve)
    rows = []
    for (size, order), model in sorted(curve.items()):
        scores = trial.estimates({name: model.metrics[name] for name in ("accuracy", "f1")})
        gain = effect_columns(trial.difference([curve[size, highest]], [model], "f1"))
        rows.append({"size": size, "order": order, **scores, **(gain if order < highest else {})})
    return rows


def curve_ends(curve: Curve) -> dict[str, Outcome]:
    """The curve's first and last points, by the names that claims use."""
    sizes = sorted({size for size, _ in curve})
    ends = {sizes[0]: "least", sizes[-1]: "most"} if len(sizes) > 1 else {}
    return {
        f"pa-{order}gram-{ends[size]}-data": model
        for (size, order), model in curve.items()
        if size in ends
    }


def ranking_rows(trial: Trial, models: dict[str, Outcome]) -> list[Row]:
    """Models from the most accurate down, each with the best one's lead over it."""
    # A model that only ties with the majority has not earned first place.
    names = sorted(models, key=lambda name: (-models[name].correct.sum(), name != MAJORITY, name))
    rows: list[Row] = [
        {"model": name, **trial.estimates({"accuracy": models[name].metrics["accuracy"]})}
        for name in names
    ]
    best = [models[names[0]]]
    leads = [trial.difference(best, [models[name]], "accuracy") for name in names[1:]]
    adjusted = holm([lead.p_nonzero() for lead in leads])
    for row, lead, p in zip(rows[1:], leads, adjusted, strict=True):
        row |= effect_columns(lead) | {"p_holm": p} | classical_tests(best, [models[row["model"]]])
    return rows
