"""The ratio of a fold's two language models."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from sentilab.classifiers.likelihood import LikelihoodRatio, SentenceFilter
from sentilab.experiment.fitting import Answers, Fit, Fitted, Options
from sentilab.experiment.folds import Fold
from sentilab.text.tokens import Tokens
from sentilab.workflow.folds import part_of


def fitter(features: Path, tokens: Path, seed: int) -> Fit:
    corpus = Tokens.load(tokens)

    @lru_cache(maxsize=1)  # each threshold that is tried on a fold filters the same sentences
    def prepared(fold: Fold) -> SentenceFilter:
        return SentenceFilter(LikelihoodRatio(part_of(features, fold, "models")), corpus[fold.test])

    def fit(fold: Fold, options: Options) -> Fitted:
        if not options.get("sentence_threshold"):  # the same scores serve every repeat
            stored = part_of(features, fold, "models") / "scores.npy"
            return Fitted(lambda: Answers.by_score(np.load(stored)))
        reviews = prepared(fold)
        return Fitted(lambda: Answers.by_score(reviews.scores(**options)))

    return fit
