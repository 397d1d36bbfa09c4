"""The ratio of a fold's two language models, which was taken when they were estimated."""

from pathlib import Path

from sentilab.experiment.fitting import Answers, Fit, Fitted, Options
from sentilab.experiment.folds import Fold
from sentilab.workflow.artifacts import read_note, read_rows
from sentilab.workflow.folds import part_of


def fitter(features: Path, seed: int) -> Fit:
    def fit(fold: Fold, options: Options) -> Fitted:
        threshold = float(options.get("sentence_threshold", 0))
        name, column = ("filtered", str(threshold)) if threshold else ("plain", "score")
        path = part_of(features, fold, f"{name}.parquet")
        answers = Answers.by_score(read_rows(path)[column])
        return Fitted(lambda: answers, feature_seconds=read_note(path))

    return fit
