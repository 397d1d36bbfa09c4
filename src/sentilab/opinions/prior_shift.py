"""Adjusts probabilities to each group's own share of each class.

A calibrated model expects the shares that it met in training. If only those shares differ (label
shift), p(k | x) ∝ p₀(k | x) · share(k) / share₀(k), and EM finds the shares (Saerens, Latinne and
Decaestecker, 2002). But a poor product's happy reviews are also cooler than a good product's. That
moves the scores by itself, so the full ratio overshoots, and its square root does better. The
size of the shifts and the likelihood of the scores say which case it is.

Classes run from negative to positive.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

from sentilab.kernels import Array

# The power of the ratio where moods move the scores, and the power at which that is tested.
DAMPED, SLIGHTLY_DAMPED = 0.5, 0.8
LARGE_SHIFT = 1.4  # in log-odds; beyond it, reviews were more likely picked by their ratings
PRIOR_REVIEWS = 4  # each group starts with so many reviews at the expected shares
SMALLEST = 1e-7
TILTS = np.linspace(-8, 8, 65)


def recalibrated(probabilities: Array, held_out: Array, labels: Array) -> tuple[Array, Array]:
    """Both sets of probabilities, after bias-corrected temperature scaling on the held-out ones.

    EM takes doubt at its word (Alexandari, Kundaje and Shrikumar, 2020). A model that hedges,
    though it made no error, would have errors corrected that it does not make.
    """
    logs, truth = np.log(np.maximum(held_out, SMALLEST)), np.eye(held_out.shape[1])[labels]

    def loss(line: Array) -> tuple[float, Array]:
        fitted = log_softmax(line[0] * logs + line[1:], axis=1)
        residuals = np.exp(fitted) - truth
        return -np.sum(truth * fitted), np.append(np.sum(residuals * logs), residuals.sum(axis=0))

    biases = truth.shape[1]
    bounds = [(0.1, 10)] + [(-20, 20)] * biases
    line = minimize(loss, np.append(1.0, np.zeros(biases)), jac=True, bounds=bounds).x
    new = np.log(np.maximum(probabilities, SMALLEST))
    return softmax(line[0] * new + line[1:], axis=1), softmax(line[0] * logs + line[1:], axis=1)


def reweighted(probabilities: Array, ratios: Array) -> Array:
    weighted = probabilities * ratios
    return weighted / (weighted @ np.ones(weighted.shape[1]))[:, None]


def group_sums(values: Array, group: Array, groups: int) -> Array:
    return np.column_stack([np.bincount(group, column, groups) for column in values.T])


def label_shifted(probabilities: Array, expected: Array) -> Array:
    """The probabilities of one group, if only the shares differ from those expected."""
    shares = _shares(probabilities, np.zeros(len(probabilities), int), expected, 1.0)
    return reweighted(probabilities, shares / expected)


def adjusted(probabilities: Array, group: Array, reference: Array) -> Array:
    """The probabilities in each group: between the full and the damped adjustment, by their odds.

    `reference` holds probabilities, from the same calibration, of the reviews that it fits.
    """
    expected = np.maximum(reference.mean(axis=0), SMALLEST)
    full, slight, damped = (
        _shares(probabilities, group, expected, power) / expected
        for power in (1, SLIGHTLY_DAMPED, DAMPED)
    )
    gain = _log_likelihood_with_moods(probabilities, group, reference, slight)
    gain -= np.log(np.sum(probabilities * full[group], axis=1)).sum()
    # A large file cannot say more than the reference knows of the classes that fill it.
    filling = reweighted(probabilities, full[group]).mean(axis=0)
    known = len(reference) / np.sum(filling**2 / expected)
    gain *= known / (known + len(probabilities))

    # Moods may hide from the test, behind the length of reviews, so it can only speak for them.
    moods = expit(max(gain, 0) + 2 * (LARGE_SHIFT**2 - np.mean(_leaning(full)[group] ** 2)))
    return reweighted(probabilities, (full ** (1 - moods) * damped ** (DAMPED * moods))[group])


def _log_likelihood_with_moods(
    probabilities: Array, group: Array, reference: Array, ratios: Array
) -> float:
    """Relative to the reference, if all classes' scores in a group are tilted by exp(t · rank).

    Each group's t explains the part of its `ratios` that SLIGHTLY_DAMPED leaves out.
    """
    known = np.sort(_leaning(reference))
    ranks, reference_ranks = (
        np.searchsorted(known, _leaning(rows)) / len(known) - 0.5
        for rows in (probabilities, reference)
    )
    masses = np.array([np.exp(tilt * reference_ranks) @ reference for tilt in TILTS])
    log_masses = np.log((masses + SMALLEST) / (reference.sum(axis=0) + SMALLEST))
    left_out = (1 - SLIGHTLY_DAMPED) * _leaning(ratios)
    tilts = np.interp(left_out, log_masses[:, -1] - log_masses[:, 0], TILTS)
    norms = np.exp(np.column_stack([np.interp(tilts, TILTS, each) for each in log_masses.T]))
    densities = np.sum(probabilities * (ratios / norms)[group], axis=1)
    return float(np.sum(np.log(densities) + tilts[group] * ranks))


def _leaning(rows: Array) -> Array:
    return np.log(np.maximum(rows[:, -1], SMALLEST**4) / np.maximum(rows[:, 0], SMALLEST**4))


def _shares(probabilities: Array, group: Array, expected: Array, power: float) -> Array:
    sizes = np.bincount(group)[:, None]
    shares = np.tile(expected, (len(sizes), 1))
    for _ in range(200):
        posteriors = reweighted(probabilities, ((shares / expected) ** power)[group])
        counts = group_sums(posteriors, group, len(sizes)) + PRIOR_REVIEWS * expected
        before, shares = shares, counts / (sizes + PRIOR_REVIEWS)
        if np.abs(shares - before).max() < 1e-4:
            break
    return shares
