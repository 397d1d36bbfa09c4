"""One repeat of a model: for each fold choose its settings, fit it, and score the test rows."""

from pathlib import Path
from typing import Any

from sentilab.experiment.components import component
from sentilab.experiment.fitting import Choice, Options, choose, fit_and_predict
from sentilab.workflow.answers import write_answers
from sentilab.workflow.folds import Validation, read_folds
from sentilab.workflow.records import cpu_seconds


def run(
    answers: Path,
    split: Path,
    features: Path,
    fitter: str,
    options: Options,
    grid: dict[str, list[Any]],
    validation: Validation | None,
    inner_features: Path | None = None,
    **model: Any,
) -> None:
    """`inner_features` are those that were fitted without the validation rows."""
    folds = read_folds(split)
    choices: list[Choice | None] = [None] * len(folds)
    if validation:
        fit = component(fitter)(inner_features, **model)
        for fold in folds:
            inner = fold.inner(**validation)
            choices[fold.number] = choose(fit, inner, fold.labels_of(inner.test), options, grid)
    fit = component(fitter)(features, **model)
    results = [fit_and_predict(fit, fold, options, choices[fold.number]) for fold in folds]
    write_answers(answers, results, cpu_seconds(features))
