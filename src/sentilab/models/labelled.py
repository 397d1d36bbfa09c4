"""Labelled reviews, from a file or from memory, ready to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

from sentilab.corpora.splits import codes, inseparable
from sentilab.errors import SentilabError
from sentilab.files.reviews import Account, ReviewFile, account_for
from sentilab.kernels import Array
from sentilab.text.tokenizer import as_texts, tokenize, tokenize_batches
from sentilab.text.tokens import Tokens

Reviews = str | PathLike[str] | Iterable[str]


@dataclass(frozen=True)
class Labelled:
    tokens: Tokens
    positive: Array
    account: Account
    told: bool  # whether the user said how to read the labels

    @cached_property
    def groups(self) -> tuple[Array, bool]:
        """The rows that a split must keep together, and whether those are whole products."""
        account = self.account
        products = None if account.groups is None else codes(account.groups)[account.used]
        return inseparable(self.positive.astype(int), products, account.copies[account.used])


def read_labelled(reviews: Reviews, labels: Iterable[Any] | None = None, **how: Any) -> Labelled:
    if isinstance(reviews, str | PathLike) or hasattr(reviews, "itertuples"):
        if labels is not None:
            raise SentilabError("With a table, name its label column with label=, and no labels.")
        file = ReviewFile(reviews, **how)
        tokens = tokenize_batches(file.texts())
        account = file.account()
    else:
        texts, cells = as_texts(reviews), [] if labels is None else list(labels)
        if len(texts) != len(cells):
            raise SentilabError(f"There are {len(texts):,} texts, but {len(cells):,} labels.")
        tokens, account = tokenize(texts), account_for(texts, cells, **how)
    told = any(how.get(option) for option in ("positive", "negative", "scale"))
    return Labelled(tokens[account.used], account.labels[account.used] == 1, account, told)
