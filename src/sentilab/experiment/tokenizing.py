"""An entry of `tokenizers`, applied to texts."""

from collections.abc import Iterable
from typing import Any

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from sentilab.text.ratings import without_ratings
from sentilab.text.tokenizer import Style, tokenize_batches, without
from sentilab.text.tokens import Tokens


def tokenized(
    batches: Iterable[Any],
    style: Style,
    remove_stop_words: bool = False,
    remove_ratings: bool = False,
    last: int | None = None,
) -> Tokens:
    """`batches` are Arrow arrays of texts."""
    tokens = tokenize_batches(map(without_ratings, batches) if remove_ratings else batches, style)
    if remove_stop_words:
        tokens = without(tokens, ENGLISH_STOP_WORDS)
    return tokens.endings(last) if last else tokens
