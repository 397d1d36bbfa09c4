"""Scores reviews by the ratio of their probabilities under two language models, through KenLM."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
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
TOKENS_AT_ONCE = 4_000_000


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
        if sentence_threshold:
            return self.filtered_scores(tokens, [sentence_threshold])[0]
        return np.concatenate([self._scores([part])[0] for part in _parts(tokens)])

    def filtered_scores(self, tokens: Tokens, thresholds: list[float]) -> Array:
        """LM-FILTER: for each threshold, the scores without the sentences of a lower |log ratio|.

        A review that would lose all its sentences keeps them all.
        """
        scores = []
        for part in _parts(tokens):
            sentences, bounds = split_sentences(part)
            strengths, versions = np.abs(self._log_ratios(sentences.lines(), whole=False)), []
            for strong in (strengths >= threshold for threshold in thresholds):
                any_strong = np.repeat(np.logical_or.reduceat(strong, bounds[:-1]), np.diff(bounds))
                versions.append(part.where(np.repeat(strong | ~any_strong, sentences.lengths)))
            scores.append(self._scores(versions))
        return np.concatenate(scores, axis=1)

    def evidence(self, tokens: Tokens) -> Array:
        """Each token's log ratio, in the layout of `LinearScorer.evidence`."""
        weights = np.full((self.positive.order, len(tokens.ids)), np.nan)
        for line, first in zip(tokens.lines(), tokens.offsets.tolist(), strict=False):
            pros, cons = (m.full_scores(line, eos=False) for m in (self.positive, self.negative))
            for place, (pro, con) in enumerate(zip(pros, cons, strict=True), start=first):
                weights[: max(pro[1], con[1]), place] = 0
                weights[0, place] = pro[0] - con[0]
        return weights

    def _scores(self, versions: list[Tokens]) -> Array:
        """A review's versions are scored in a row, while their n-grams are in the cache."""
        lines = chain.from_iterable(zip(*(each.lines() for each in versions), strict=True))
        ratios = self._log_ratios(lines, whole=True).reshape(-1, len(versions))
        return ratios.T / [each.lengths + 1 for each in versions]

    def _log_ratios(self, lines: Iterable[bytes], whole: bool) -> Array:
        lines, ends = list(lines), repeat(whole)
        positive, negative = (
            np.fromiter(map(model.score, lines, ends, ends), np.float64, len(lines))
            for model in (self.positive, self.negative)
        )
        return positive - negative


def _parts(tokens: Tokens) -> Iterator[Tokens]:
    for rows in np.array_split(np.arange(len(tokens)), len(tokens.ids) // TOKENS_AT_ONCE + 1):
        yield tokens[rows]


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
