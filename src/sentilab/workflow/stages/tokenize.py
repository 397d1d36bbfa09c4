"""Tokenize every review of a source."""

from pathlib import Path
from typing import Any

from sentilab.experiment.tokenizing import tokenized
from sentilab.workflow.artifacts import read_texts
from sentilab.workflow.tokens import save_tokens


def run(tokens: Path, texts: Path, **tokenizer: Any) -> None:
    save_tokens(tokens, tokenized(read_texts(texts), **tokenizer))
