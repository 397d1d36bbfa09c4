"""The encoder's vectors beside those of `transformers`, and `hybrid` with many labels."""

from collections.abc import Iterator
from typing import Any
from unittest import mock

import numpy as np

import sentilab
from benchmarks.data import corpus
from benchmarks.encoder_data import peer, pool_and_test, remembering_encoder, starter_without
from benchmarks.measure import table
from sentilab.corpora.reviews import Review
from sentilab.evaluation import metrics
from sentilab.features.encoder import open_encoder
from sentilab.features.encoder_files import DEFAULT
from sentilab.models.hybrid_choice import MULTILINGUAL
from sentilab.models.model import Model

OTHER_LANGUAGES = ["Llegó roto y nadie contesta.", "质量很好，物流也很快。", "Ürün çok güzel."]


def run() -> None:
    run_vectors()
    run_sst()
    run_imdb()


def run_vectors() -> None:
    reviews = [text for text in pool_and_test("cameras")[1].texts if 300 < len(text) < 800]
    texts = [*pool_and_test("uci")[1].texts[:40], *reviews[:7], *OTHER_LANGUAGES]

    def row(name: str) -> list[str]:
        encoder = open_encoder(name)
        prefixed = [encoder.checkpoint.prefix + text for text in texts]
        theirs = peer("vectors", model=name, texts=prefixed)
        cosines = np.sum(encoder.encode(texts) * theirs["answers"], axis=1)
        return [name, f"{cosines.mean():.4f}", f"{cosines.min():.4f}"]

    title = f"Cosine with the vectors of transformers, on {len(texts)} texts"
    table(title, ["Encoder", "Mean", "Least"], map(row, [DEFAULT.name, MULTILINGUAL]))


def official_halves(name: str) -> list[list[Review]]:
    return [[r for r in corpus(name) if r.official_test == wanted] for wanted in (False, True)]


def trained(reviews: list[Review], classifier: str, stars: bool = False) -> Model:
    return sentilab.train(
        [review.text for review in reviews],
        [review.stars if stars else review.label for review in reviews],
        groups=[review.group for review in reviews],
        classifier=classifier,
        classes="stars" if stars else 2,
    )


def run_sst() -> None:
    train, test = official_halves("sst")
    texts, truth = [r.text for r in test], np.array([int(r.stars) - 1 for r in test])

    def row(classifier: str) -> list[str]:
        with starter_without("rt"):
            model = trained(train, classifier, stars=True)
            p = np.nan_to_num(model.probabilities(texts), nan=0.2)
        matrix = metrics.confusion(truth, model.verdicts(p), 5)
        exact = (
            f"{100 * a:.1f}" for a in (metrics.accuracy(matrix), np.mean(p.argmax(1) == truth))
        )
        errors = f"{metrics.mean_error(matrix):.3f}", f"{metrics.kappa(matrix):.3f}"
        return [classifier, f"{100 * model.held_out.accuracy:.1f}", *exact, *errors]

    header = ["Classifier", "Held out", "Exact", "Exact, by the likeliest", "Mean error", "κ"]
    table("SST-5", header, map(row, ["nbsvm", "hybrid"]))


def spy_on(encoder: Any) -> Any:
    return mock.patch.object(encoder, "encode", wraps=encoder.encode)


def run_imdb() -> None:
    """Time goes with tokens, so their share stands for that of the time."""
    train, test = official_halves("imdb")
    texts, truth = [r.text for r in test], np.array([r.label for r in test])

    def tokens(texts: list[str]) -> int:
        return sum(map(len, open_encoder().token_ids(texts)))

    def rows() -> Iterator[list[str]]:
        for classifier in "nbsvm", "hybrid":
            with starter_without("imdb"), spy_on(remembering_encoder()) as spy:
                model = trained(train, classifier)
                right = np.mean(model.verdicts(model.probabilities(texts)) == truth)
            encoded = [text for call in spy.call_args_list for text in call.args[0]]
            share = tokens(encoded) / tokens([review.text for review in train + test])
            yield [classifier, *(f"{100 * x:.2f}" for x in (model.held_out.accuracy, right, share))]

    table(
        "IMDb",
        ["Classifier", "Held out", "Test", "Tokens encoded, %"],
        rows(),
    )
