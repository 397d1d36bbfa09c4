"""What a user with a file should be told: which model to use, and how it errs."""

import numpy as np

from sentilab.evaluation.named_scores import by_side
from sentilab.evaluation.results import MAJORITY, Results, Row, best_savable


def advised_corpora(results: Results) -> list[str]:
    """A user's corpora. One split by stars tests on hard reviews only, and yields to any other."""
    own = results.own_corpora()
    return [corpus for corpus in own if results.audits[corpus]["split"] != "stars"] or own


def advice(results: Results, corpus: str) -> Row:
    """About the best model that can be saved, or the best of all if none can."""
    ranking = {row["model"]: row for row in results.select("ranking", corpus=corpus)}
    leader = next(iter(ranking.values()))
    savable = best_savable(results, corpus)
    chosen = ranking[savable or leader["model"]]
    score = results.score(corpus, chosen["model"])
    matrix, alpha = np.array(score["confusion"]), results.method["alpha"]
    sides = by_side(matrix)
    return {
        "score": score,
        "savable": savable is not None,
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
