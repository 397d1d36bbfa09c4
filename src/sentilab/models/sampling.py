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
    """Whether each class is scored as its held-out reviews were, by Kolmogorov and Smirnov's test.

    Products differ a little, so it allows a little more than chance.
    """
    line = positions(p.shape[1])
    for label in np.intersect1d(sample.labels, labels):
        old = np.sort(sample.probabilities[sample.labels == label] @ line)
        new = np.sort(p[labels == label] @ line)
        points = np.concatenate([old, new])
        below = [np.searchsorted(each, points, "right") / len(each) for each in (old, new)]
        if np.abs(below[0] - below[1]).max() > 1.5 * np.sqrt(1 / len(old) + 1 / len(new)) + 0.03:
            return False
    return True


def picked_by_score(p: Array, labels: Array) -> bool:
    """Whether a batch has hardly a sure verdict, or is mostly mistakes."""
    leaning = p @ np.sign(positions(p.shape[1]))
    means = [leaning[side].mean() for side in (labels < labels.mean(), labels > labels.mean())]
    return bool(np.mean(np.abs(leaning) > 2 * SURE - 1) < 0.1 or means[0] >= means[1])
