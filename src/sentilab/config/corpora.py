"""What is known of each corpus before any job runs."""

import hashlib
import json
from functools import cache
from pathlib import Path

from sentilab.config.schema import Corpus, Settings
from sentilab.config.survey import Survey, survey
from sentilab.corpora.download import data_folder

CHARACTERS_GENERATED = 250  # in a synthetic review


def seed_of(seed: int, repeat: int) -> int:
    """The first repeat has the run's own seed. The others have seeds that no other run shares."""
    mixed = hashlib.sha256(f"{seed}/{repeat}".encode()).digest()
    return int.from_bytes(mixed[:4]) if repeat else seed


class Corpora:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._survey = cache(lambda name, reading: survey(name, json.loads(reading)))

    def __getitem__(self, name: str) -> Corpus:
        """A corpus's entry, with the split that suits it in place of `auto`."""
        corpus = self.settings.corpora[name]
        if corpus.split != "auto" or corpus.test_path or corpus.test_on:
            return corpus
        suitable = self.survey(corpus).suitable_split() if corpus.path else {"split": "holdout"}
        return corpus.model_copy(update=suitable)

    def survey(self, corpus: Corpus) -> Survey:
        return self._survey(corpus.path, json.dumps(corpus.reading))

    def parts(self, name: str) -> list[str]:
        """The corpora that hold its reviews: itself or, of a pair, the tested and the trained."""
        corpus = self.settings.corpora[name]
        return [corpus.test_on, corpus.train_on] if corpus.test_on and corpus.train_on else [name]

    def source(self, name: str) -> str:
        """Corpora that differ only in their splits share their texts and tokens, by this name."""
        corpus = self.settings.corpora[name]
        if corpus.archive:
            return f"{corpus.archive}.archive"
        origin = {"path", "test_path", "generate", "train_on", "test_on"}

        def identity(entry: Corpus) -> object:
            return [getattr(entry, key) for key in origin], entry.path and entry.reading

        entries = self.settings.corpora.items()
        return next(other for other, entry in entries if identity(entry) == identity(corpus))

    def of_source(self, source: str) -> str:
        return next(name for name in self.settings.corpora if self.source(name) == source)

    def archive_path(self, archive: str) -> Path:
        return data_folder() / self.settings.archives[archive].file

    def size(self, name: str) -> tuple[int, float]:
        """How many reviews it has, and how many megabytes of text its source has."""
        corpus = self.settings.corpora[name]
        if corpus.archive:
            archive = self.settings.archives[corpus.archive]
            reviews, megabytes = archive.reviews, float(archive.megabytes)
        elif corpus.path:
            found = self.survey(corpus)
            reviews, megabytes = found.counts["used"], found.megabytes
        elif corpus.generate:
            reviews, megabytes = corpus.generate, corpus.generate * CHARACTERS_GENERATED / 1e6
        else:
            reviews, megabytes = map(sum, zip(*map(self.size, self.parts(name)), strict=True))
        return min(reviews, corpus.draw.size) if corpus.draw else reviews, megabytes

    def repeats(self, name: str) -> int:
        return self.settings.corpora[name].repeats or self.settings.repeats

    def method(self, name: str) -> str:
        corpus = self[name]
        return "transfer" if corpus.test_on else "given" if corpus.test_path else corpus.split

    def keeps_apart(self, name: str) -> bool:
        """Whether copies and products stay on one side. A paper's split is as the paper has it."""
        corpus = self.settings.corpora[name]
        return corpus.archive is None or corpus.by_product

    def has_random_rows(self, name: str) -> bool:
        """Whether the seed decides which reviews are used at all."""
        corpus, method = self[name], self.method(name)
        if method == "transfer":
            return self.has_random_split(name)
        by_stars = method == "stars" and self.keeps_apart(name)
        return by_stars or bool(corpus.draw and corpus.draw.shuffle)

    def has_random_split(self, name: str) -> bool:
        if (method := self.method(name)) == "transfer":
            return any(map(self.has_random_split, self.parts(name)))
        return method in ("holdout", "folds") or self.has_random_rows(name)

    def is_own(self, name: str) -> bool:
        return any(self.settings.corpora[part].path for part in self.parts(name))

    def is_synthetic(self, name: str) -> bool:
        return any(self.settings.corpora[part].generate for part in self.parts(name))
