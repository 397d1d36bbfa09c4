"""Tokenize every review of a source."""

from pathlib import Path

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from sentilab.pipeline.ingestion import read_texts
from sentilab.text.tokenizer import Style, tokenize_batches, without


def run(out: Path, reviews: Path, style: Style, remove_stop_words: bool, last: int | None) -> None:
    tokens = tokenize_batches(read_texts(reviews), style)
    if remove_stop_words:
        tokens = without(tokens, ENGLISH_STOP_WORDS)
    if last:
        tokens = tokens.endings(last)
    tokens.save(out / "tokens.npz")
