"""Adjusts probabilities to each group's own share of each class.

A calibrated model expects the shares that it met in training. If only those shares differ (label
shift), p(k | x) ∝ p₀(k | x) · share(k) / share₀(k), and EM finds the shares (Saerens, Latinne and
Decaestecker, 2002). But a poor product's happy reviews are also cooler than a good product's. That
moves the scores by itself, so the full ratio overshoots. Here the ratio is raised to a power, the
strength, and the likelihood of the scores says how strong.

Classes run from negative to positive.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from sentilab.kernels import Array

STRENGTHS = np.array([1.0, 0.6, 0.45, 0.3])
# The spread of shifts in log-odds among products, and among files picked by their ratings.
AMONG_PRODUCTS, AMONG_SELECTIONS = 1.2, 3.0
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
    """The probabilities in each group, averaged over the strengths by their likelihood.

    `reference` holds probabilities, from the same calibration, of the reviews that it fits.
    """
    expected = np.maximum(reference.mean(axis=0), SMALLEST)
    known = np.sort(_leaning(reference))

    def rank(rows: Array) -> Array:
        return np.searchsorted(known, _leaning(rows)) / len(known) - 0.5

    # What a strength leaves unexplained is a tilt exp(t · rank) of all classes' scores alike.
    ranks, reference_ranks = rank(probabilities), rank(reference)
    masses = np.array([np.exp(tilt * reference_ranks) @ reference for tilt in TILTS])
    log_masses = np.log(np.maximum(masses / len(reference), SMALLEST) / expected)
    candidates, likelihoods = [], []
    for strength in STRENGTHS:
        ratios = _shares(probabilities, group, expected, strength) / expected
        unexplained = (1 - strength) * _leaning(ratios)
        tilts = np.interp(unexplained, log_masses[:, -1] - log_masses[:, 0], TILTS)
        norms = np.exp(np.column_stack([np.interp(tilts, TILTS, each) for each in log_masses.T]))
        densities = np.einsum("ik,ik->i", probabilities, (ratios / norms)[group])
        likelihoods.append(np.sum(np.log(densities) + tilts[group] * ranks))
        candidates.append(ratios**strength)

    # A large file cannot say more than the reference knows of the classes that fill it.
    shifted = reweighted(probabilities, candidates[0][group])
    known_size = 1 / np.sum(shifted.mean(axis=0) ** 2 / (expected * len(reference)))
    trust = known_size / (known_size + len(probabilities))
    weights = softmax(trust * np.array(likelihoods) + _log_prior(_leaning(candidates[0])))
    return reweighted(probabilities, np.exp(np.tensordot(weights, np.log(candidates), 1))[group])


def _log_prior(shifts: Array) -> Array:
    """Of the strengths. A shift far beyond that between products is more likely a label shift."""
    spreads = np.where(STRENGTHS == 1, AMONG_SELECTIONS, AMONG_PRODUCTS)
    return -np.mean(shifts**2) / (2 * spreads**2) - np.log(spreads) + (STRENGTHS == 1)


def _leaning(rows: Array) -> Array:
    return np.log(np.maximum(rows[:, -1], SMALLEST**4) / np.maximum(rows[:, 0], SMALLEST**4))


def _shares(probabilities: Array, group: Array, expected: Array, strength: float) -> Array:
    sizes = np.bincount(group)[:, None]
    shares = np.tile(expected, (len(sizes), 1))
    for _ in range(200):
        posteriors = reweighted(probabilities, ((shares / expected) ** strength)[group])
        counts = group_sums(posteriors, group, len(sizes)) + PRIOR_REVIEWS * expected
        before, shares = shares, counts / (sizes + PRIOR_REVIEWS)
        if np.abs(shares - before).max() < 1e-4:
            break
    return shares
