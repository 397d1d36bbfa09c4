"""A fold's n-grams, and where they are in its reviews, as they are stored."""

from pathlib import Path

from sentilab.experiment.folds import Fold
from sentilab.experiment.mined import Mined
from sentilab.features.ngrams import Ngrams
from sentilab.features.rows import BinaryRows
from sentilab.text.tokens import pack, unpack
from sentilab.workflow.arrays import load_arrays, save_arrays
from sentilab.workflow.folds import part_of


def save_mined(features: Path, fold: Fold, mined: Mined) -> None:
    ngrams = mined.ngrams
    trie = {"prefix": ngrams.prefix, "last": ngrams.last, "words": pack(ngrams.words)}
    save_arrays(part_of(features, fold, "ngrams"), **trie, ids=mined.ids, min_df=mined.min_df)
    for side, rows in ("train", mined.train), ("test", mined.test):
        save_arrays(part_of(features, fold, side), indptr=rows.indptr, indices=rows.indices)


def load_mined(features: Path, fold: Fold) -> Mined:
    found, *sides = (load_arrays(part_of(features, fold, p)) for p in ("ngrams", "train", "test"))
    ngrams = Ngrams(found["prefix"], found["last"], unpack(found["words"]))
    train, test = (BinaryRows(**side, width=len(ngrams)) for side in sides)
    return Mined(ngrams, train, test, found["ids"], int(found["min_df"]))
