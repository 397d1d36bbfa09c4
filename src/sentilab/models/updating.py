"""Continues a linear model with Passive-Aggressive steps on new reviews."""

from dataclasses import replace

import numpy as np
from sklearn.utils.extmath import row_norms

from sentilab.classifiers.linear import LinearScorer
from sentilab.classifiers.nbsvm import Settings, log_count_ratio
from sentilab.classifiers.passive_aggressive import take_steps
from sentilab.corpora.splits import hold_out
from sentilab.errors import SentilabError
from sentilab.features.chi_square import class_counts
from sentilab.features.floors import nbsvm_min_df
from sentilab.features.miner import mine
from sentilab.kernels import Array
from sentilab.models.calibration import Calibration, calibrate_and_check
from sentilab.models.labelled import Labelled
from sentilab.models.model import Model
from sentilab.text.tokens import Tokens

MARGIN = 4.0  # the log-odds that a step aims for
LARGEST_STEP = 1.0  # the most that one step moves a review's own log-odds
PASSES, REVIEWS_AT_ONCE = 3, 25_000
# Reviews of one class count in full up to this many, plus so many for each of the other class.
ALLOWANCE, ALLOWANCE_PER_OPPOSITE = 2, 10
ENOUGH_TO_RECALIBRATE = 100  # of each class


def updated(model: Model, data: Labelled) -> Model:
    if not isinstance(model.scorer, LinearScorer):
        raise SentilabError("A language model cannot be updated. Train it again on all reviews.")
    tokens, positive = data.tokens, data.positive
    if not len(tokens):
        raise SentilabError("There is no positive or negative review to learn from.")
    _refuse_other_meanings(model, data)
    calibration, held_out = Calibration(1.0, 0.0), model.held_out
    if min(positive.sum(), (~positive).sum()) >= ENOUGH_TO_RECALIBRATE:
        test = hold_out(positive.astype(int), data.groups[0], 0.2, seed=0)
        trial = _continued(model, model.scorer, tokens[~test], positive[~test])
        calibration, held_out = calibrate_and_check(trial.scores(tokens[test]), positive[test])
    scorer = _continued(model, model.scorer, tokens, positive)
    seen = _seen(model, positive)
    return replace(
        model, scorer=scorer, calibration=calibration, held_out=held_out, updated_with=seen
    )


def _refuse_other_meanings(model: Model, data: Labelled) -> None:
    """A small batch may not show its scale: a lone "1" may be one star, or the code for good."""
    before, now = model.meanings, data.account.meanings
    changed = [value for value in now if before.get(value) != now[value]]
    if changed and now.keys() <= before.keys() and not data.told:
        raise SentilabError(
            f"In these reviews the label {changed[0]!r} seems to mean something else than it did "
            "in training. Say how to read it, with --positive and --negative, or --scale."
        )


def _seen(model: Model, positive: Array) -> tuple[int, int]:
    positives, negatives = model.updated_with
    return positives + int(positive.sum()), negatives + int((~positive).sum())


def _continued(model: Model, old: LinearScorer, tokens: Tokens, positive: Array) -> LinearScorer:
    """The scorer after the steps. Its scores are log-odds."""
    slope, intercept = model.calibration
    scorer = replace(old, weights=old.weights * slope, bias=old.bias * slope + intercept)
    scorer = _with_new_ngrams(scorer, tokens, positive)
    influence, order = (
        _influence(model, positive),
        np.random.default_rng(0).permutation(len(tokens)),
    )
    for rows in np.array_split(order, -(-len(order) // REVIEWS_AT_ONCE)):
        scorer = _stepped(scorer, tokens[rows], positive[rows], influence[rows])
    return scorer


def _stepped(
    start: LinearScorer, tokens: Tokens, positive: Array, influence: Array
) -> LinearScorer:
    scales = np.ones(len(start.ngrams)) if start.scales is None else start.scales
    frequencies = start.frequencies(tokens)
    rows = frequencies.copy() if start.sublinear else frequencies.to_scipy()
    rows.data *= scales[rows.indices] / np.repeat(start.lengths(frequencies), np.diff(rows.indptr))
    squares = np.maximum(row_norms(rows, squared=True), 1e-12)

    # Steps learn a correction w to the old log-odds, so each row's goal is what those still lack.
    signs = np.where(positive, 1.0, -1.0)
    goals = MARGIN - signs * start.score_rows(frequencies)
    caps, w = LARGEST_STEP * influence / squares, np.zeros(len(scales))
    order = np.tile(np.arange(len(tokens)), PASSES)
    take_steps(rows.indptr, rows.indices, rows.data, signs, order, goals, caps, w)
    return replace(start, weights=(start.weights + w * scales).astype(np.float32))


def _influence(model: Model, positive: Array) -> Array:
    """Damps a class that far outnumbers the other, in this batch or in all updates so far.

    Such reviews cannot show what sets the classes apart. At full weight they would teach only that
    every word is a sign of their class.
    """
    counts = np.array([(positive.sum(), (~positive).sum()), _seen(model, positive)])
    allowed = (ALLOWANCE + ALLOWANCE_PER_OPPOSITE * counts[:, ::-1]) / np.maximum(counts, 1)
    return np.minimum(1, np.where(positive, *allowed.min(axis=0)))


def _with_new_ngrams(scorer: LinearScorer, tokens: Tokens, positive: Array) -> LinearScorer:
    """New n-grams start without weight, at the scale that the new reviews give them."""
    order = 1 if scorer.sublinear else max(scorer.ngrams.depth, 2)
    found, rows = mine(tokens, order, nbsvm_min_df(len(tokens.ids)))
    ngrams, place = scorer.ngrams.union(found)
    extra = (0, len(ngrams) - len(scorer.ngrams))
    grown = replace(scorer, ngrams=ngrams, weights=np.pad(scorer.weights, extra))
    if scorer.scales is None:
        return grown
    p, q = class_counts(rows, positive, np.arange(len(tokens)))
    if scorer.sublinear:
        fresh = 1 + np.log((1 + len(tokens)) / (1 + p + q))
    else:
        fresh = np.abs(log_count_ratio(p, q, Settings.alpha))
    scales, new = np.pad(scorer.scales, extra), place >= len(scorer.ngrams)
    scales[place[new]] = fresh[new]
    return replace(grown, scales=scales)
