"""The language-modelling classifier of Cui, Mittal and Datar, for scikit-learn."""

from typing import Any

from sklearn.utils.validation import check_is_fitted

from sentilab.classifiers.base import require, require_count
from sentilab.classifiers.likelihood import ORDER, PRUNE, VOCABULARY_SIZE, LanguageModels
from sentilab.classifiers.text import TextClassifier
from sentilab.kernels import Array
from sentilab.text.tokenizer import as_tokens
from sentilab.text.tokens import Tokens


class LanguageModelClassifier(TextClassifier):
    """Picks the class whose Good-Turing/Katz model gives a text the higher probability.

    `prune` drops n-grams of order three and up that were seen once. A `sentence_threshold` above
    zero is LM-FILTER: sentences with a smaller |log10 ratio| are left out before scoring.
    """

    def __init__(
        self,
        order: int = ORDER,
        vocabulary_size: int = VOCABULARY_SIZE,
        prune: bool = PRUNE,
        sentence_threshold: float = 0.0,
    ) -> None:
        self.order = order
        self.vocabulary_size = vocabulary_size
        self.prune = prune
        self.sentence_threshold = sentence_threshold

    def decision_function(self, X: Any) -> Array:
        """The log10 ratio of the two probabilities, per token."""
        check_is_fitted(self)
        return self.scorer_.scores(as_tokens(X), self.sentence_threshold)

    def _check_options(self) -> None:
        require(self, "order", self.order in range(2, 7), "from 2 to 6")
        require_count(self, "vocabulary_size")
        require(self, "sentence_threshold", self.sentence_threshold >= 0, "0 or more")

    def _fit(self, tokens: Tokens, positive: Array) -> LanguageModels:
        return LanguageModels.fit(tokens, positive, self.order, self.vocabulary_size, self.prune)
