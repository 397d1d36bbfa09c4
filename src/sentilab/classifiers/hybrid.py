"""`hybrid`: a head on a pretrained encoder revises the n-grams' probabilities.

Encoding costs hundreds of times what n-grams do. So with many labels, the encoder is asked only
about the reviews on which the n-grams are unsure, and its head learns from those.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sentilab.classifiers.calibration import Belief, log_shares, regress, softmax
from sentilab.classifiers.head import Head, fit_head, nudged
from sentilab.features.encoder import WINDOW, Encodes
from sentilab.kernels import Array

FEW_LABELS = 1000  # up to this many, every review is encoded
TOKEN_BUDGET = 260_000  # beyond them, the least sure reviews are, up to so many tokens,
LEAST_SHARE = 0.2  # or this share of the reviews if that is more,
SURE = 0.98  # but no review to which the n-grams give a class with this probability
ALWAYS = 2.0  # above every probability

# Before any held-out score is seen, the blend is the head's log-odds plus a part of the n-grams'.
NGRAM_WEIGHT = 0.3
PRECISION = 20.0
REVIEWS_TO_HALVE_STEPS = 300


@dataclass(frozen=True)
class Blend:
    """What `hybrid` adds to a model of n-grams.

    `mix` weighs the head's log-odds and the n-grams' evidence. `log_base` has the classes' shares
    in training, and `learnt` counts the reviews that the head has met.
    """

    head: Head
    mix: Array
    log_base: Array
    unsure_below: float
    learnt: int

    @classmethod
    def of_head(cls, head: Head) -> Self:
        """A head that answers for every text, and has met none of the user's."""
        classes = len(head.bias)
        return cls(head, _belief(classes).mean, np.full(classes, -np.log(classes)), ALWAYS, 0)

    def asks(self, ngrams: Array) -> Array:
        return _confidence(ngrams) < self.unsure_below

    def revise(self, encoder: Encodes, texts: list[str], ngrams: Array) -> Array:
        """The final probabilities, given the n-grams' own, which are NaN where they have none."""
        asked, revised = np.flatnonzero(self.asks(ngrams)), ngrams.astype(float)
        logits = self.head.logits(encoder.encode([texts[row] for row in asked]))
        revised[asked] = _mixed(_signals(logits, ngrams[asked], self.log_base), self.mix)
        return revised

    def updated(self, encoder: Encodes, texts: list[str], labels: Array, ngrams: Array) -> Self:
        """The head learns these reviews too, the more slowly the more it has learnt before."""
        if not len(asked := np.flatnonzero(self.asks(ngrams))):
            return self
        # A batch may be picked by class. As in a case-control study, an offset absorbs its shares.
        offset = log_shares(labels, len(self.log_base)) - self.log_base
        vectors = encoder.encode([texts[row] for row in asked])
        firmness = 1 + self.learnt / REVIEWS_TO_HALVE_STEPS
        head = nudged(self.head, vectors, labels[asked], offset, firmness)
        return replace(self, head=head, learnt=self.learnt + len(asked))


def fit_blend(
    encoder: Encodes,
    texts: list[str],
    lengths: Array,
    labels: Array,
    ngrams: Array,
    folds: Array,
    start: Head | None = None,
) -> tuple[Blend, Array]:
    """The blend, and each review's probabilities by a head and a mix that never met its fold.

    `ngrams` are the n-grams' probabilities, likewise held out, and `lengths` count words.
    """
    classes = ngrams.shape[1]
    log_base, belief = log_shares(labels, classes), _belief(classes)
    unsure_below = _unsure_below(lengths, ngrams)
    asked = np.flatnonzero(_confidence(ngrams) < unsure_below)
    vectors, truth = encoder.encode([texts[row] for row in asked]), labels[asked]
    tests = [folds[asked] == fold for fold in np.unique(folds[asked])]

    logits = np.empty((len(asked), classes))
    for test in tests:
        logits[test] = fit_head(vectors[~test], truth[~test], classes, start).logits(vectors[test])
    signals = _signals(logits, ngrams[asked], log_base)
    held_out = ngrams.astype(float)
    for test in tests:
        mix = regress(signals[~test], truth[~test], np.zeros(classes), belief)
        held_out[asked[test]] = _mixed(signals[test], mix)

    head = fit_head(vectors, truth, classes, start)
    mix = regress(signals, truth, np.zeros(classes), belief)
    return Blend(head, mix, log_base, unsure_below, len(asked)), held_out


def cost(lengths: Array) -> tuple[float, float]:
    """The most that `fit_blend` encodes of reviews with so many words: a share, and its tokens."""
    tokens = float(np.minimum(4 + 1.1 * lengths, WINDOW).sum())
    share = 1 if len(lengths) <= FEW_LABELS else min(max(TOKEN_BUDGET / tokens, LEAST_SHARE), 1)
    return share, share * tokens


def _unsure_below(lengths: Array, ngrams: Array) -> float:
    if len(lengths) <= FEW_LABELS:
        return ALWAYS
    share, confidence = cost(lengths)[0], np.sort(_confidence(ngrams))
    affordable = confidence[int(share * len(lengths))] if share < 1 else ALWAYS
    # However sure the n-grams are, the head needs some reviews to learn from.
    enough = np.nextafter(confidence[int(LEAST_SHARE * FEW_LABELS)], ALWAYS)
    return float(max(min(affordable, SURE), enough))


def _confidence(ngrams: Array) -> Array:
    return np.nan_to_num(ngrams).max(axis=1)


def _signals(logits: Array, ngrams: Array, log_base: Array) -> Array:
    """The head's log-odds; the n-grams', less the base rates that the head has already; and 1."""
    evidence = np.nan_to_num(np.log(np.maximum(ngrams, 1e-6)) - log_base)
    centred = [part - part.mean(axis=1, keepdims=True) for part in (logits, evidence)]
    return np.column_stack([*centred, np.ones(len(logits))])


def _mixed(signals: Array, mix: Array) -> Array:
    return softmax(Head(mix, np.zeros(1)).logits(signals))


def _belief(classes: int) -> Belief:
    mean = np.vstack([np.eye(classes), NGRAM_WEIGHT * np.eye(classes), np.zeros(classes)])
    return Belief(mean, np.full(len(mean), PRECISION))
