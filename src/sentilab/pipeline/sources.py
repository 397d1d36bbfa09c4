"""Finds out which corpora can be had, and how each is to be read."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentilab.corpora.download import UnavailableError, obtain
from sentilab.errors import SentilabError
from sentilab.pipeline.job import Raw
from sentilab.pipeline.schema import Archive, Corpus, Settings
from sentilab.pipeline.stamps import data_digest, digest
from sentilab.pipeline.survey import survey


@dataclass(frozen=True)
class Source:
    """A corpus that is there: the stage that reads it, and what the plan must know of it."""

    corpus: Corpus
    name: str
    stage: str
    arguments: dict[str, Any]
    reviews: int
    megabytes: float
    digest: str
    citation: str = ""


def find_sources(
    settings: Settings, offline: bool
) -> tuple[dict[str, Source], dict[str, UnavailableError]]:
    """The corpora that can be used, and why each of the others cannot."""
    corpora = {name: settings.corpora[name] for run in settings.run for name in run.corpora}
    archives = {c.archive: settings.archives[c.archive] for c in corpora.values() if c.archive}
    # All at once, so that a network that does not answer costs one time-out in all.
    with ThreadPoolExecutor(max(len(archives), 1)) as pool:
        fetched = {name: pool.submit(_fetch, each, offline) for name, each in archives.items()}
    sources, missing = {}, {}
    for name, corpus in corpora.items():
        try:
            if corpus.archive:
                raw = fetched[corpus.archive].result()
                sources[name] = _archived(corpus, corpus.archive, archives[corpus.archive], raw)
            elif corpus.path:
                sources[name] = _own(corpus, Path(corpus.path), Path("results", settings.name))
            else:
                sources[name] = _generated(corpus, corpus.generate or 0, settings.seed)
        except UnavailableError as error:
            if settings.strict:
                raise SentilabError(f"{name} cannot be had: {error}.") from error
            missing[name] = error
    return sources, missing


def _fetch(archive: Archive, offline: bool) -> Raw:
    path = obtain(archive.file, archive.url, archive.sha256, offline)
    return Raw(path, data_digest(path))


def _archived(corpus: Corpus, name: str, archive: Archive, raw: Raw) -> Source:
    arguments = {"archive": raw, "reader": archive.reader, "expected": archive.reviews}
    size = archive.reviews, archive.megabytes
    return Source(corpus, name, "ingest_archive", arguments, *size, raw.digest, archive.citation)


def _own(corpus: Corpus, path: Path, results: Path) -> Source:
    path = path.expanduser()
    found = survey(path, corpus, results)
    if lack := found.lack(corpus):
        raise UnavailableError(lack)
    if corpus.split == "auto":
        corpus = corpus.model_copy(update=found.suitable_split())
    arguments = {"path": Raw(path, digest([data_digest(path), path.suffixes])), **corpus.reading}
    size = found.counts["used"], found.megabytes
    return Source(corpus, path.name, "ingest_file", arguments, *size, data_digest(path))


def _generated(corpus: Corpus, size: int, seed: int) -> Source:
    arguments = {"size": size, "seed": seed}
    return Source(
        corpus, "sample", "ingest_sample", arguments, size, size / 4000, digest(arguments)
    )
