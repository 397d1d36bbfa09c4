"""Relabel another model's reviews by their share of positive sentences."""

from pathlib import Path

from sentilab.experiment.metric_labeling import relabel
from sentilab.workflow.answers import read_scores, seconds_to_train, write_answers
from sentilab.workflow.folds import read_folds
from sentilab.workflow.tokens import load_tokens


def run(answers: Path, split: Path, tokens: Path, base: Path) -> None:
    corpus, results = load_tokens(tokens), []
    for fold in read_folds(split):
        held, validation = read_scores(base, fold.number, validation=True)
        _, test = read_scores(base, fold.number, validation=False)
        results.append(relabel(corpus, fold, held, validation, test))
    write_answers(answers, results, seconds_to_train(base))
