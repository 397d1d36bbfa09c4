"""A fold's n-grams, and where they are in its reviews."""

from pathlib import Path

from sentilab.experiment.folds import Fold
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.workflow.folds import part_of


def load_mined(features: Path, fold: Fold) -> tuple[Ngrams, BinaryRows, BinaryRows]:
    """The n-grams, the training rows and the test rows."""
    train, test = (BinaryRows.load(part_of(features, fold, side)) for side in ("train", "test"))
    return Ngrams.load(part_of(features, fold, "ngrams.npz")), train, test
