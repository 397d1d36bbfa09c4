"""Which tokens of a long text the encoder reads: its most opinionated sentences, in their order.

Much of a long review is plot or circumstance, which blurs the mean over its tokens. No labels are
used: a token counts as opinionated if its embedding is near those of a few plain words.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from sentilab.kernels import Array

PRAISE = (
    "good great excellent wonderful best love loved enjoyed recommend perfect amazing beautiful "
    "pleased fun favorite superb friendly comfortable fantastic happy nice brilliant delicious "
    "helpful"
)
BLAME = (
    "bad terrible awful worst poor boring waste disappointed disappointing avoid stupid annoying "
    "useless unfortunately worse mess dirty rude horrible broken dull ridiculous lame fails not"
)
QUANTILES = (0.95, 0.998)  # of nearness in the vocabulary, between which opinion goes from 0 to 1
# A verdict tends to stand at the start or the end. A token there counts this much, fading inwards.
AT_START, AT_END, FADING_TOKENS = 0.05, 0.08, 40
LONGEST_SENTENCE = 32  # tokens; a longer one counts as several
SMOOTHING = 4  # tokens without opinion that each sentence's mean is given
STOPS = tuple(".!?。！？।؟")


@dataclass(frozen=True)
class Excerpts:
    """For each token, its `opinion` from 0 to 1, and whether it `stops` a sentence."""

    opinion: Array
    stops: Array

    @classmethod
    def of(cls, vocabulary: Mapping[str, int], embeddings: Array) -> Self:
        stops = np.zeros(len(embeddings), bool)
        stops[[row for token, row in vocabulary.items() if token.endswith(STOPS)]] = True
        directions = embeddings - embeddings.mean(axis=0)
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        nearness = np.zeros(len(embeddings))
        for words in PRAISE, BLAME:
            # SentencePiece and byte-level vocabularies mark the start of a word.
            tokens = [mark + word for word in words.split() for mark in ("", "▁", "Ġ")]
            if rows := [vocabulary[token] for token in tokens if token in vocabulary]:
                nearness = np.maximum(nearness, directions @ directions[rows].mean(axis=0))
        low, high = np.quantile(nearness, QUANTILES)
        return cls(np.clip((nearness - low) / max(high - low, 1e-6), 0, 1), stops)

    def take(self, ids: list[int], count: int) -> list[int]:
        """At most `count` of a text's tokens. The last sentence to be chosen is cut to fit."""
        if len(ids) <= count:
            return ids
        tokens, places = np.array(ids), np.arange(len(ids))
        stops = self.stops[tokens]
        begins = np.append(True, stops[:-1] & ~stops[1:])
        within = places - np.maximum.accumulate(places * begins)
        sentence = np.cumsum(within % LONGEST_SENTENCE == 0) - 1
        fading = np.exp(-places / FADING_TOKENS)
        worth = self.opinion[tokens] + AT_START * fading + AT_END * fading[::-1]
        means = np.bincount(sentence, worth) / (np.bincount(sentence) + SMOOTHING)
        return tokens[np.sort(np.argsort(-means[sentence], kind="stable")[:count])].tolist()
