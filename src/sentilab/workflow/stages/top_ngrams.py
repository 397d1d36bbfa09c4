"""The n-grams with the highest χ² in the first fold's training reviews."""

from pathlib import Path

from sentilab.experiment.top_ngrams import top_ngrams
from sentilab.workflow.artifacts import write_rows
from sentilab.workflow.folds import read_folds
from sentilab.workflow.mined import load_mined


def run(top: Path, features: Path, split: Path) -> None:
    fold = read_folds(split)[0]
    mined = load_mined(features, fold)
    write_rows(top, [top_ngrams(mined.ngrams, mined.train, fold.labels, fold.groups)])
