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
    """`inner_features` were fitted without the validation rows, where `features` cannot serve."""
    folds, fit = read_folds(split), component(fitter)(features, **model)
    choices: list[Choice | None] = [None] * len(folds)
    if validation:
        trial = component(fitter)(inner_features, **model) if inner_features else fit
        for fold in folds:
            inner = fold.inner(**validation)
            choices[fold.number] = choose(trial, inner, fold.labels_of(inner.test), options, grid)
    results = [fit_and_predict(fit, fold, options, choices[fold.number]) for fold in folds]
    seconds = sum(result.feature_seconds for result in results) or cpu_seconds(features)
    write_answers(answers, results, seconds)
