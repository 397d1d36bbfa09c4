"""Turns settings into a plan. Jobs that two models both need are made once."""

from pathlib import Path
from typing import Any

from sentilab.errors import SentilabError
from sentilab.pipeline.job import Job, Raw
from sentilab.pipeline.plan import Plan
from sentilab.pipeline.schema import Model, Run, Settings
from sentilab.pipeline.settings import read_yaml
from sentilab.pipeline.sources import Source, find_sources
from sentilab.pipeline.stamps import digest

CLASSIFY = {
    "tokens": "classify_tokens",
    "ngrams": "classify_ngrams",
    "language_model": "classify_likelihoods",
    "tfidf": "classify_vectors",
    "doc2vec": "classify_vectors",
}


def make_plan(settings: Settings, published: Path, offline: bool) -> Plan:
    wanted = {} if settings.sample else dict.fromkeys(c for r in settings.run for c in r.corpora)
    sources, missing = find_sources(settings, wanted, offline)
    left_out = [f"{name} is left out: {cause}." for name, cause in missing.items()]
    if not sources:
        for name, cause in missing.items():
            if settings.corpora[name].path:
                raise SentilabError(f"Cannot run on {settings.corpora[name].path}: {cause}.")
        runs = [
            run.model_copy(update={"corpora": [settings.studies[run.study].sample]})
            for run in settings.run
        ]
        settings = settings.model_copy(update={"name": "sample", "run": runs})
        sources, _ = find_sources(settings, [run.corpora[0] for run in runs], offline)
    return Planner(settings, sources, left_out).plan(published)


class Planner:
    def __init__(self, settings: Settings, sources: dict[str, Source], left_out: list[str]) -> None:
        self.settings, self.sources, self.left_out = settings, sources, left_out
        self.results = Path("results", settings.name)
        self.jobs: dict[tuple[str, str], Job] = {}
        self.models: dict[Job, tuple[str, Model]] = {}
        self.stacked: set[tuple[str, str]] = set()  # a stack needs their validation scores

    def plan(self, published: Path) -> Plan:
        wanted = dict.fromkeys(
            (run.study, corpus, name)
            for run in self.settings.run
            for corpus in filter(self.sources.__contains__, run.corpora)
            for name in self.chosen(run, corpus)
        )
        for _, corpus, name in wanted:
            members = self.settings.models[name].on(corpus).stack or ()
            self.stacked.update((corpus, member) for member in members)
        cells: dict[str, dict[str, list[Job]]] = {}
        for study, corpus, name in wanted:
            cells.setdefault(study, {}).setdefault(corpus, []).append(self.classify(corpus, name))
        if not cells:
            raise SentilabError(" ".join(["There is no model to run.", *self.left_out]))
        self.conclude(cells, published)
        return Plan(self.results, list(self.jobs.values()), self.models, self.left_out)

    def chosen(self, run: Run, corpus: str) -> list[str]:
        """The run's models that are meant for a corpus, less those too slow for its size."""
        models, source = self.settings.models, self.sources[corpus]
        names = run.models or [
            name
            for name, model in models.items()
            if run.study in model.studies and (model.corpora is None or corpus in model.corpora)
        ]
        draw = source.corpus.draw
        size = draw.positive + draw.negative if draw else source.reviews
        slow = [name for name in names if size > min(self.limits(corpus, name), default=size)]
        if slow:
            self.left_out.append(
                f"On {corpus}, {size:,} reviews are more than max_rows allows for these slow "
                f"methods, which are left out: {', '.join(slow)}."
            )
        return [name for name in names if name not in slow]

    def limits(self, corpus: str, name: str) -> list[int]:
        model = self.settings.models[name].on(corpus)
        limits = [model.max_rows]
        if model.features:
            limits.append(self.settings.features[model.features].on(corpus).max_rows)
        limits += [limit for member in model.stack or () for limit in self.limits(corpus, member)]
        return list(filter(None, limits))

    def add(self, rule: str, corpus: str, name: str, stage: str = "", /, **arguments: Any) -> Job:
        size = self.sources[corpus].megabytes
        return self.keep(Job(self.results, rule, stage or rule, name, arguments, size))

    def keep(self, job: Job) -> Job:
        return self.jobs.setdefault((job.rule, job.folder.name), job)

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

    def conclude(self, cells: dict[str, dict[str, list[Job]]], published: Path) -> None:
        """Add the jobs that draw on all corpora."""
        settings = self.settings
        corpora = {name: self.sources[name] for study in cells.values() for name in study}
        synthetic = any(source.corpus.generate for source in corpora.values())
        size = max(source.megabytes for source in corpora.values())

        def final(rule: str, outputs: dict[str, str], **arguments: Any) -> Job:
            arguments["synthetic"] = synthetic
            return self.keep(Job(self.results, rule, rule, rule, arguments, size, outputs))

        telling, curves = self.about_ngrams(cells.get("ngrams", {}))
        evaluation = final(
            *("evaluate", {"scores.csv": "scores.csv", "claims.csv": "claims.csv"}),
            splits={name: self.split(name) for name in corpora},
            cells=cells,
            curves=curves,
            published=[Raw(p, digest(read_yaml(p))) for p in sorted(published.glob("*.yaml"))],
            seed=settings.seed,
            **settings.statistics.model_dump(),
        )
        tables = final("tables", {"tables": "."}, evaluation=evaluation, telling=telling)
        figures = final("figures", {"figures": "."}, evaluation=evaluation, telling=telling)
        jobs = list(self.jobs.values())
        final(
            *("report", {"report.html": "report.html"}),
            evaluation=evaluation,
            tables=tables,
            figures=figures,
            name=settings.name,
            corpora={
                name: {"about": each.corpus.about, "citation": each.citation, "digest": each.digest}
                for name, each in corpora.items()
            },
            left_out=self.left_out,
            settings=settings.model_dump(exclude_unset=True),
            versions=dict(sorted(pair for job in jobs for pair in job.code.libraries.items())),
            jobs=[
                {
                    "rule": job.rule,
                    "name": job.name,
                    "folder": job,
                    "after": sorted({earlier.rule for earlier in job.after}),
                }
                for job in jobs
            ],
        )

    def about_ngrams(self, cells: dict[str, list[Job]]) -> tuple[dict[str, Job], dict[str, Job]]:
        """The most telling n-grams and the learning curve of each corpus that has been mined."""
        telling, curves = {}, {}
        for corpus, jobs in cells.items():
            mined = next(
                (each for job in jobs for each in job.after if each.rule == "ngrams"), None
            )
            if mined is None:
                continue
            inputs = {"features": mined, "split": self.split(corpus)}
            telling[corpus] = self.add("telling", corpus, corpus, **inputs)
            entry = self.sources[corpus].corpus
            if entry.learning_curve and entry.split != "folds":
                options = {"min_df": mined.arguments["min_df"], "seed": self.settings.seed}
                curves[corpus] = self.add("curve", corpus, corpus, **inputs, **options)
        return telling, curves
