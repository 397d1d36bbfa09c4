"""PA with short and long n-grams, against the number of training reviews."""

from pathlib import Path

from sentilab.experiment.ngram_sweeps import training_curve
from sentilab.workflow.folds import read_folds
from sentilab.workflow.mined import load_mined
from sentilab.workflow.sweeps import write_sweep


def run(sweep: Path, features: Path, split: Path, repeat: int, seed: int) -> None:
    fold = read_folds(split)[0]
    points = training_curve(load_mined(features, fold), fold, seed)
    write_sweep(sweep, "training", repeat, points)
