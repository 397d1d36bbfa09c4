"""Decides which models run on which corpora, and makes the plan."""

from pathlib import Path

from sentilab.errors import SentilabError
from sentilab.pipeline.conclusions import Cells, conclude
from sentilab.pipeline.graph import Graph
from sentilab.pipeline.plan import Plan
from sentilab.pipeline.schema import Run, Settings
from sentilab.pipeline.sources import Source, find_sources

Wanted = list[tuple[str, str, str]]  # study, corpus and model


def make_plan(settings: Settings, published: Path, offline: bool) -> Plan:
    sources, missing = find_sources(settings, offline) if not settings.sample else ({}, {})
    if not sources:
        for name, cause in missing.items():
            if path := settings.corpora[name].path:
                raise SentilabError(f"Cannot run on {path}: {cause}.")
        settings = _on_the_sample(settings)
        sources, _ = find_sources(settings, offline)
    wanted, too_slow = _select(settings, sources)
    if not wanted:
        raise SentilabError(" ".join(["There is no model to run.", *too_slow]))

    stacked = {
        (corpus, member)
        for _, corpus, name in wanted
        for member in settings.models[name].on(corpus).stack or ()
    }
    graph = Graph(settings, sources, stacked)
    cells: Cells = {}
    for study, corpus, name in wanted:
        cells.setdefault(study, {}).setdefault(corpus, []).append(graph.classify(corpus, name))
    for_report = [f"{name} is left out: {error.lack}." for name, error in missing.items()]
    for_terminal = [f"{name} is left out: {error}." for name, error in missing.items()]
    conclude(graph, cells, published, for_report + too_slow)
    return Plan(graph.results, list(graph.jobs.values()), graph.models, for_terminal + too_slow)


def _on_the_sample(settings: Settings) -> Settings:
    runs = [
        run.model_copy(update={"corpora": [settings.studies[run.study].sample]})
        for run in settings.run
    ]
    return settings.model_copy(update={"name": "sample", "run": runs})


def _select(settings: Settings, sources: dict[str, Source]) -> tuple[Wanted, list[str]]:
    """What is to run, and a sentence for each corpus that is too large for some methods."""
    wanted, notes = [], []
    for run in settings.run:
        for corpus in filter(sources.__contains__, run.corpora):
            draw, names = sources[corpus].corpus.draw, _models(settings, run, corpus)
            size = draw.positive + draw.negative if draw else sources[corpus].reviews
            slow = [name for name in names if _too_slow(settings, corpus, name, size)]
            wanted += [(run.study, corpus, name) for name in names if name not in slow]
            if slow:
                notes.append(
                    f"On {corpus}, {size:,} reviews are more than max_rows allows for these slow "
                    f"methods, which are left out: {', '.join(slow)}."
                )
    return list(dict.fromkeys(wanted)), notes


def _models(settings: Settings, run: Run, corpus: str) -> list[str]:
    return run.models or [
        name
        for name, model in settings.models.items()
        if run.study in model.studies and (model.corpora is None or corpus in model.corpora)
    ]


def _too_slow(settings: Settings, corpus: str, name: str, size: int) -> bool:
    model = settings.models[name].on(corpus)
    limits = [model.max_rows]
    if model.features:
        limits.append(settings.features[model.features].on(corpus).max_rows)
    members = (_too_slow(settings, corpus, member, size) for member in model.stack or ())
    return any(limit and size > limit for limit in limits) or any(members)
