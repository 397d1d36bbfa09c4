"""The phrases behind an encoder's verdict.

An encoder has no weight for a phrase. So each clause of the text is scored as a text of its own,
and weighs the log-odds of positive against negative that it gets, less those of the base rates.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from sentilab.kernels import Array
from sentilab.models.phrases import Phrases
from sentilab.text.clauses import split_fragments

MOST_CLAUSES = 32  # of a long text are scored, the most opinionated: about what the encoder reads
LEAST_WEIGHT = 1.0  # but the weightiest clause of a text is named anyway
_EDGES = re.compile(r"^\W*(?:(?:and|but) )?|[\s.,;:!]+$", re.IGNORECASE)

Measure: TypeAlias = Callable[[list[str]], Array]


def weightiest_clauses(
    texts: list[str], weigh: Measure, opinions: Measure, count: int
) -> list[Phrases]:
    """`weigh` gives NaN for a clause that says nothing either way."""
    fragments = split_fragments(texts)
    clauses: list[list[str]] = [[] for _ in texts]
    for row, fragment in zip(fragments.review.tolist(), fragments.texts.to_pylist(), strict=True):
        if fragment.strip():
            clauses[row].append(fragment.strip())
    for own in clauses:
        if len(own) > MOST_CLAUSES:
            own[:] = [own[k] for k in np.argsort(-opinions(own), kind="stable")[:MOST_CLAUSES]]
    distinct = list({clause: None for own in clauses for clause in own})
    weights = dict(zip(distinct, np.nan_to_num(weigh(distinct)).tolist(), strict=True))

    def pick(own: list[str], sign: int) -> dict[str, float]:
        least = min(LEAST_WEIGHT, max((abs(weights[clause]) for clause in own), default=0))
        telling = [c for c in dict.fromkeys(own) if weights[c] and sign * weights[c] >= least]
        ranked = sorted(telling, key=lambda clause: -sign * weights[clause])[:count]
        return {_EDGES.sub("", clause).lower() or clause: weights[clause] for clause in ranked}

    return [Phrases(pick(own, +1), pick(own, -1)) for own in clauses]
