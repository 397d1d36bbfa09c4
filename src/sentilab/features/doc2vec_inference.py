"""Vectors for new texts under a trained Doc2Vec model.

These are the gradient steps of gensim's `infer_vector`, which starts from Python's `hash()`, draws
from the model's shared generator and stops at 10,000 words. Here every text starts from zero with a
generator of its own, so its vector depends on nothing but its words and the model.
"""

import math
from typing import NamedTuple

import numba
import numpy as np
from gensim.models import Doc2Vec

from sentilab.kernels import Array, in_threads, kernel, offsets_of, shares
from sentilab.text.tokens import Tokens

MODULUS = 2**31 - 1  # of Park and Miller's generator, and the range of gensim's noise table
NOISE_SLOTS = 2**20
SATURATED = 6  # gensim takes no step on a score beyond this


class Network(NamedTuple):
    """The fixed part of a model.

    Predicting word w is a series of yes-or-no decisions, `bounds[w]` to `bounds[w + 1]`, each by a
    row of `outputs`: the turns on its Huffman path, or under negative sampling one "yes" for the
    word itself, to which each of `negative` words from `noise` adds a "no".
    """

    inputs: Array
    outputs: Array
    bounds: Array
    rows: Array
    answers: Array
    noise: Array
    negative: int
    window: int  # 0 for distributed bag of words
    keep: Array  # a word survives thinning if a draw is no more than this


def infer(model: Doc2Vec, tokens: Tokens, epochs: int) -> Array:
    """One vector for each text. The ids of `tokens` must be rows of the model."""
    network = _network(model)
    rates = np.linspace(model.alpha, model.min_alpha, epochs, dtype=np.float32)
    seed = int(np.random.default_rng(model.seed).integers(1, MODULUS))
    vectors = np.zeros((len(tokens), model.vector_size), np.float32)

    def infer_share(share: tuple[int, int]) -> None:
        for text in range(*share):
            words = tokens.ids[tokens.offsets[text] : tokens.offsets[text + 1]]
            _descend(network, words, rates, seed, vectors[text])

    in_threads(infer_share, shares(tokens.offsets))
    return vectors


def _network(model: Doc2Vec) -> Network:
    size, traits = len(model.wv), model.wv.expandos
    noise: Array
    if model.hs:
        outputs, noise = model.syn1, np.empty(0, np.intp)
        bounds = offsets_of([len(path) for path in traits["point"]])
        rows, answers = np.concatenate(traits["point"]), 1 - np.concatenate(traits["code"])
    else:
        outputs = model.syn1neg
        noise = np.searchsorted(model.cum_table, np.linspace(1, MODULUS, NOISE_SLOTS))
        bounds, rows, answers = np.arange(size + 1), np.arange(size), np.ones(size)
    return Network(
        inputs=model.wv.vectors,
        outputs=outputs,
        bounds=bounds,
        rows=rows.astype(np.int32),
        answers=answers.astype(np.float32),
        noise=noise.astype(np.int32),
        negative=int(model.negative),
        window=int(model.window) if model.dm else 0,
        keep=traits["sample_int"] // 2,
    )


@kernel
def _descend(network: Network, words: Array, rates: Array, state: int, vector: Array) -> None:
    kept = np.empty_like(words)
    context, step = np.empty_like(vector), np.empty_like(vector)
    hidden = context if network.window else vector
    for rate in rates:
        length = 0
        for word in words:
            state = _draw(state)
            kept[length] = word
            length += state <= network.keep[word]
        for at in range(length):
            word = kept[at]
            if network.window:
                state = _draw(state)
                reach = 1 + state % network.window
                _mean(network.inputs, kept[:length], at, reach, vector, context)
            for i in range(len(step)):
                step[i] = 0
            for turn in range(network.bounds[word], network.bounds[word + 1]):
                _decide(network.outputs, network.rows[turn], network.answers[turn], hidden, step)
            for _ in range(network.negative):
                state = _draw(state)
                other = network.noise[state % NOISE_SLOTS]
                if other != word:
                    _decide(network.outputs, other, np.float32(0), hidden, step)
            for i in range(len(step)):
                vector[i] += rate * step[i]


@kernel
def _draw(state: int) -> int:
    return state * 48271 % MODULUS


@kernel
def _mean(inputs: Array, words: Array, at: int, reach: int, vector: Array, out: Array) -> None:
    """The mean of the text's vector and the vectors of the words around `at`."""
    start, stop = max(at - reach, 0), min(at + reach + 1, len(words))
    share = np.float32(1 / (stop - start))
    for i in range(len(out)):
        out[i] = share * vector[i]
    for near in range(start, stop):
        if near != at:
            word = words[near]
            for i in range(len(out)):
                out[i] += share * inputs[word, i]


@numba.njit(cache=True, fastmath={"reassoc", "contract"})  # lets the sum use vector instructions
def _decide(outputs: Array, row: int, answer: np.float32, hidden: Array, step: Array) -> None:
    """Add to `step` the gradient of one logistic decision's log likelihood."""
    score = np.float32(0)
    for i in range(len(hidden)):
        score += hidden[i] * outputs[row, i]
    if abs(score) < SATURATED:
        error = np.float32(answer - 1 / (1 + math.exp(-score)))
        for i in range(len(step)):
            step[i] += error * outputs[row, i]
