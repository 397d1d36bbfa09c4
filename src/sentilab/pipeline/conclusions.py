"""The jobs from all predictions to the report."""

from pathlib import Path
from typing import Any

from sentilab.pipeline.graph import Graph
from sentilab.pipeline.job import Job, Raw
from sentilab.pipeline.settings import read_yaml
from sentilab.pipeline.stamps import digest

Cells = dict[str, dict[str, list[Job]]]  # by study and corpus


def conclude(graph: Graph, cells: Cells, published: Path, left_out: list[str]) -> None:
    settings = graph.settings
    corpora = {name: graph.sources[name] for study in cells.values() for name in study}
    synthetic = any(source.corpus.generate for source in corpora.values())
    size = max(source.megabytes for source in corpora.values())

    def final(rule: str, outputs: dict[str, str], **arguments: Any) -> Job:
        arguments["synthetic"] = synthetic
        return graph.keep(Job(graph.results, rule, rule, rule, arguments, size, outputs))

    telling, curves = _about_ngrams(graph, cells.get("ngrams", {}))
    evaluation = final(
        *("evaluate", {"scores.csv": "scores.csv", "claims.csv": "claims.csv"}),
        splits={name: graph.split(name) for name in corpora},
        cells=cells,
        curves=curves,
        published=[Raw(p, digest(read_yaml(p))) for p in sorted(published.glob("*.yaml"))],
        seed=settings.seed,
        **settings.statistics.model_dump(),
    )
    tables = final("tables", {"tables": "."}, evaluation=evaluation, telling=telling)
    figures = final("figures", {"figures": "."}, evaluation=evaluation, telling=telling)
    jobs = list(graph.jobs.values())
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
        left_out=left_out,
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


def _about_ngrams(
    graph: Graph, cells: dict[str, list[Job]]
) -> tuple[dict[str, Job], dict[str, Job]]:
    """The most telling n-grams and the learning curve of each corpus that has been mined."""
    telling, curves = {}, {}
    for corpus, jobs in cells.items():
        mined = next((each for job in jobs for each in job.after if each.rule == "ngrams"), None)
        if mined is None:
            continue
        inputs = {"features": mined, "split": graph.split(corpus)}
        telling[corpus] = graph.add("telling", corpus, corpus, **inputs)
        entry = graph.sources[corpus].corpus
        if entry.learning_curve and entry.split != "folds":
            options = {"min_df": mined.arguments["min_df"], "seed": graph.settings.seed}
            curves[corpus] = graph.add("curve", corpus, corpus, **inputs, **options)
    return telling, curves
