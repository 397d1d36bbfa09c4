"""Take a model's answers from a file."""

from pathlib import Path

import numpy as np

from sentilab.experiment.fitting import Answers, FoldResult
from sentilab.experiment.outside import read_answers
from sentilab.workflow.answers import write_answers
from sentilab.workflow.artifacts import all_texts, read_note
from sentilab.workflow.folds import read_folds


def run(answers: Path, texts: Path, split: Path, raw: Path) -> None:
    folds = read_folds(split)
    tested = np.sort(np.concatenate([fold.test for fold in folds]))
    scores, predicted = read_answers(raw, all_texts(texts), tested, read_note(split)["classes"])
    places = [np.searchsorted(tested, fold.test) for fold in folds]
    results = [
        FoldResult(fold, Answers(scores[own], predicted[own]))
        for fold, own in zip(folds, places, strict=True)
    ]
    write_answers(answers, results, feature_seconds=None)
