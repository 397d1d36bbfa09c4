"""Texts as a model reads them: a piece at a time, each piece in a thread."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self, TypeVar

from sentilab.text.columns import as_texts, is_arrow
from sentilab.text.contractions import spell_out_hashed
from sentilab.text.folding import Strings, Utf8
from sentilab.text.tokenizer import hash_tokens, in_batches, pieces
from sentilab.text.tokens import HashedTokens
from sentilab.threads import streamed

Result = TypeVar("Result")


class Piece(NamedTuple):
    """Some texts as they were written, and their tokens with "n't" spelt out."""

    utf8: Utf8
    hashed: HashedTokens

    @classmethod
    def of(cls, utf8: Utf8) -> Self:
        return cls(utf8, spell_out_hashed(hash_tokens(utf8)))


def for_pieces(function: Callable[[Piece], Result], batches: Iterable[Strings]) -> Iterator[Result]:
    return streamed(lambda utf8: function(Piece.of(utf8)), pieces(batches))


def given(texts: Any) -> Iterator[Strings]:
    """Batches of the texts that a user gave: an Arrow array, or any column, with missing values."""
    return in_batches(texts if is_arrow(texts) else as_texts(texts, missing=""))
