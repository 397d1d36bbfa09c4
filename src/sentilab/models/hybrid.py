"""The stage of a model that asks a pretrained encoder, after its n-grams have answered."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from sentilab.classifiers.english import is_english
from sentilab.classifiers.head import Head
from sentilab.classifiers.hybrid import Blend, fit_blend
from sentilab.classifiers.starter import load_starter
from sentilab.features.encoder import Encodes, Remembering, Texts, open_encoder
from sentilab.features.encoder_files import Checkpoint
from sentilab.kernels import Array
from sentilab.models.scoring import Members, require
from sentilab.models.starter_glance import Glancing
from sentilab.text.columns import as_texts

MOSTLY_ENGLISH = 0.5  # of the training reviews, for the starter to be of use
ONLY_ENGLISH = 0.9
FAMILIAR = 0.5  # the n-grams know such a text, whether or not it is English: jargon, or ":)"
TEXTS_REMEMBERED = 50_000


@dataclass(frozen=True, eq=False)
class EncoderStage:
    """With `english`, it reads any English text, even one in words that training never showed.

    The starter's stage is not `trained`: none of the user's reviews set its base rates.
    """

    checkpoint: Checkpoint
    blend: Blend
    english: bool
    trained: bool = True

    @classmethod
    def fit(
        cls,
        checkpoint: Checkpoint,
        texts: list[str],
        lengths: Array,
        labels: Array,
        ngrams: Array,
        folds: Array,
    ) -> tuple[Self, Array]:
        """The stage, and the reviews' held-out probabilities, as in `fit_blend`."""
        starter = load_starter()
        english = share_of_english(texts) if checkpoint.digest == starter.digest else 0
        start = starter.head.for_classes(ngrams.shape[1]) if english >= MOSTLY_ENGLISH else None
        encoder = encoder_of(checkpoint)
        blend, held_out = fit_blend(encoder, texts, lengths, labels, ngrams, folds, start)
        return cls(checkpoint, blend, english >= ONLY_ENGLISH), held_out

    def reads(self, texts: list[str], ngrams: Array, familiarity: Array) -> Array:
        readable = ~np.isnan(ngrams[:, 0])
        if self.checkpoint.digest != load_starter().digest:  # its languages are not known
            return readable | encoder_of(self.checkpoint).encoder.spells(texts)
        if not self.english:
            return readable
        return (readable & (familiarity > FAMILIAR)) | is_english(texts, load_starter().lexicon)

    def probabilities(self, texts: list[str], ngrams: Array, familiarity: Array) -> Array:
        """NaN for the texts that it cannot read."""
        rows = np.flatnonzero(self.reads(texts, ngrams, familiarity))
        probabilities = np.full(ngrams.shape, np.nan)
        probabilities[rows] = self.revise([texts[row] for row in rows], ngrams[rows])
        return probabilities

    @property
    def encoder(self) -> Encodes:
        remembering = encoder_of(self.checkpoint)
        return remembering if self.trained else Glancing(remembering, self.blend.head)

    def revise(self, texts: Texts, ngrams: Array) -> Array:
        return self.blend.revise(self.encoder, as_texts(texts), ngrams)

    def opinions(self, texts: list[str]) -> Array:
        return encoder_of(self.checkpoint).encoder.opinions(texts)

    def updated(self, texts: Texts, labels: Array, ngrams: Array) -> Self:
        """A trained model's threshold stays, or a skewed batch would cost it the rarer class.

        So its head's change is made to average zero over the classes. The starter's may shift.
        """
        encoder, texts = self.encoder, as_texts(texts)
        blend = self.blend.updated(encoder, texts, labels, ngrams)
        if self.trained and len(asked := np.flatnonzero(self.blend.asks(ngrams))):
            vectors, truth = encoder.encode([texts[row] for row in asked]), labels[asked]
            change = blend.head.logits(vectors) - self.blend.head.logits(vectors)
            shift = np.average(change, axis=0, weights=1 / np.bincount(truth)[truth])
            blend = replace(blend, head=replace(blend.head, bias=blend.head.bias - shift))
        return replace(self, blend=blend)

    def held_out(self, texts: Texts, labels: Array, old: Array, new: Array, folds: Array) -> Array:
        """What an update makes of reviews that it leaves out, fold after fold.

        The n-grams gave `old` before it. They give `new` after it, for the folds' rows in turn.
        """
        texts, revised, done = np.array(as_texts(texts), object), [], 0
        for test in (folds == fold for fold in range(folds.max() + 1)):
            trial = self.updated(texts[~test], labels[~test], old[~test])
            revised.append(trial.revise(texts[test], new[done : (done := done + test.sum())]))
        return np.concatenate(revised)

    def to_members(self) -> Members:
        blend = self.blend
        about = asdict(self.checkpoint) | {
            "english": self.english,
            "trained": self.trained,
            "unsure_below": blend.unsure_below,
            "learnt": blend.learnt,
        }
        return about, vars(blend.head) | {"mix": blend.mix, "log_base": blend.log_base}

    @classmethod
    def from_members(cls, about: dict[str, Any], arrays: dict[str, Array]) -> Self:
        head, classes = Head(arrays["weights"], arrays["bias"]), len(about["classes"])
        require(head.weights.shape[1:] == head.bias.shape == arrays["log_base"].shape == (classes,))
        require(arrays["mix"].shape == (2 * classes + 1, classes) and about["learnt"] >= 0)
        unsure_below, learnt = float(about["unsure_below"]), int(about["learnt"])
        return cls(
            Checkpoint(str(about["name"]), about["revision"], about["digest"]),
            Blend(head, arrays["mix"], arrays["log_base"], unsure_below, learnt),
            bool(about["english"]),
            bool(about["trained"]),
        )


@lru_cache(maxsize=1)
def encoder_of(checkpoint: Checkpoint) -> Remembering:
    """A command may score a text before and after an update, or in training and for its output."""
    return Remembering(open_encoder(checkpoint), most=TEXTS_REMEMBERED)


def share_of_english(texts: list[str]) -> float:
    return float(is_english(texts[:: len(texts) // 1000 + 1], load_starter().lexicon).mean())
