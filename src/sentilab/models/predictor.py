"""All that a model is, and the answers that it gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from sentilab.classifiers.calibration import Calibration, softmax
from sentilab.classifiers.ordinal import verdicts
from sentilab.errors import SentilabError
from sentilab.kernels import Array
from sentilab.models.correction import Correction
from sentilab.models.held_out import HeldOut, HeldOutSample
from sentilab.models.phrases import Phrases, weightiest
from sentilab.models.progress import progress
from sentilab.models.record import Record
from sentilab.models.scoring import Scorer
from sentilab.models.texts import Piece, for_pieces, given
from sentilab.models.vocabulary import Vocabulary
from sentilab.text.columns import as_texts
from sentilab.text.tokenizer import hashed_like

if TYPE_CHECKING:
    from sentilab.models.hybrid import EncoderStage

SENTIMENTS = {-1: "negative", 0: "neutral", 1: "positive"}
BLANK = -1  # the verdict on a text that is empty or cannot be read


class Assessment(NamedTuple):
    """For each text: its probabilities, or NaN; how familiar it is; and whether it is empty."""

    probabilities: Array
    familiarity: Array
    empty: Array

    @property
    def unreadable(self) -> Array:
        return np.isnan(self.probabilities[:, 0]) & ~self.empty


class Measurement(NamedTuple):
    """Held-out reviews, as the model scored them when it had this correction and this stage."""

    sample: HeldOutSample
    correction: Correction | None
    encoder_stage: "EncoderStage | None" = None


@dataclass(frozen=True, eq=False)
class Predictor:
    """`classes` run from the worst to the best, and `sides` gives each one's -1, 0 or 1.

    `held_out` is from the last time that the model could be measured. `choice` says why training
    took this classifier, if it had to decide.
    """

    classifier: str
    classes: tuple[str, ...]
    sides: tuple[int, ...] = field(repr=False)
    record: Record = field(repr=False)
    vocabulary: Vocabulary = field(repr=False)
    scorer: Scorer = field(repr=False)
    calibration: Calibration = field(repr=False)
    held_out: HeldOut = field(repr=False)
    measurement: Measurement | None = field(repr=False)
    correction: Correction | None = field(default=None, repr=False)
    encoder_stage: "EncoderStage | None" = field(default=None, repr=False)
    choice: str | None = field(default=None, repr=False)

    @property
    def has_stars(self) -> bool:
        return self.classes[0] not in SENTIMENTS.values()

    @property
    def reading(self) -> dict[str, Any]:
        """The columns, scale and label meanings of training, by which later files are read."""
        return self.record.reading

    @property
    def measured(self) -> Self:
        """The model without any updates that came after it was last measured."""
        if not (then := self.measurement):
            return self
        return replace(self, correction=then.correction, encoder_stage=then.encoder_stage)

    @property
    def held_out_sample(self) -> HeldOutSample | None:
        """How this very model scores reviews that it has not seen, if that is known."""
        known = self.measurement and self.measurement.correction is self.correction
        return self.measurement.sample if self.measurement and known else None

    def probabilities(self, texts: Iterable[str]) -> Array:
        """A row for each text and a column for each class; NaN if it is empty or unreadable."""
        return self.assess(texts).probabilities

    def p_positive(self, texts: Iterable[str]) -> Array:
        """The probability that each text is positive; NaN if it is empty or unreadable."""
        return self.share_of(1, self.probabilities(texts))

    def predict(self, texts: Iterable[str]) -> list[str | None]:
        """For each text "positive", "negative" or "neutral"; None if it is empty or unreadable."""
        names = [*(SENTIMENTS[side] for side in self.sides), None]
        return [names[verdict] for verdict in self.verdicts(self.probabilities(texts)).tolist()]

    def predict_stars(self, texts: Iterable[str]) -> list[int | None]:
        """Each text's median rating; None if it is empty or unreadable."""
        if not self.has_stars:
            raise SentilabError("This model knows no stars. Train one with classes='stars'.")
        stars = [*map(int, self.classes), None]
        return [stars[verdict] for verdict in self.verdicts(self.probabilities(texts)).tolist()]

    def explain(self, texts: Iterable[str], count: int = 3) -> list[Phrases]:
        """The phrases of each text that weighed most for and against a positive verdict."""
        if not isinstance(count, int | np.integer) or count < 1:
            raise SentilabError(f"count must be a whole number above 0, not {count!r}.")
        if self.encoder_stage:
            return self._explain_with(self.encoder_stage, as_texts(texts, missing=""), count)
        return self._explain_by_ngrams(texts, count)

    def familiarity(self, texts: Iterable[str]) -> Array:
        """The share of each text's n-grams that the classifier knows."""
        return self._assess_by_ngrams(texts).familiarity

    def assess(self, texts: Any) -> Assessment:
        if not self.encoder_stage:
            return self._assess_by_ngrams(texts)
        texts = as_texts(texts, missing="")
        ngrams, familiarity, empty = self._assess_by_ngrams(texts)
        probabilities = self.encoder_stage.probabilities(texts, ngrams, familiarity)
        return Assessment(probabilities, familiarity, empty)

    def verdicts(self, probabilities: Array) -> Array:
        """Each row's place in `classes`, or BLANK."""
        return np.where(np.isnan(probabilities[:, 0]), BLANK, verdicts(probabilities))

    def share_of(self, side: int, probabilities: Array) -> Array:
        return np.minimum(probabilities @ (np.array(self.sides) == side), 1)

    def logits(self, piece: Piece) -> tuple[Array, Array]:
        """Those that the n-grams give each text, readable or not, and its familiarity."""
        signals, familiarity = self.scorer.scores(piece)
        logits = self.calibration.logits(signals)
        if self.correction:
            logits += self.correction.logits(piece.hashed, len(self.classes))
        return logits, familiarity

    def _assess_by_ngrams(self, texts: Any) -> Assessment:
        nothing = Assessment(np.empty((0, len(self.classes))), np.empty(0), np.empty(0, bool))
        parts = [nothing, *for_pieces(self._assess, given(texts))]
        return Assessment(*map(np.concatenate, zip(*parts, strict=True)))

    def _explain_by_ngrams(self, texts: Iterable[str], count: int) -> list[Phrases]:
        found: list[Phrases] = []
        with progress(lambda: f"Explained {len(found):,} reviews"):
            for part in for_pieces(lambda piece: self._explain(piece, count), given(texts)):
                found += part
        return found

    def _explain_with(self, stage: "EncoderStage", texts: list[str], count: int) -> list[Phrases]:
        """Each text is explained by the stage that gave its verdict."""
        from sentilab.models.hybrid_phrases import weightiest_clauses

        ngrams, familiarity, _ = self._assess_by_ngrams(texts)
        readable, asked = stage.reads(texts, ngrams, familiarity), stage.blend.asks(ngrams)

        def only(rows: Array) -> list[str]:
            return [text if wanted else "" for text, wanted in zip(texts, rows, strict=True)]

        by_clauses = weightiest_clauses(only(readable & asked), self._weigh, stage.opinions, count)
        by_ngrams = self._explain_by_ngrams(only(readable & ~asked), count)
        return [by_clauses[row] if asked[row] else by_ngrams[row] for row in range(len(texts))]

    def _weigh(self, texts: list[str]) -> Array:
        """Log-odds of positive against negative beyond the base rates; NaN if blank or neutral."""
        p = np.vstack([np.exp(self.calibration.log_base), self.probabilities(texts)])
        negative, neutral, positive = (self.share_of(side, p) + 1e-9 for side in SENTIMENTS)
        odds = np.log(positive / negative)
        return np.where(neutral > np.maximum(negative, positive), np.nan, odds - odds[0])[1:]

    def _assess(self, piece: Piece) -> Assessment:
        logits, familiarity = self.logits(piece)
        probabilities = softmax(logits)
        probabilities[~self.vocabulary.reads(piece.hashed, familiarity)] = np.nan
        return Assessment(probabilities, familiarity, piece.hashed.lengths == 0)

    def _explain(self, piece: Piece, count: int) -> list[Phrases]:
        slopes = self.calibration.weights[:, -1] - self.calibration.weights[:, 0]
        tokens, weights = self.scorer.evidence(piece, slopes)
        if self.correction:
            weights = _together(weights, self.correction.evidence(hashed_like(tokens)))
        blank = np.isnan(self._assess(piece).probabilities[:, 0])
        weights[:, np.repeat(blank, tokens.lengths)] = np.nan
        return weightiest(tokens, weights, count)


def _together(one: Array, other: Array) -> Array:
    """The sum of two arrays of evidence, which is NaN only where both are."""
    longer, shorter = sorted((one, other), key=len, reverse=True)
    own = longer[: len(shorter)]
    own[:] = np.where(np.isnan(own), shorter, own + np.nan_to_num(shorter))
    return longer
