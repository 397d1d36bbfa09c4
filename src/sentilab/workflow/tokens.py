"""A source's tokens, as they are stored."""

from pathlib import Path

from sentilab.text.tokens import Tokens, pack, unpack
from sentilab.workflow.arrays import load_arrays, save_arrays


def save_tokens(folder: Path, tokens: Tokens) -> None:
    save_arrays(folder, ids=tokens.ids, offsets=tokens.offsets, words=pack(tokens.words))


def load_tokens(folder: Path) -> Tokens:
    stored = load_arrays(folder)
    return Tokens(stored["ids"], stored["offsets"], unpack(stored["words"]))
