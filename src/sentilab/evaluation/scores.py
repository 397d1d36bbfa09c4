"""Rows of scores: for each model, for each star rating, and against the best."""

import numpy as np

from sentilab.evaluation.estimates import two_sided
from sentilab.evaluation.outcomes import Outcome, classical_tests, effect_columns, lead
from sentilab.evaluation.paired import correct_rows
from sentilab.evaluation.papers import METRICS
from sentilab.evaluation.results import CONSTANT, MAJORITY, NO_BETTER, UNRATED, Row
from sentilab.evaluation.verdicts import Standard


def score_row(model: Outcome, useless: bool) -> Row:
    """Counts are those of an average repeat."""
    repeats = len(model.sample.repeats)
    matrix = model.matrices[0] / repeats
    counts = zip(("tn", "fp", "fn", "tp"), matrix.flat, strict=True) if len(matrix) == 2 else ()
    constant = bool(np.count_nonzero(matrix.sum(axis=0)) == 1)
    return {
        "n_test": matrix.sum(),
        **model.columns(*METRICS),
        **dict(counts),
        "single_run": model.sample.single_run_interval(*model.scores["accuracy"]),
        "confusion": matrix.tolist(),
        "features": model.features,
        "flag": "; ".join([CONSTANT] * constant + [NO_BETTER] * useless),
        "repeats": repeats,
    }


def no_better_than_majority(models: dict[str, Outcome], standard: Standard) -> set[str]:
    if MAJORITY not in models:
        return set()
    return {
        name
        for name in models.keys() - {MAJORITY}
        if not standard.shows_gain(lead([models[name]], [models[MAJORITY]], "accuracy"))
    }


def star_rows(model: Outcome) -> list[Row]:
    stars, sample = model.tested.stars, model.sample
    if not np.isfinite(stars).any():
        return []
    cells = 2 * model.tested.star_codes[model.chosen] + model.correct()
    counts = sample.counts(cells, 2 * len(stars)).reshape(-1, len(stars), 2)
    rows = []
    for code in np.flatnonzero(np.isfinite(stars) & counts[0].any(axis=1)):
        total = counts[:, code].sum(axis=1)
        # A resample can miss a rare rating altogether, and then says nothing about it.
        right = counts[:, code, 1] / np.where(total > 0, total, np.nan)
        low, high = sample.share_interval(right, total[0])
        accuracy = {"accuracy": right[0], "accuracy_low": low, "accuracy_high": high}
        rows.append({"stars": stars[code], "n_test": total[0] / len(sample.repeats), **accuracy})
    return rows


def ranking_metric(audit: Row) -> str:
    """Accuracy, as papers rank. On a user's file that would favour ignoring the rare class."""
    if not audit["own"]:
        return "accuracy"
    return "macro_f1" if len(audit["classes"]) <= 3 else "kappa"


def ranking_rows(models: dict[str, Outcome], metric: str) -> list[Row]:
    """Models from the best down, each with the best one's lead over it."""

    def place(name: str) -> tuple[float, bool, str]:
        # A model that only ties with the majority has not earned first place.
        return -models[name].scores[metric].draws[0], name != MAJORITY, name

    names = sorted(models, key=place)
    best, rows = models[names[0]], []
    for name in names:
        model = models[name]
        row = {"model": name, "metric": metric, **model.columns("accuracy", metric)}
        row["p_chance"] = two_sided(model.sample.difference(*model.scores["kappa"]).p_above(0))
        if model is not best:
            behind = lead([best], [model], metric)
            row |= effect_columns(behind) | classical_tests([best], [model])
            row["p"] = behind.p_nonzero()
        rows.append(row)
    correct_rows(rows, "p")
    correct_rows(rows, "p_chance")
    return rows


def rating_rows(models: dict[str, Outcome]) -> list[Row]:
    """What each model loses when ratings that are stated in the text are taken out."""
    return [
        {
            "model": name,
            **model.columns("accuracy"),
            "unrated": unrated.scores["accuracy"].draws[0],
            **effect_columns(lead([model], [unrated], "accuracy")),
        }
        for name, model in sorted(models.items())
        if (unrated := models.get(name + UNRATED))
    ]
