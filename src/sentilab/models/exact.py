"""The catalogue's classifiers, and those of format 1, which read exact tokens."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from sentilab.classifiers.linear import LinearScorer
from sentilab.features.ngrams import ROOT, Ngrams
from sentilab.kernels import Array
from sentilab.models.hashed import LONGEST_NGRAM
from sentilab.models.privacy import masked_like
from sentilab.models.scoring import Evidence, Members, Scores, require, share_known
from sentilab.models.texts import Piece
from sentilab.text.tokenizer import tokenize_batches, without
from sentilab.text.tokens import Tokens, pack, unpack


@dataclass(frozen=True)
class ExactScorer:
    """One score for two classes, or else one for each; and last a constant, for the intercept.

    `heads` are `LinearScorer`s or a pair of language models. The tokenizer's stop words are spelt
    out, so that no later list can change a stored model.
    """

    KIND: ClassVar[str] = "exact"

    heads: tuple[Any, ...]
    style: Any = "words"
    stop_words: tuple[str, ...] = ()
    last: int | None = None
    sentence_threshold: float = 0.0
    masked: bool = False  # whether some words are kept only as short hashes

    @property
    def size(self) -> int:
        head = self.heads[0]
        return len(head.ngrams) if self.is_linear else (head.positive + head.negative).count(b"\n-")

    @property
    def is_linear(self) -> bool:
        return isinstance(self.heads[0], LinearScorer)

    def tokens(self, piece: Piece) -> Tokens:
        tokens = tokenize_batches([piece.utf8], self.style)
        tokens = without(tokens, set(self.stop_words)) if self.stop_words else tokens
        return tokens.endings(self.last) if self.last else tokens

    def scores(self, piece: Piece) -> Scores:
        return self.token_scores(self.tokens(piece))

    def token_scores(self, tokens: Tokens) -> Scores:
        tokens, ones, first = self._as_stored(tokens), np.ones(len(tokens)), self.heads[0]
        if not self.is_linear:
            scores = first.scores(tokens, self.sentence_threshold)
            is_known = np.array([word in first.ratio.positive for word in tokens.words], bool)
            known = share_known(tokens.where(is_known[tokens.ids]).lengths, tokens.lengths, 1)
            return Scores(np.column_stack([scores, ones]), known)
        rows = [head.frequencies(tokens) for head in self.heads]
        columns = [head.score_rows(own) for head, own in zip(self.heads, rows, strict=True)]
        known = share_known(np.diff(rows[0].indptr), tokens.lengths, max(first.ngrams.depth, 1))
        return Scores(np.column_stack([*columns, ones]), known)

    def evidence(self, piece: Piece, slopes: Array) -> Evidence:
        tokens = self.tokens(piece)
        stored, weights = self._as_stored(tokens), 0
        for head, slope in zip(self.heads, slopes, strict=False):
            lengths = (
                head.lengths(head.frequencies(stored)) if self.is_linear else tokens.lengths + 1
            )
            weights += head.evidence(stored) * slope / np.repeat(lengths, tokens.lengths)
        return Evidence(tokens, np.asarray(weights))

    def _as_stored(self, tokens: Tokens) -> Tokens:
        return masked_like(tokens, self.heads[0].ngrams) if self.masked else tokens

    def to_members(self) -> Members:
        about: dict[str, Any] = vars(self) | {"heads": []}
        arrays: dict[str, Array] = {}
        for number, head in enumerate(self.heads):
            if self.is_linear:
                about["heads"].append({"bias": head.bias, "sublinear": head.sublinear})
                own = {"prefix": head.ngrams.prefix, "last": head.ngrams.last}
                own |= {"words": pack(head.ngrams.words), "weights": head.weights}
                own |= {} if head.scales is None else {"scales": head.scales}
                arrays |= {f"{number}/{name}": array for name, array in own.items()}
            else:
                arrays["negative"] = np.frombuffer(head.negative, np.uint8)
                arrays["positive"] = np.frombuffer(head.positive, np.uint8)
        return about, arrays

    @classmethod
    def from_members(cls, about: dict[str, Any], arrays: dict[str, Array]) -> Self:
        heads = [
            linear_scorer(
                head, {k[len(f"{n}/") :]: a for k, a in arrays.items() if k.startswith(f"{n}/")}
            )
            for n, head in enumerate(about["heads"])
        ] or [language_models(arrays["negative"].tobytes(), arrays["positive"].tobytes())]
        return replace(cls(**about), heads=tuple(heads), stop_words=tuple(about["stop_words"]))


def linear_scorer(about: dict[str, Any], arrays: dict[str, Array]) -> LinearScorer:
    prefix, last, weights = arrays["prefix"], arrays["last"], arrays["weights"]
    ngrams, scales = Ngrams(prefix, last, unpack(arrays["words"])), arrays.get("scales")
    require(prefix.dtype == last.dtype == np.int32 and weights.dtype == np.float32)
    require(prefix.shape == weights.shape == last.shape == (len(last),))
    require(scales is None or (scales.shape == last.shape and scales.dtype == np.float32))
    require(((prefix >= ROOT) & (prefix < np.arange(len(prefix), dtype=np.int32))).all())
    require(((last >= 0) & (last < len(ngrams.words))).all() and ngrams.depth <= LONGEST_NGRAM)
    return LinearScorer(ngrams, weights, float(about["bias"]), scales, bool(about["sublinear"]))


def language_models(negative: bytes, positive: bytes) -> Any:
    from sentilab.classifiers.likelihood import LanguageModels

    # Never KenLM's binary format, which it would trust.
    require(negative.startswith(b"\\data\\") and positive.startswith(b"\\data\\"))
    models = LanguageModels(negative, positive)
    require(models.ratio.positive.order == models.ratio.negative.order)
    return models
