"""Scores reviews by the ratio of their probabilities under two language models, through KenLM."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sentilab.classifiers.arpa import write_arpa
from sentilab.classifiers.katz import estimate, vocabulary
from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.text.sentences import split_sentences
from sentilab.text.tokens import Tokens

FILES = ("negative.arpa", "positive.arpa")
ORDER, VOCABULARY_SIZE, PRUNE = 3, 20_000, True
TOKENS_AT_ONCE = 30_000_000


def write_models(
    folder: Path,
    tokens: Tokens,
    positive: Array,
    order: int = ORDER,
    vocabulary_size: int = VOCABULARY_SIZE,
    prune: bool = PRUNE,
) -> None:
    """Estimate a model of each class. Without one vocabulary their scores would not compare."""
    words = vocabulary(tokens, vocabulary_size)
    for name, rows in zip(FILES, (~positive, positive), strict=True):
        with (folder / name).open("wb") as file:
            write_arpa(estimate(tokens[rows], words, order, prune), file)


class LikelihoodRatio:
    """The pair of models in a folder."""

    def __init__(self, folder: Path) -> None:
        try:
            import kenlm
        except ImportError as error:
            raise SentilabError(
                "Language models need KenLM, which installs only on Python 3.11 and 3.12, and not "
                "on Windows. Use one of those, or another classifier."
            ) from error
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        self.negative, self.positive = (kenlm.Model(str(folder / name), config) for name in FILES)

    def scores(self, tokens: Tokens, sentence_threshold: float = 0) -> Array:
        """log10 P(review | positive) / P(review | negative), per token and end marker.

        Its sign is the paper's rule. The division lets one threshold suit reviews of any length.
        """
        return SentenceFilter(self, tokens).scores(sentence_threshold)

    def evidence(self, tokens: Tokens) -> Array:
        """Each token's log ratio, in the layout of `LinearScorer.evidence`."""
        weights = np.full((self.positive.order, len(tokens.ids)), np.nan)
        for line, first in zip(tokens.lines(), tokens.offsets.tolist(), strict=False):
            pros, cons = (m.full_scores(line, eos=False) for m in (self.positive, self.negative))
            for place, (pro, con) in enumerate(zip(pros, cons, strict=True), start=first):
                weights[: max(pro[1], con[1]), place] = 0
                weights[0, place] = pro[0] - con[0]
        return weights

    def log_ratios(self, tokens: Tokens, whole: bool) -> Array:
        """One model and then the other, since the processor's cache holds too little of both."""
        lines, ends = list(tokens.lines()), repeat(whole)
        positive, negative = (
            np.fromiter(map(model.score, lines, ends, ends), np.float64, len(lines))
            for model in (self.positive, self.negative)
        )
        return positive - negative


class SentenceFilter:
    """LM-FILTER: scores reviews without the sentences whose |log ratio| is below a threshold.

    A review that would lose all its sentences keeps them all. They are scored once, however many
    thresholds are tried.
    """

    def __init__(self, ratio: LikelihoodRatio, tokens: Tokens) -> None:
        self.ratio, self.tokens = ratio, tokens
        self.parts = np.array_split(np.arange(len(tokens)), len(tokens.ids) // TOKENS_AT_ONCE + 1)

    def scores(self, sentence_threshold: float = 0) -> Array:
        scores = np.empty(len(self.tokens))
        for number, rows in enumerate(self.parts):
            part = self.tokens[rows]
            if sentence_threshold:
                strengths, lengths, bounds = self.sentences[number]
                strong = strengths >= sentence_threshold
                any_strong = np.repeat(np.logical_or.reduceat(strong, bounds[:-1]), np.diff(bounds))
                part = part.where(np.repeat(strong | ~any_strong, lengths))
            scores[rows] = self.ratio.log_ratios(part, whole=True) / (part.lengths + 1)
        return scores

    @cached_property
    def sentences(self) -> list[tuple[Array, Array, Array]]:
        """For each part: its sentences' |log ratios| and lengths, and the reviews' bounds."""
        split = (split_sentences(self.tokens[rows]) for rows in self.parts)
        return [
            (np.abs(self.ratio.log_ratios(sentences, whole=False)), sentences.lengths, bounds)
            for sentences, bounds in split
        ]


@dataclass(frozen=True)
class LanguageModels:
    """The pair of models as ARPA text, for keeping in an estimator or a model file."""

    negative: bytes
    positive: bytes

    @classmethod
    def fit(
        cls, tokens: Tokens, positive: Array, order: int, vocabulary_size: int, prune: bool
    ) -> "LanguageModels":
        with TemporaryDirectory() as folder:
            write_models(Path(folder), tokens, positive, order, vocabulary_size, prune)
            return cls(*(Path(folder, name).read_bytes() for name in FILES))

    def scores(self, tokens: Tokens, sentence_threshold: float = 0) -> Array:
        return self.ratio.scores(tokens, sentence_threshold)

    def evidence(self, tokens: Tokens) -> Array:
        return self.ratio.evidence(tokens)

    @cached_property
    def ratio(self) -> LikelihoodRatio:
        with TemporaryDirectory() as folder:
            for name, text in zip(FILES, (self.negative, self.positive), strict=True):
                Path(folder, name).write_bytes(text)
            return LikelihoodRatio(Path(folder))

    def __reduce__(self) -> tuple[type, tuple[bytes, bytes]]:
        return type(self), (self.negative, self.positive)  # KenLM's objects do not pickle
