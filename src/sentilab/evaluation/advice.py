"""What a user with a file should be told: which model to use, and how it errs."""

import numpy as np
from numpy.typing import NDArray

from sentilab.evaluation.estimates import Estimate
from sentilab.evaluation.named_scores import by_side, named_scores
from sentilab.evaluation.results import MAJORITY, Results, Row, best_savable


def advised_corpora(results: Results) -> list[str]:
    """A user's corpora. One split by stars tests on hard reviews only, and yields to any other."""
    own = results.own_corpora()
    return [corpus for corpus in own if results.audits[corpus]["split"] != "stars"] or own


def advice(results: Results, corpus: str, saved: Row | None = None) -> Row:
    """About the best model that can be saved, or the best of all if none can.

    A `saved` model is calibrated, which moves its threshold. So its errors are taken from its own
    held-out `confusion` matrix, and not from the study.
    """
    ranking = {row["model"]: row for row in results.select("ranking", corpus=corpus)}
    leader = next(iter(ranking.values()))
    savable = best_savable(results, corpus)
    chosen = ranking[savable or leader["model"]]
    score = results.score(corpus, chosen["model"])
    saved = saved if saved and saved["corpus"] == corpus else None
    if saved:
        score = score | _scores_of(np.array(saved["confusion"]), score)
    matrix, alpha = np.array(score["confusion"]), results.method["alpha"]
    sides = by_side(matrix)
    return {
        "score": score,
        "savable": savable is not None,
        "saved": saved,
        "learned": chosen["p_chance_holm"] < alpha,
        "majority": ranking[MAJORITY]["accuracy"] if MAJORITY in ranking else None,
        "complaints": sides[0].sum(),
        "alarms": sides[:, 0].sum(),
        "called_positive": sides[0, -1] / (sides[0].sum() or 1),
        "within_one": sum(matrix.trace(offset) for offset in (-1, 0, 1)) / matrix.sum(),
        "leader": leader,
        "rivals": len(ranking) - 1,
        "behind": chosen if chosen is not leader else None,
        "clearly_behind": chosen["p_holm"] < alpha,
        "close": [
            name
            for name, row in ranking.items()
            if row is not chosen and row is not leader and row["p_holm"] >= alpha
        ],
    }


def _scores_of(matrix: NDArray, in_study: Row) -> Row:
    """Wilson's intervals, widened as much as the products widened this model's in the study."""
    scores = named_scores(matrix[None])
    studied = named_scores(np.array(in_study["confusion"])[None])
    row = {"confusion": matrix, "mae": scores["mae"].draws[0]}
    for name in ("accuracy", "recall_neg", "precision_neg"):
        low, high = _wilson(*studied[name])
        design_effect = ((in_study[f"{name}_high"] - in_study[f"{name}_low"]) / (high - low)) ** 2
        shares, size = scores[name]
        low, high = _wilson(shares, size / max(1, design_effect))
        row |= {name: shares[0], f"{name}_low": low, f"{name}_high": high}
    return row


def _wilson(shares: NDArray, size: float) -> tuple[float, float]:
    return Estimate(shares[0], [(0, max(size, 1))]).wilson_interval(size)
