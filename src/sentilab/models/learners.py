"""The classifiers that `train` offers.

Each takes the reviews and returns a function that fits a scorer to some rows and scores others.
Imports are late because scikit-learn takes longer to load than the default takes to train.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from sentilab.classifiers import nbsvm
from sentilab.classifiers.linear import LinearScorer
from sentilab.features.chi_square import top_columns
from sentilab.features.floors import cui_min_df
from sentilab.features.miner import mine
from sentilab.features.ngrams import ROOT, Ngrams
from sentilab.kernels import Array
from sentilab.models.model import Scorer
from sentilab.text.tokens import Tokens

Learner = Callable[[Array, Array], tuple[Scorer, Array]]


def learner(name: str, tokens: Tokens, positive: Array) -> Learner:
    if name == "nbsvm":
        return partial(_nbsvm, nbsvm.Problem(tokens, positive, nbsvm.Settings()))
    fit = {"pa": _pa, "winnow": _winnow, "lm": _language_models, "tfidf-logreg": _tfidf}[name]

    def learn(train: Array, test: Array) -> tuple[Scorer, Array]:
        scorer = fit(tokens[train], positive[train])
        return scorer, scorer.scores(tokens[test])

    return learn


def _nbsvm(problem: nbsvm.Problem, train: Array, test: Array) -> tuple[Scorer, Array]:
    scorer = problem.fit(train)
    return scorer, scorer.score_rows(problem.rows.select(test))


def _pa(tokens: Tokens, positive: Array) -> Scorer:
    from sentilab.classifiers.passive_aggressive import PassiveAggressive

    return _on_ngrams(PassiveAggressive(), tokens, positive)


def _winnow(tokens: Tokens, positive: Array) -> Scorer:
    """Calibration sets the test threshold. The one for training starts h(x) on the fence."""
    from sentilab.classifiers.winnow import Winnow

    return _on_ngrams(Winnow(train_threshold=1 / 128, passes=3), tokens, positive)


def _on_ngrams(classifier: Any, tokens: Tokens, positive: Array) -> LinearScorer:
    """Cui's features: the top 100,000 1..6-grams by χ², with a floor that suits the corpus."""
    ngrams, rows = mine(tokens, order=6, min_df=cui_min_df(len(tokens)))
    everyone = np.arange(len(tokens))
    columns = top_columns(rows, positive, everyone, 100_000, eligible=np.ones(len(ngrams), bool))
    weights = np.zeros(len(ngrams), np.float32)
    if len(columns):
        weights[columns] = classifier.fit(rows.select(columns=columns), positive).coef_[0]
    # An online learner's last steps shift all scores, so a calibration made for one fit would not
    # suit the next. Zero is put midway between the classes.
    scores = rows.dot(weights)
    return LinearScorer(
        ngrams, weights, -float(scores[positive].mean() + scores[~positive].mean()) / 2
    )


def _language_models(tokens: Tokens, positive: Array) -> Scorer:
    from sentilab.classifiers.language_model import LanguageModelClassifier

    return LanguageModelClassifier().fit(tokens, positive).scorer_


def _tfidf(tokens: Tokens, positive: Array) -> Scorer:
    from sklearn.linear_model import LogisticRegression

    from sentilab.features.tfidf import TfidfVectorizer

    tfidf = TfidfVectorizer(min_df="auto", max_df=1.0)
    fitted = LogisticRegression(max_iter=1000).fit(tfidf.fit_transform(tokens), positive)
    last = np.arange(len(tfidf.words_), dtype=np.int32)
    words = Ngrams(np.full_like(last, ROOT), last, tfidf.words_)
    weights, idf = np.array([fitted.coef_[0] * tfidf.idf_, tfidf.idf_], np.float32)
    return LinearScorer(words, weights, float(fitted.intercept_[0]), idf, sublinear=True)
