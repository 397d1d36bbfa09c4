"""The ratio of the cached language models' probabilities."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from sentilab.classifiers.likelihood import LikelihoodRatio
from sentilab.pipeline.cells import Cell, Fitted
from sentilab.pipeline.folds import Fold
from sentilab.text.tokens import Tokens


def run(out: Path, tokens: Path, **settings: Any) -> None:
    corpus, load = Tokens.load(tokens / "tokens.npz"), lru_cache(maxsize=1)(LikelihoodRatio)

    def learn(features: Path, fold: Fold, options: dict[str, Any]) -> Fitted:
        ratio = load(fold.path(features, "models"))
        return Fitted(lambda: ratio.scores(corpus[fold.test], **options))

    Cell(**settings).run(out, learn)
