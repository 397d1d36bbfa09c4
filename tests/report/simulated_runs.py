"""Simulated upstream folders, and the last four stages run on them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtri

from sentilab.pipeline.stages import evaluate, figures, report, tables

PUBLISHED = sorted((Path(__file__).parents[2] / "workflow" / "published").glob("*.yaml"))
HOSTILE = "=<script>alert(1)</script> $\\frac{a$ & 100% _#^~|\"' [x](y) 好吃 ไม่ดี 😀\x1b\n{0}"

NGRAMS = {
    **{f"pa-{n}gram-100k": 0.92 for n in range(2, 7)},
    **{"pa-1gram-100k": 0.88, "pa-6gram-50k": 0.92, "pa-6gram-200k": 0.921},
    **{
        f"{model}{suffix}": accuracy + gain
        for model, accuracy in [
            *(("lm-3", 0.87), ("lm-4", 0.86), ("lm-6", 0.85)),
            *(("lm-6-filter", 0.83), ("winnow", 0.77)),
        ]
        for suffix, gain in (("", 0), ("-tuned", 0.02))
    },
}
FEATURES = {
    f"{features}-{classifier}{suffix}": accuracy + gain - loss
    for classifier, accuracy in [
        *(("logreg", 0.885), ("svm-rbf", 0.885), ("svm-linear", 0.877)),
        *(("knn", 0.69), ("tree", 0.715), ("bayes", 0.82)),
    ]
    for features, loss in (("tfidf", 0), ("doc2vec", 0.04))
    for suffix, gain in (("", 0), ("-sound", 0.01))
}
BOTH = {"nbsvm": 0.935, "majority": None}
RULES = {
    "ingest": [],
    "split": ["ingest"],
    "tokenize": ["split"],
    **{rule: ["tokenize", "split"] for rule in ("ngrams", "tfidf", "doc2vec", "language_model")},
    "classify": ["split", "ngrams", "tfidf", "doc2vec", "language_model"],
    "curve": ["tokenize"],
    "telling": ["ngrams"],
    "evaluate": ["split", "classify", "curve"],
    "tables": ["evaluate", "telling"],
    "figures": ["evaluate", "telling"],
    "report": ["evaluate", "tables", "figures"],
}


@dataclass
class Corpus:
    """Models are given by study, each with its accuracy, or None to always say positive."""

    models: dict
    tested: int = 3000
    groups: int | None = 150
    curve: bool = False
    description: str = ""
    phrases: list = field(default_factory=lambda: ["not", "worth", "the", "money", "at", "all"])


def papers(scale=1):
    both = {"features": FEATURES | BOTH}
    return {
        "hotels": Corpus({"ngrams": NGRAMS | BOTH}, 6800 * scale, 170 * scale, curve=True),
        "imdb-1500": Corpus(both, 700, 500),
        "polarity-200": Corpus(both, 200, None),
        "imdb": Corpus({"features": FEATURES | BOTH | {"stack": 0.945}}, 2500 * scale, 350 * scale),
    }


def own_file(name=HOSTILE):
    models = {
        "ngrams": {"pa-1gram-100k": 0.86, "pa-6gram-100k": 0.9} | BOTH,
        "features": {"tfidf-logreg": 0.88, HOSTILE: 0.92} | BOTH,
    }
    return {name: Corpus(models, description=f"text from {HOSTILE}", phrases=[HOSTILE, "好", "$"])}


def upstream(root, corpora, seed=0):
    """Write the folders. Returns the arguments of `evaluate`, and the telling folders."""
    random = np.random.default_rng(seed)
    splits, cells, curves, telling = {}, {}, {}, {}
    for number, (name, corpus) in enumerate(corpora.items()):
        home = root / f"corpus{number}"
        splits[name], tested = write_split(home / "split", corpus, random)
        hardness = random.normal(size=len(tested))

        def predict(accuracy, tested=tested, hardness=hardness):
            luck = 0.97 * hardness + np.sqrt(1 - 0.97**2) * random.normal(size=len(tested))
            predicted = 1 if accuracy is None else tested["label"] ^ (luck > ndtri(accuracy))
            frame = pd.DataFrame({"id": tested["id"], "predicted": predicted})
            return frame.astype({"predicted": "int8"}).sample(frac=1, random_state=random)

        jobs = {}
        for study, models in corpus.models.items():
            for model in models:
                if model not in jobs:
                    folder = home / f"job{len(jobs)}"
                    jobs[model] = write_job(folder, model, predict(models[model]), random)
            cells.setdefault(study, {})[name] = [jobs[model] for model in models]
        if corpus.curve:
            points = [
                predict(0.8 + 0.02 * step + 0.008 * step * np.log(order)).assign(
                    size=1000 * 3**step, order=order
                )
                for step in range(5)
                for order in (1, 2, 6)
            ]
            curves[name] = write(home / "curve", "predictions.parquet", pd.concat(points))
        if "ngrams" in corpus.models:
            telling[name] = write(home / "telling", "telling.parquet", phrases(corpus))
    return {"splits": splits, "cells": cells, "curves": curves}, telling


def write(folder, name, frame):
    folder.mkdir(parents=True)
    frame.to_parquet(folder / name, index=False)
    return folder


def write_split(folder, corpus, random):
    size = 2 * corpus.tested
    label = (random.random(size) < 0.65).astype("int8")
    split = pd.DataFrame(
        {
            "id": random.permutation(3 * size)[:size],
            "label": label,
            "stars": np.where(label, 4.0, 2.0) if corpus.groups else np.nan,
            "group": random.integers(corpus.groups, size=size) if corpus.groups else range(size),
            "fold": np.tile(np.array([-1, 0], "int8"), corpus.tested),
        }
    )
    write(folder, "split.parquet", split)
    train, test = (
        {"positive": int(part.sum()), "negative": int((1 - part).sum())}
        for part in (label[::2], label[1::2])
    )
    audit = {
        **{"read": size + 7, "dropped": {"neutral": 5, "empty": 2}, "used": size},
        **{"split": "holdout", "folds": 1, "grouped": False, "groups": corpus.groups},
        **{"train": train, "test": test, "shared_texts": 3, "description": corpus.description},
        "characters": {"min": 4, "median": 410, "mean": 522.5, "max": 9000},
    }
    (folder / "audit.json").write_text(json.dumps(audit))
    return folder, split[split["fold"] == 0]


def write_job(folder, model, predictions, random):
    write(folder, "predictions.parquet", predictions.assign(model=model))
    facts = {
        "features": len(model) * 1000 + int(model.endswith("200k")),
        "chosen": {"nbsvm": 0.7, "lm-3": 0.3} if model == "stack" else {},
        "fit_seconds": 10 ** random.uniform(-2, 2),
        "predict_seconds": 0.1,
        "feature_seconds": 0.0,
    }
    (folder / "models.json").write_text(json.dumps({model: facts}))
    return folder


def phrases(corpus):
    rows = [
        {"ngram": " ".join(np.roll(corpus.phrases, rank)[:order]), "order": order, "label": label}
        | {"chi2": 900 / order / (rank + 1), "positive": 40, "negative": 7}
        for order in range(1, len(corpus.phrases) + 1)
        for label in (0, 1)
        for rank in range(4)
    ]
    return pd.DataFrame(rows)


def stage(module, out, **arguments):
    out.mkdir()
    module.run(out, **arguments)
    return out


def evaluated(out, inputs, synthetic=False, resamples=300):
    settings = {"seed": 1, "resamples": resamples, "margin": 0.01, "alpha": 0.05}
    return stage(evaluate, out, **inputs, published=PUBLISHED, synthetic=synthetic, **settings)


def run(root, corpora, synthetic=False):
    """All four stages, each into the folder of its name under `root`."""
    inputs, telling = upstream(root, corpora)
    shared = {"evaluation": evaluated(root / "evaluate", inputs, synthetic), "synthetic": synthetic}
    (root / "job.json").write_text('{"seconds": 2.5, "cpu_seconds": 2.25, "peak_mb": 310}')
    stage(
        report,
        root / "report",
        **shared,
        tables=stage(tables, root / "tables", telling=telling, **shared),
        figures=stage(figures, root / "figures", telling=telling, **shared),
        name=next(iter(corpora)),
        corpora={name: {"about": name, "citation": "", "digest": "ab12" * 16} for name in corpora},
        left_out=[f"{name} has no KNN." for name in corpora if corpora[name].description],
        settings={"corpora": {name: {"path": str(root / "reviews.csv")} for name in corpora}},
        versions={"numpy": np.__version__},
        jobs=[{"rule": r, "name": r, "folder": root, "after": a} for r, a in RULES.items()],
    )
    return root
