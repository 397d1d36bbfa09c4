"""A trained model."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from sentilab.kernels import Array
from sentilab.models.calibration import Calibration, Confusion, sigmoid
from sentilab.models.phrases import Phrases, weightiest
from sentilab.text.tokenizer import as_tokens
from sentilab.text.tokens import Tokens


class Scorer(Protocol):
    def scores(self, tokens: Tokens) -> Array: ...
    def evidence(self, tokens: Tokens) -> Array: ...


@dataclass(frozen=True)
class Model:
    """Made by `sentilab.train` or `sentilab.load`. Its methods take a list of texts.

    `meanings` gives the class of each label in training: 1, 0, or -1 for neutral.
    `trained_on` and `updated_with` count positive and negative reviews.
    """

    classifier: str
    scorer: Scorer = field(repr=False)
    calibration: Calibration
    held_out: Confusion
    meanings: dict[str, int] = field(repr=False)
    trained_on: tuple[int, int]
    updated_with: tuple[int, int] = (0, 0)

    def p_positive(self, texts: Iterable[str] | Tokens) -> Array:
        """The probability that each text is positive; NaN for an empty one."""
        tokens = as_tokens(texts)
        probabilities = sigmoid(self.calibration.log_odds(self.scorer.scores(tokens)))
        return np.where(tokens.lengths > 0, probabilities, np.nan)

    def predict(self, texts: Iterable[str]) -> list[str | None]:
        """For each text, "positive" or "negative"; None for an empty one."""
        return sentiments(self.p_positive(texts))

    def explain(self, texts: Iterable[str] | Tokens, count: int = 3) -> list[Phrases]:
        """The phrases of each text that weighed most for and against a positive verdict."""
        tokens = as_tokens(texts)
        return weightiest(tokens, self.scorer.evidence(tokens), count)

    def update(self, reviews: Any, labels: Iterable[Any] | None = None, **how: Any) -> "Model":
        """A model that has also learnt from these reviews, which are given as to `train`."""
        from sentilab.models.labelled import read_labelled
        from sentilab.models.updating import updated

        return updated(self, read_labelled(reviews, labels, **how))

    def save(self, path: str | PathLike[str]) -> None:
        from sentilab.models.storage import save

        save(self, Path(path))


def sentiments(probabilities: Array) -> list[str | None]:
    return [
        "positive" if p > 0.5 else "negative" if p <= 0.5 else None for p in probabilities.tolist()
    ]
