"""Accuracy from no labels, ten and a hundred. No head has met the corpus that it is tested on."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss
from sklearn.pipeline import make_pipeline

import sentilab
from benchmarks.encoder_data import (
    OVERLAP,
    TITLES,
    Sample,
    peer,
    pool_and_test,
    starter_without,
)
from benchmarks.measure import table
from sentilab.features.encoder import open_encoder
from sentilab.features.encoder_files import DEFAULT, files_of
from sentilab.models.model import Model
from sentilab.models.starter import starter_model
from sentilab.models.starter_training import read_examples

DRAWS = 5
# The pipeline is slow. It was fine-tuned on the sentences of rt, which flatters it there.
PIPELINE_TEXTS = {"cameras": 250, "lara": 250, "imdb": 250, "rt": 500, "uci": 500}
TIMED_TEXTS = {"cameras": 50, "lara": 30, "imdb": 30, "uci": 250}
RIGHT_ANSWERS = {
    "question": "neutral",
    "fact": "neutral",
    "negated praise": "negative",
    "negated complaint": "positive",
    "not English": None,
}


def run() -> None:
    run_starter()
    run_starter_speed()
    run_labels()
    run_setfit()


def two_classes(model: Model, texts: list[str]) -> np.ndarray:
    """Positive against negative. A blank is -1, and so wrong."""
    p = model.probabilities(texts)
    return np.where(np.isnan(p[:, 0]), -1, p[:, -1] > p[:, 0])


def scores(truth: np.ndarray, answers: np.ndarray) -> tuple[float, float]:
    macro_f1 = f1_score(truth, answers, labels=[0, 1], average="macro")
    return 100 * np.mean(truth == answers), 100 * macro_f1


def cell(*runs: tuple[float, float]) -> str:
    return "{:.1f} / {:.1f}".format(*np.mean(runs, axis=0))


def drawn(pool: Sample, count: int, seed: int) -> Sample:
    """At random, but with the five of each class that training needs."""
    order = np.random.default_rng(seed).permutation(len(pool.labels))
    least = np.concatenate([order[pool.labels[order] == label][:5] for label in (0, 1)])
    return pool.take(np.append(least, order[~np.isin(order, least)])[:count])


def run_starter() -> None:
    tests = {name: pool_and_test(name)[1] for name in OVERLAP}
    vader = peer("vader", corpora={name: test.texts for name, test in tests.items()})
    pipeline = peer("pipeline", corpora={n: tests[n].texts[:k] for n, k in PIPELINE_TEXTS.items()})

    def rows() -> Iterator[list[str]]:
        for name, (texts, truth) in tests.items():
            with starter_without(name) as starter:
                ours = two_classes(starter_model(starter), texts)
            row = [cell(scores(truth, each)) for each in (ours, np.array(vader[name]["answers"]))]
            count, theirs = PIPELINE_TEXTS[name], np.array(pipeline[name]["answers"])
            first = [cell(scores(truth[:count], each[:count])) for each in (ours, theirs)]
            yield [TITLES.get(name, name), *row, count, *first]

    header = ["Corpus", "starter", "VADER", "First texts", "starter", "Pipeline"]
    table("No labels: accuracy / macro F1", header, rows())

    def remarks() -> Iterator[list[str]]:
        written = list(read_examples(Path(__file__).with_name("encoder_remarks.txt")))
        for kind, right in RIGHT_ANSWERS.items():
            texts = [text for own, text in written if own == kind]
            answers = sentilab.load("starter").predict(texts)
            yield [kind, right or "blank", f"{answers.count(right)} of {len(texts)}"]

    table("The starter on short remarks", ["Kind", "Right answer", "Given"], remarks())


def run_starter_speed() -> None:
    """CPU time on the same texts, once each model is loaded."""
    tests = {name: pool_and_test(name)[1].texts[:count] for name, count in TIMED_TEXTS.items()}
    pipeline = peer("pipeline", corpora=tests)

    def rows() -> Iterator[list[str]]:
        for name, texts in tests.items():
            with starter_without(name) as fair:
                starter = starter_model(fair)
            starter.predict(["Warm up."])
            started = time.process_time()
            starter.predict(texts)
            ours, theirs = time.process_time() - started, pipeline[name]["seconds"]
            rates = (f"{len(texts) / seconds:.1f}" for seconds in (ours, theirs))
            yield [TITLES.get(name, name), *rates, f"{theirs / ours:.1f}"]

    table("Texts a CPU second", ["Corpus", "starter", "Pipeline", "Ratio"], rows())


def run_labels() -> None:
    def hundred(name: str) -> list[str]:
        pool, (texts, truth) = pool_and_test(name)
        runs = []
        with starter_without(name):
            for train in (drawn(pool, 100, seed) for seed in range(DRAWS)):
                models = [sentilab.train(*train, classifier=each) for each in ("auto", "nbsvm")]
                tfidf = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(*train)
                answers = [*(two_classes(model, texts) for model in models), tfidf.predict(texts)]
                runs.append([scores(truth, each) for each in answers])
        return [TITLES.get(name, name), *(cell(*each) for each in zip(*runs, strict=True))]

    header = ["Corpus", "auto", "nbsvm", "TF-IDF, logistic regression"]
    table("100 labels: accuracy / macro F1", header, map(hundred, OVERLAP))

    def ten(name: str) -> list[str]:
        pool, (texts, truth) = pool_and_test(name)

        def merits(model: Model) -> tuple[float, float, float]:
            p = np.nan_to_num(model.probabilities(texts), nan=0.5)
            given = np.array(model.predict(texts)) == np.array(["negative", "positive"])[truth]
            loss = log_loss(truth, p[:, -1] / (p[:, 0] + p[:, -1]))
            return 100 * given.mean(), scores(truth, two_classes(model, texts))[0], loss

        with starter_without(name) as starter:
            untrained, draws = starter_model(starter), [drawn(pool, 10, s) for s in range(DRAWS)]
            kinds = [
                [untrained],
                [untrained.update(*train) for train in draws],
                [sentilab.train(*train) for train in draws],
            ]
            means = [np.mean([merits(model) for model in models], axis=0) for models in kinds]
        return [TITLES.get(name, name), *("{:.1f} / {:.1f} / {:.3f}".format(*m) for m in means)]

    title = "Ten labels: verdicts right / right if neutral is no answer / log loss"
    table(title, ["Corpus", "starter", "update starter", "train"], map(ten, OVERLAP))


def run_setfit() -> None:
    def row(name: str) -> list[str]:
        pool, test = pool_and_test(name)
        train = drawn(pool, 100, seed=0)
        theirs = peer(
            "setfit",
            folder=str(files_of(DEFAULT)),
            train=[DEFAULT.prefix + text for text in train.texts],
            labels=train.labels.tolist(),
            texts=[DEFAULT.prefix + text for text in test.texts],
        )
        with starter_without(name):
            ours = two_classes(sentilab.train(*train), test.texts)
            started = time.process_time()
            open_encoder().encode(train.texts)  # which training will find stored
            sentilab.train(*train)
            seconds = time.process_time() - started
        accuracies = (
            f"{scores(test.labels, np.array(a))[0]:.1f}" for a in (ours, theirs["answers"])
        )
        return [name, *accuracies, f"{seconds:.1f}", f"{theirs['seconds']:.0f}"]

    header = ["Corpus", "auto", "SetFit", "CPU seconds, auto", "CPU seconds, SetFit"]
    table("100 labels, one draw", header, map(row, ["uci", "rt"]))
