"""The gradient steps of paragraph vectors (Le and Mikolov, ICML 2014), as gensim takes them.

Training and inference are the same steps. In inference only the text's own vector moves.
"""

import heapq
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from sentilab.compiled.registers import dot, load, packed, prefetch, store
from sentilab.kernels import Array, kernel, offsets_of

FIRST_RATE, LAST_RATE = 0.025, 0.0001
SATURATED = 6  # no step is taken on a score beyond this
STEPS = np.float32(128)  # of the table of the sigmoid, for each unit of score
SIGMOID = expit(np.arange(-SATURATED, SATURATED + 1, 1 / STEPS), dtype=np.float32)
NOISE_POWER = 0.75  # noise words are drawn in proportion to this power of their counts
LONGEST_PATH = 64  # a longer one in a Huffman tree would take over 10¹³ words
HIGH = np.uint64(32)


class Network(NamedTuple):
    """A model's weights, and what it is asked to predict.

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
    keep: Array  # a word survives thinning if a draw is below this


def untrained(
    counts: Array, size: int, window: int, negative: int, sample: float, rng: np.random.Generator
) -> Network:
    """`counts` are the words' frequencies. With `negative` 0 it is a hierarchical softmax."""
    words = len(counts)
    if negative:
        bounds, rows, answers = np.arange(words + 1), np.arange(words), np.ones(words)
    else:
        bounds, rows, answers = _huffman_paths(counts)
    slots = 1 << max(16, (8 * words).bit_length())
    cumulative = np.cumsum(counts**NOISE_POWER)
    noise = np.searchsorted(cumulative, (np.arange(slots) + 0.5) * cumulative[-1] / slots)
    return Network(
        inputs=small_vectors(words if window else 0, size, rng),
        outputs=packed(np.zeros((words, size), np.float32)),
        bounds=bounds,
        rows=rows.astype(np.uint32),
        answers=answers.astype(np.float32),
        noise=noise.astype(np.uint32),
        negative=negative,
        window=window,
        keep=(2**32 * survival(counts, sample)).astype(np.uint64),
    )


def small_vectors(count: int, size: int, rng: np.random.Generator) -> Array:
    return packed((2 * rng.random((count, size)) - 1) / size)


def survival(counts: Array, sample: float) -> Array:
    """The chance that thinning keeps a word: (√(f / sample) + 1) sample / f, for its share f."""
    rarity = (sample or 1) * counts.sum() / counts
    return np.minimum(np.sqrt(rarity) + rarity, 1)


def _huffman_paths(counts: Array) -> tuple[Array, Array, Array]:
    """The bounds of each word's path from the root, its inner nodes, and the turn at each."""
    words = len(counts)
    heap = sorted(zip(counts.tolist(), range(words), strict=True))
    children = []
    for node in range(words, 2 * words - 1):
        (first, left), (second, right) = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (first + second, node))
        children.append((right, left))
    paths: dict[int, list[tuple[int, int]]] = {2 * words - 2: []}
    for inner in reversed(range(words - 1)):
        above = paths.pop(words + inner)
        for turn, child in enumerate(children[inner]):
            paths[child] = [*above, (inner, turn)]
    rows, answers = np.array([step for word in range(words) for step in paths[word]]).T
    return offsets_of([len(paths[word]) for word in range(words)]), rows, answers


@kernel
def train(
    network: Network, ids: Array, offsets: Array, vectors: Array, epochs: int, state: np.uint64
) -> None:
    """Passes over the texts in order, at a rate that falls with every text."""
    steps = epochs * len(vectors)
    for step in range(steps):
        text = step % len(vectors)
        rate = np.float32(FIRST_RATE - (FIRST_RATE - LAST_RATE) * step / steps)
        words = ids[offsets[text] : offsets[text + 1]]
        state = _pass(network, words, vectors, text, rate, state, True)


@kernel
def infer(
    network: Network, ids: Array, offsets: Array, vectors: Array, epochs: int, seed: np.uint64
) -> None:
    """Each text starts from the same seed, so its vector depends on its own words alone."""
    for text in range(len(vectors)):
        words, state = ids[offsets[text] : offsets[text + 1]], seed
        for epoch in range(epochs):
            rate = np.float32(FIRST_RATE - (FIRST_RATE - LAST_RATE) * epoch / max(epochs - 1, 1))
            state = _pass(network, words, vectors, text, rate, state, False)


@kernel
def _pass(
    network: Network,
    words: Array,
    vectors: Array,
    text: int,
    rate: np.float32,
    state: np.uint64,
    learn: bool,
) -> np.uint64:
    """Predict each of a text's words in turn. With `learn`, the network's weights move too.

    No loop needs more than one vector throughout, since AVX2 has registers for no more.
    """
    inputs, outputs, window = network.inputs, network.outputs, network.window
    words, reaches, bounds, rows, errors, state = _drawn(network, words, state)
    for at in range(len(words)):
        for decision in range(bounds[at + 1], bounds[at + 2]):
            prefetch(outputs, rows[decision])

        hidden, start, stop = load(vectors, text), at, at
        if window:  # the mean of the text's vector and those of the words around
            prefetch(inputs, words[min(at + window + 1, len(words) - 1)])
            start, stop = max(at - reaches[at], 0), min(at + reaches[at] + 1, len(words))
            for near in range(start, stop):
                if near != at:
                    hidden += load(inputs, words[near])
            hidden = 1 / (stop - start) * hidden

        # All scores come before any step, so that none waits for another.
        first, end = bounds[at], bounds[at + 1]
        for decision in range(first, end):
            score = dot(hidden, load(outputs, rows[decision]))
            errors[decision] = rate * _error(errors[decision], score)
        step = errors[first] * load(outputs, rows[first])
        for decision in range(first + np.uint64(1), end):
            step += errors[decision] * load(outputs, rows[decision])
        store(vectors, text, load(vectors, text) + step)
        if learn:
            for near in range(start, stop):
                if near != at:
                    store(inputs, words[near], load(inputs, words[near]) + step)
            for decision in range(first, end):
                row = rows[decision]
                store(outputs, row, load(outputs, row) + errors[decision] * hidden)
    return state


@kernel
def _drawn(network: Network, text: Array, state: np.uint64) -> tuple[Any, ...]:
    """All that is random in a pass, drawn first so that weights can be fetched ahead of their use.

    These are the words that survive thinning, the reach of each one's window, the bounds of its
    decisions (and of one word more, with none), and each decision's row and answer.
    """
    noise, negative, window = network.noise, network.negative, network.window
    words, length = np.empty(len(text), np.uint32), 0
    for word in text:
        state = _next(state)
        words[length] = word
        length += state >> HIGH < network.keep[word]

    room, count = length * (1 + negative if negative else LONGEST_PATH), np.uint64(0)
    rows, answers = np.empty(room, np.uint32), np.empty(room, np.float32)
    reaches, bounds = np.empty(length, np.int64), np.zeros(length + 2, np.uint64)
    for at, word in enumerate(words[:length]):
        if window:
            state = _next(state)
            reaches[at] = 1 + np.uint32(state >> HIGH) % np.uint32(window)
        for turn in range(network.bounds[word], network.bounds[word + 1]):
            rows[count], answers[count] = network.rows[turn], network.answers[turn]
            count += np.uint64(1)
        for _ in range(negative):
            state = _next(state)
            rows[count], answers[count] = noise[state >> HIGH & np.uint64(len(noise) - 1)], 0
            count += np.uint64(rows[count] != word)
        bounds[at + 1] = bounds[at + 2] = count
    return words[:length], reaches, bounds, rows, answers, state


@kernel
def _error(answer: np.float32, score: np.float32) -> np.float32:
    """The gradient of a decision's log likelihood, by its score."""
    if not abs(score) < SATURATED:
        return np.float32(0)
    return answer - SIGMOID[np.uint32(score * STEPS + np.float32(SATURATED * STEPS + 0.5))]


@kernel
def _next(state: np.uint64) -> np.uint64:
    """Knuth's linear congruential generator, of which only the high bits are used."""
    return state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
