"""How often intervals hold the truth, when real learners are trained with real luck.

A review is a point whose class shifts its mean, so the true accuracy of any linear classifier is
known. Two learners are compared. Run this file for the table in docs/statistics.md.
"""

import numpy as np
from scipy.special import ndtr

from sentilab.evaluation.resampling import Bootstrap, Sample

SHIFT = np.full(10, 0.3)
PER_PRODUCT, PRODUCT_NOISE = 5, 0.5
TRAINING, TEST = 300, 1000
LUCKS = ("draw", "split", "shuffle", "threshold")


def reviews(random, count):
    """Points and signs. Reviews of one product are neighbours, and share a part of their noise."""
    signs = random.choice([-1, 1], count)
    shared = random.normal(size=(count // PER_PRODUCT, len(SHIFT))).repeat(PER_PRODUCT, axis=0)
    noise = PRODUCT_NOISE * shared + random.normal(size=(count, len(SHIFT)))
    return signs[:, None] * (SHIFT + noise), signs


def true_accuracy(weights, threshold):
    spread = np.linalg.norm(weights, axis=-1) * np.hypot(1, PRODUCT_NOISE)
    return sum(ndtr((weights @ SHIFT + side * threshold) / spread) for side in (-1, 1)) / 2


def fit(luck, random, points, signs, train):
    """The weights and threshold of each learner, in each repeat: a row of `train`."""
    order = random.permuted(train, axis=1)
    signed, none = points[order] * signs[order, None], np.zeros(len(order))
    steady = signed.mean(axis=1)
    if luck == "threshold":  # the best cut on a fifth of the rows
        held = order[:, : TRAINING // 5]
        scores = np.einsum("rnd,rd->rn", points[held], steady)
        ranked = scores.argsort(axis=1)
        cut = np.take_along_axis(signs[held], ranked, 1).cumsum(axis=1).argmin(axis=1)
        return (steady, none), (steady, np.sort(scores)[np.arange(len(cut)), cut])
    if luck == "shuffle":  # an online learner, which remembers its last rows best
        return (steady, none), (0.95 ** np.arange(TRAINING) @ signed, none)
    return (steady, none), (np.median(signed[:, : TRAINING // 5], axis=1), none)


def splits(luck, random, repeats, size):
    """The training and test rows of each repeat, by whole products."""
    products = np.tile(np.arange(size // PER_PRODUCT), (repeats, 1))
    if luck in ("draw", "split"):
        products = random.permuted(products, axis=1)
    products = products[:, : (TRAINING + TEST) // PER_PRODUCT]
    rows = (products[..., None] * PER_PRODUCT + np.arange(PER_PRODUCT)).reshape(repeats, -1)
    return rows[:, :TRAINING], rows[:, TRAINING:]


def experiment(luck, random, repeats):
    """The truth, which is the mean lead over all seeds on all reviews, and an estimate of it
    from each number of repeats."""
    size = (TRAINING + TEST) * (10 if luck == "draw" else 1)
    points, signs = reviews(random, size)
    many = fit(luck, random, points, signs, splits(luck, random, 200, size)[0])
    truth = np.mean(true_accuracy(*many[0]) - true_accuracy(*many[1]))
    train, test = splits(luck, random, max(repeats), size)
    first, second = (
        (np.einsum("rnd,rd->rn", points[test], weights) > threshold[:, None]) == (signs[test] > 0)
        for weights, threshold in fit(luck, random, points, signs, train)
    )
    return truth, [estimate(test[:r], first[:r].astype(int) - second[:r]) for r in repeats]


def estimate(test, wins):
    ids, places = np.unique(test.ravel(), return_inverse=True)
    bootstrap = Bootstrap(ids // PER_PRODUCT, resamples=200, seed=0)
    sample = Sample(bootstrap, places, np.arange(len(test)).repeat(TEST))
    counts = sample.counts(wins.ravel() + 1, 3)
    total = np.maximum(counts.sum(axis=1), 1)
    return sample.difference((counts[:, 2] - counts[:, 0]) / total, wins.size)


def coverage(luck, repeats, experiments):
    """For each number of repeats: how often the interval held the truth, and its median width."""
    random, covered, widths = np.random.default_rng(0), [], []
    for _ in range(experiments):
        truth, estimates = experiment(luck, random, repeats)
        low, high = np.transpose([each.interval() for each in estimates])
        covered.append((low <= truth) & (truth <= high))
        widths.append(high - low)
    return np.mean(covered, axis=0), np.median(widths, axis=0)


if __name__ == "__main__":
    for luck in LUCKS:
        cells = zip(*coverage(luck, (1, 2, 3, 5, 10), 1000), strict=True)
        print(luck, *(f"{covered:.1%} (±{50 * width:.1f})" for covered, width in cells), sep=" | ")
