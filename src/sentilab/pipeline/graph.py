"""The jobs from a raw corpus to a model's predictions. One that two models need is made once."""

from pathlib import Path
from typing import Any

from sentilab.pipeline.job import Job
from sentilab.pipeline.schema import Model, Settings
from sentilab.pipeline.sources import Source

CLASSIFY = {
    "tokens": "classify_tokens",
    "ngrams": "classify_ngrams",
    "language_model": "classify_likelihoods",
    "tfidf": "classify_vectors",
    "doc2vec": "classify_vectors",
}


class Graph:
    """Each method returns a job, having added it and those before it to `jobs`.

    `stacked` are the corpora and models whose validation scores a stack needs.
    """

    def __init__(
        self, settings: Settings, sources: dict[str, Source], stacked: set[tuple[str, str]]
    ) -> None:
        self.settings, self.sources, self.stacked = settings, sources, stacked
        self.results = Path("results", settings.name)
        self.jobs: dict[Path, Job] = {}
        self.models: dict[Job, tuple[str, Model]] = {}

    def add(self, rule: str, corpus: str, name: str, stage: str = "", /, **arguments: Any) -> Job:
        size = self.sources[corpus].megabytes
        return self.keep(Job(self.results, rule, stage or rule, name, arguments, size))

    def keep(self, job: Job) -> Job:
        return self.jobs.setdefault(job.folder, job)

    def ingest(self, corpus: str) -> Job:
        source = self.sources[corpus]
        return self.add("ingest", corpus, source.name, source.stage, **source.arguments)

    def split(self, name: str) -> Job:
        corpus = self.sources[name].corpus
        method = "holdout" if corpus.split == "auto" else corpus.split
        separate = corpus.archive is None  # a paper's split is as the paper has it
        random = separate or corpus.draw or method in ("holdout", "folds")
        return self.add(
            *("split", name, name),
            reviews=self.ingest(name),
            method=method,
            separate=separate,
            **corpus.model_dump(include={"folds", "test_share", "draw"}),
            seed=self.settings.seed if random else 0,
        )

    def tokens(self, corpus: str, tokenizer: str) -> Job:
        name = f"{self.sources[corpus].name}.{tokenizer}"
        options = self.settings.tokenizers[tokenizer].model_dump()
        return self.add("tokenize", corpus, name, reviews=self.ingest(corpus), **options)

    def features(self, corpus: str, name: str, validation: dict[str, Any] | None = None) -> Job:
        features = self.settings.features[name].on(corpus)
        tokens, options = self.tokens(corpus, features.tokenizer), features.options
        if features.method == "tokens":
            return tokens
        if features.method == "doc2vec":
            options["seed"] = self.settings.seed
        title = f"{corpus}.{name}.inner" if validation else f"{corpus}.{name}"
        inputs = {"tokens": tokens, "split": self.split(corpus), "validation": validation}
        return self.add(features.method, corpus, title, **inputs, **options)

    def classify(self, corpus: str, name: str) -> Job:
        settings, model = self.settings, self.settings.models[name].on(corpus)
        title = f"{corpus}.{name}"
        arguments: dict[str, Any] = {"name": name, "split": self.split(corpus)}
        if model.features is None:
            members = {member: self.classify(corpus, member) for member in model.stack or ()}
            return self.add("classify", corpus, title, "stack", **arguments, members=members)
        arguments |= {
            "features": self.features(corpus, model.features),
            "seed": settings.seed,
            **model.model_dump(include={"options", "choose", "tuned"}),
            **model.model_dump(include={"classifier", "order", "top"}, exclude_none=True),
        }
        if model.tuned or model.choose or (corpus, name) in self.stacked:
            arguments["validation"] = held = {"share": settings.validation, "seed": settings.seed}
            arguments["inner_features"] = self.features(corpus, model.features, held)
        features = settings.features[model.features].on(corpus)
        if features.method == "language_model":
            arguments["tokens"] = self.tokens(corpus, features.tokenizer)
        job = self.add("classify", corpus, title, CLASSIFY[features.method], **arguments)
        self.models[job] = name, model
        return job
