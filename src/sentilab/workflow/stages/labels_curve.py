"""A model against the number of labels that it learns from."""

from pathlib import Path
from typing import Any

from sentilab.experiment.components import component
from sentilab.experiment.fitting import Options
from sentilab.experiment.sweeps import labels_curve
from sentilab.workflow.folds import read_folds
from sentilab.workflow.sweeps import write_sweep


def run(
    sweep: Path, split: Path, fitter: str, name: str, repeat: int, options: Options, **model: Any
) -> None:
    fit, fold = component(fitter)(**model), read_folds(split)[0]
    write_sweep(sweep, "labels", repeat, labels_curve(name, fit, fold, options, model["seed"]))
