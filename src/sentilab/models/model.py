"""A trained model."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from sentilab.models import format_2
from sentilab.models.arguments import as_path
from sentilab.models.predictor import Predictor


class Model(Predictor):
    """Made by `sentilab.train` or `sentilab.load`. Its methods take a list or column of texts."""

    def update(self, reviews: Any, labels: Iterable[Any] | None = None, **how: Any) -> "Model":
        """A model that has also learnt from these reviews, which are given as to `train`."""
        # Only learning needs these, and they bring the readers of files with them.
        from sentilab.models.updating import read_batch, updated

        return updated(self, read_batch(self, reviews, labels, how)).model

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model. An earlier model may be replaced, but no other file."""
        format_2.save(self, as_path(path))
