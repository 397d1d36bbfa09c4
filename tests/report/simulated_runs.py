"""Simulated predictions, and the last five stages run on them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from scipy.special import ndtri

from sentilab.evaluation.results import Results, best_savable
from sentilab.report.contents import Outline, figure_names, table_names
from sentilab.workflow.stages import figure, judge, report, score, table

PUBLISHED = Path(__file__).parents[2] / "workflow" / "published"
PAPERS = {path.stem: yaml.safe_load(path.read_bytes()) for path in PUBLISHED.glob("*.yaml")}
HOSTILE = "=<script>alert(1)<\\script> $\\frac{a$ & 100% _#^~|\"' [x](y) 好吃 ไม่ดี 😀\x1b\n{0}"
CLASS_NAMES = {
    2: ["negative", "positive"],
    3: ["negative", "neutral", "positive"],
    5: list("12345"),
}
PRETRAINED = ("hybrid", "encoder-logreg")

NGRAMS = {
    **{f"pa-{n}gram-100k": 0.92 for n in range(2, 7)},
    **{"pa-1gram-100k": 0.88, "pa-6gram-50k": 0.92, "pa-6gram-200k": 0.921},
    **{"pa-6gram-100k-tuned": 0.925, "pa-6gram-100k-unrated": 0.905},
    **{
        f"{model}{suffix}": accuracy + gain
        for model, accuracy in {
            "lm-3": 0.87,
            "lm-4": 0.86,
            "lm-6": 0.85,
            "lm-6-filter": 0.83,
            "winnow": 0.77,
        }.items()
        for suffix, gain in (("", 0), ("-tuned", 0.02))
    },
}
FEATURES = {
    f"{features}-{classifier}{suffix}": accuracy + gain - loss
    for classifier, accuracy in {
        "logreg": 0.885,
        "svm-rbf": 0.865,
        "svm-linear": 0.865,
        "knn": 0.69,
        "tree": 0.715,
        "bayes": 0.82,
    }.items()
    for features, loss in (("tfidf", 0), ("doc2vec", 0.04))
    for suffix, gain in (("", 0), ("-sound", 0.01))
}
SCALES = {"nbsvm-ordinal": 0.62, "regression": 0.55, "psp": 0.6, "hybrid": 0.68, "majority": None}
BOTH = {"nbsvm": 0.935, "majority": None}
RULES = {
    "ingest": [],
    "split": ["ingest"],
    "tokenize": ["split"],
    **{rule: ["tokenize", "split"] for rule in ("ngrams", "tfidf", "doc2vec", "language_model")},
    "classify": ["split", "ngrams", "tfidf", "doc2vec", "language_model"],
    "sweep": ["tokenize"],
    "top_ngrams": ["ngrams"],
    "score": ["split", "classify", "sweep"],
    "table": ["score", "top_ngrams"],
    "figure": ["score", "top_ngrams"],
}


@dataclass
class Corpus:
    """Models are given by study, each with its accuracy, or None to always say the top class."""

    models: dict
    tested: int = 3000
    groups: int | None = 150
    classes: int = 2
    repeats: int = 1
    split: str = "holdout"
    sweeps: tuple = ()
    own: bool = False
    synthetic: bool = False
    facts: dict = field(default_factory=dict)  # by model, where they differ from the usual
    phrases: list = field(default_factory=lambda: ["not", "worth", "the", "money", "at", "all"])


def papers():
    both = {"features": FEATURES | BOTH}
    more = {"features": FEATURES | BOTH | {"stack": 0.945, "hybrid": 0.96}}
    return {
        "hotels": Corpus(
            {"ngrams": NGRAMS | BOTH}, 3000, repeats=2, sweeps=("training", "selection")
        ),
        "imdb-1500": Corpus(both, 700, 500, repeats=3),
        "imdb": Corpus(more, 2500, 350, sweeps=("labels",)),
        "hotels-5": Corpus({"scales": SCALES}, classes=5),
    }


def own_file():
    models = {
        "ngrams": {"pa-1gram-100k": 0.86, "pa-6gram-100k": 0.9} | BOTH,
        "features": {"tfidf-logreg": 0.88, HOSTILE: 0.92} | BOTH,
    }
    return {HOSTILE: Corpus(models, own=True, phrases=[HOSTILE, "好", "$"])}


def upstream(home, name, corpus, random):
    """Write a corpus's files, and return the arguments of `score` that name them."""
    home.mkdir(parents=True)
    splits = split_frames(corpus, random)
    tested = pd.concat(
        split[split["fold"] == 0].assign(repeat=repeat) for repeat, split in enumerate(splits)
    )
    hardness = random.normal(size=tested["id"].max() + 1)[tested["id"]]

    def predict(accuracy):
        labels, top = tested["label"].to_numpy(), corpus.classes - 1
        luck = 0.97 * hardness + np.sqrt(1 - 0.97**2) * random.normal(size=len(tested))
        up = (labels == 0) | ((labels < top) & (random.random(len(labels)) < 0.5))
        wrong = np.where(up, labels + 1, labels - 1)
        predicted = top if accuracy is None else np.where(luck > ndtri(accuracy), wrong, labels)
        rows = tested[["id", "repeat", "fold", "label"]].assign(predicted=predicted)
        return rows.sample(frac=1, random_state=random)

    models = {name: value for study in corpus.models.values() for name, value in study.items()}
    return {
        "corpus": name,
        "about": {"own": corpus.own, "synthetic": corpus.synthetic, "about": "Simulated."},
        "studies": {study: list(names) for study, names in corpus.models.items()},
        "splits": [write(home / f"split{n}", split) for n, split in enumerate(splits)],
        "audit": write(home / "audit", audit(corpus, splits[0])),
        "predictions": [
            write(home / f"predictions{n}", predict(accuracy))
            for n, accuracy in enumerate(models.values())
        ],
        "facts": [
            write(home / f"facts{n}", facts(model, random) | corpus.facts.get(model, {}))
            for n, model in enumerate(models)
        ],
        "sweeps": [write(home / kind, sweep(kind, predict)) for kind in corpus.sweeps],
    }


def write(path, content):
    if isinstance(content, dict):
        path.write_text(json.dumps(content))
    else:
        content.to_parquet(path, index=False)
    return path


def split_frames(corpus, random):
    size = 2 * corpus.tested
    label = np.minimum(random.integers(corpus.classes + 1, size=size), corpus.classes - 1)
    reviews = pd.DataFrame(
        {
            "id": random.permutation(3 * size)[:size],
            "label": label,
            "stars": 1.0 + label * 4 // (corpus.classes - 1) if corpus.groups else np.nan,
            "group": random.integers(corpus.groups, size=size) if corpus.groups else range(size),
        }
    )
    return [reviews.assign(fold=random.permutation(size) % 2 - 1) for _ in range(corpus.repeats)]


def audit(corpus, split):
    names = CLASS_NAMES[corpus.classes]
    train, test = (
        {name: int((rows["label"] == label).sum()) for label, name in enumerate(names)}
        for _, rows in split.groupby("fold")
    )
    return {
        "read": len(split) + 7,
        "dropped": {"neutral": 5, "empty": 2},
        "used": len(split),
        "split": corpus.split,
        "folds": 1,
        "grouped": False,
        "groups": corpus.groups,
        "train": train,
        "test": test,
        "shared_texts": 3,
        "characters": {"min": 4, "median": 410, "mean": 522.5, "max": 9000},
        "description": f"text from {HOSTILE}" if corpus.own else "",
        "classes": names,
        "citation": "",
        "digest": "ab12" * 16,
    }


def facts(model, random):
    tried = [
        {"repeat": 0, "fold": fold, "settings": {"order": order}, "score": value}
        for fold, values in enumerate([(0.9, 0.8), (0.7, 0.8), (0.95, 0.8)])
        for order, value in zip((3, 2), values, strict=True)
    ]
    return {
        "model": model,
        "features": len(model) * 1000 + int(model.endswith("200k")),
        "candidates": 300_000,
        "chosen": {"nbsvm": 0.7, "lm-3": 0.3} if model == "stack" else {},
        "fit_seconds": 10 ** random.uniform(-2, 2),
        "predict_seconds": 0.1,
        "feature_seconds": 0.0,
        "pretrained": model in PRETRAINED,
        "savable": model.startswith(("nbsvm", "pa-", "hybrid")),
        "validation": tried if model == "nbsvm" else [],
    }


def sweep(kind, predict):
    sizes = [1000 * 3**step for step in range(4)]
    accuracies = {
        "training": {
            str(order): 0.8 + np.arange(4) * (0.02 + 0.01 * np.log(order)) for order in (1, 2, 6)
        },
        "labels": {"nbsvm": [0.6, 0.7, 0.8, 0.9], "hybrid": [0.88, 0.9, 0.92, 0.93]},
        "selection": {
            "chi-square": [0.84, 0.86, 0.88, 0.925],
            "information-gain": [0.84, 0.86, 0.88, 0.925],
            "bi-normal": [0.8, 0.93, 0.85, 0.85],
            "non-redundant": [0.88, 0.925, 0.925, 0.925],
        },
    }[kind]
    points = [
        predict(accuracy).assign(series=series, size=size, features=size)
        for series, values in accuracies.items()
        for size, accuracy in zip(sizes, values, strict=True)
    ]
    if kind == "selection":
        points.append(predict(0.92).assign(series="all", size=90_000, features=90_000))
    rows = pd.concat(points).assign(kind=kind).drop(columns=["fold", "label"])
    return rows[rows["id"] % 2 == 0] if kind == "labels" else rows


def phrases(corpus):
    rows = [
        {"ngram": " ".join(np.roll(corpus.phrases, rank)[:order]), "order": order, "label": label}
        | {"chi2": 900 / order / (rank + 1), "positive": 40, "negative": 7}
        for order in range(1, len(corpus.phrases) + 1)
        for label in (0, 1)
        for rank in range(4)
    ]
    private = {"ngram": "555 0199", "order": 2, "label": 0, "chi2": 999, "positive": 0}
    return pd.DataFrame([*rows, private | {"negative": 1}])


def inputs(root, corpora, seed=0):
    random = np.random.default_rng(seed)
    return [
        upstream(root / f"corpus{number}", name, corpus, random)
        for number, (name, corpus) in enumerate(corpora.items())
    ]


def judged(out, arguments, claims=PAPERS, resamples=300):
    """`score` for each corpus, then `judge`."""
    out.mkdir(exist_ok=True)
    claims = {s: claims[s] for each in arguments for s in each["studies"] if s in claims}
    scored = [out / f"scored{number}" for number in range(len(arguments))]
    for path, each in zip(scored, arguments, strict=True):
        score.run(path, **each, papers=claims, seed=0, resamples=resamples, margin=0.01, alpha=0.05)
    files = {"scores": "scores.csv", "claims": "claims.csv"}
    outputs = {key: out / name for key, name in files.items()}
    judge.run(**outputs, results=out / "results.json", scored=scored, papers=claims)
    return Results.load(out / "results.json")


def outline(corpora, claims=PAPERS):
    models = {}
    for name, corpus in corpora.items():
        for study, accuracies in corpus.models.items():
            models.setdefault(study, {})[name] = list(accuracies)
    return Outline(
        models,
        own={name for name, corpus in corpora.items() if corpus.own},
        synthetic={name for name, corpus in corpora.items() if corpus.synthetic},
        graded={name for name, corpus in corpora.items() if corpus.classes > 2},
        mined=set(models.get("ngrams", ())),
        sweeps={name: list(corpus.sweeps) for name, corpus in corpora.items()},
        papers={study: claims[study] for study in models if study in claims},
    )


def exhibit_inputs(root, mined):
    files = [root / f"top-ngrams{number}" for number in range(len(mined))]
    return {"results": root / "results.json", "top_ngrams": files, "mined": mined}


def publish(root, planned, name, draw=True):
    """Every table and, with `draw`, every figure of a judged run, and its page."""
    shared = exhibit_inputs(root, sorted(planned.mined))
    tables, figures = table_names(planned), figure_names(planned) * draw
    for stage, kinds, names in ((table, "csv md tex", tables), (figure, "png svg pdf", figures)):
        key = stage.__name__.rpartition(".")[2]
        (root / f"{key}s").mkdir(exist_ok=True)
        for each in names:
            files = {kind: root / f"{key}s/{each}.{kind}" for kind in [*kinds.split(), "caption"]}
            stage.run(**files, **shared, **{key: each})
    best = None
    for corpus in planned.own:
        results = Results.load(shared["results"])
        if model := best_savable(results, corpus):
            command = "sentilab predict results/shop/best.model NEW.csv -o scored.csv"
            saved = {"model": model, "corpus": corpus, "file": "best.model", "command": command}
            best = write(
                root / "best", saved | {"confusion": results.score(corpus, model)["confusion"]}
            )
    cost = {"seconds": 2.5, "cpu_seconds": 2.25, "peak_mb": 310, "libraries": {"numpy": "2.0"}}
    report.run(
        root / "report.html",
        root / "summary.txt",
        shared["results"],
        tables=[root / f"tables/{each}.caption" for each in tables],
        figures=[root / f"figures/{each}.svg" for each in figures],
        captions=[root / f"figures/{each}.caption" for each in figures],
        name=name,
        left_out=[f"{corpus} has no KNN." for corpus in planned.own],
        settings={"seed": 0, "corpora": {name: {"path": str(root / "reviews.csv")}}},
        jobs=[{"rule": rule, "name": rule, "after": after} | cost for rule, after in RULES.items()],
        best=best,
    )


def run(root, corpora, claims=PAPERS, draw=True):
    judged(root, inputs(root, corpora), claims)
    planned = outline(corpora, claims)
    for number, name in enumerate(sorted(planned.mined)):
        write(root / f"top-ngrams{number}", phrases(corpora[name]))
    publish(root, planned, next(iter(corpora)), draw)
    return root
