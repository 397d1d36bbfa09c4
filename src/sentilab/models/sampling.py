"""Whether a batch of labelled reviews is a fair sample, and of what."""

import numpy as np

from sentilab.classifiers.calibration import positions
from sentilab.kernels import Array
from sentilab.models.held_out import HeldOutSample
from sentilab.models.vocabulary import Vocabulary

FAR_MORE, OFTEN = 10, 5  # a word marks a new source if it is so much commoner, and used so often
NEW_SOURCE, NEW_LANGUAGE = 0.06, 0.5  # shares of a batch's words
SURE = 0.9


def share_of_new_words(old: Vocabulary, new: Vocabulary) -> float:
    """How much of a batch is words that it uses far more than the model's reviews did."""
    before = np.zeros(len(new.words))
    _, here, there = np.intersect1d(new.words, old.words, return_indices=True)
    before[here] = old.uses[there]
    expected = (before + 0.5) / (old.uses.sum() + 1) * new.uses.sum()
    marks = (new.uses >= OFTEN) & (new.uses >= FAR_MORE * expected)
    return float(new.uses[marks].sum() / max(new.uses.sum(), 1))


def scored_alike(sample: HeldOutSample, p: Array, labels: Array) -> bool:
    """Whether each class is scored, and mistaken, as its held-out reviews were."""
    line = positions(p.shape[1])
    for label in np.intersect1d(sample.labels, labels):
        old, new = sample.probabilities[sample.labels == label] @ line, p[labels == label] @ line
        chance = np.sqrt(1 / len(old) + 1 / len(new))
        # Products differ a little, and so does a model from those of its folds if they were small.
        slack = 0.02 + 1 / np.sqrt(len(old))
        share = np.clip(np.mean(np.append(old, new) > 0), 0.01, 0.99)
        gap = abs(np.mean(old > 0) - np.mean(new > 0)) / np.sqrt(share * (1 - share))
        if _distance(old, new) > 1.5 * chance + slack or gap > 3 * chance + slack:
            return False
    return True


def _distance(one: Array, other: Array) -> float:
    """Kolmogorov and Smirnov's: the widest gap between two distribution functions."""
    points = np.append(one, other)
    below = [np.searchsorted(np.sort(each), points, "right") / len(each) for each in (one, other)]
    return float(np.abs(below[0] - below[1]).max())


def picked_by_score(p: Array, labels: Array) -> bool:
    """Whether a batch has hardly a sure verdict, or is mostly mistakes."""
    leaning = p @ np.sign(positions(p.shape[1]))
    means = [leaning[side].mean() for side in (labels < labels.mean(), labels > labels.mean())]
    return bool(np.mean(np.abs(leaning) > 2 * SURE - 1) < 0.1 or means[0] >= means[1])
