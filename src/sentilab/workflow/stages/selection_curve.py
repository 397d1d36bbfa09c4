"""PA with each scheme of feature selection, against the number of features."""

from pathlib import Path

from sentilab.experiment.ngram_sweeps import selection_curve
from sentilab.workflow.folds import read_folds
from sentilab.workflow.mined import load_mined
from sentilab.workflow.sweeps import write_sweep


def run(sweep: Path, features: Path, split: Path, repeat: int, seed: int) -> None:
    fold = read_folds(split)[0]
    points = selection_curve(load_mined(features, fold), fold, seed)
    write_sweep(sweep, "selection", repeat, points)
