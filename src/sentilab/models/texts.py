"""Texts as a model reads them: a piece at a time, each piece in a thread."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, Self, TypeVar

from sentilab.kernels import streamed
from sentilab.text.contractions import spell_out_hashed
from sentilab.text.folding import Strings, Utf8
from sentilab.text.tokenizer import as_texts, hash_tokens, in_batches, is_arrow, pieces
from sentilab.text.tokens import HashedTokens

Result = TypeVar("Result")


class Piece(NamedTuple):
    """Some texts as they were written, and their tokens with "n't" spelt out."""

    utf8: Utf8
    hashed: HashedTokens

    @classmethod
    def of(cls, utf8: Utf8) -> Self:
        return cls(utf8, spell_out_hashed(hash_tokens(utf8)))


def for_pieces(function: Callable[[Piece], Result], batches: Iterable[Strings]) -> Iterator[Result]:
    first = list(islice(rest := pieces(batches), 2))
    each: Any = streamed if len(first) > 1 else map  # a thread takes longer to start than one text
    return each(lambda utf8: function(Piece.of(utf8)), chain(first, rest))


def given(texts: Any) -> Iterator[Strings]:
    """Batches of the texts that a user gave: an Arrow array, or any column, with missing values."""
    return in_batches(texts if is_arrow(texts) else as_texts(texts, missing=""))
