"""Tokenize every review of a source."""

from pathlib import Path
from typing import Any

from sentilab.experiment.tokenizing import tokenized
from sentilab.workflow.artifacts import read_texts


def run(tokens: Path, texts: Path, **tokenizer: Any) -> None:
    tokenized(read_texts(texts), **tokenizer).save(tokens)
