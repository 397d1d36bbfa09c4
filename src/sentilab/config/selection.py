"""Which models run on which corpora, and what is left out and why."""

from collections.abc import Callable
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Any, TypeAlias

from sentilab.config.checks import check_order
from sentilab.config.corpora import Corpora
from sentilab.config.schema import NgramFeatures, Run, Settings
from sentilab.errors import SentilabError

TUNED = "-tuned"

# Whether an "archive" or an "encoder" of some name is on this machine.
Has: TypeAlias = Callable[[str, str], bool]


class Selection:
    """The list `run`, less the corpora and models that cannot be had or would be too slow."""

    def __init__(self, settings: Settings, has: Has) -> None:
        self.settings, self.has, self.corpora = settings, has, Corpora(settings)
        self.listed = list(dict.fromkeys(name for run in settings.run for name in run.corpora))
        # Snakemake asks for each job, and a run has a thousand.
        self.studies, self.is_validated = cache(self._studies), cache(self._is_validated)
        self.model = cache(lambda corpus, name: settings.models[name].on(corpus))
        self.features = cache(lambda corpus, name: settings.features[name].on(corpus))

    @cached_property
    def usable(self) -> list[str]:
        """The corpora that can be had."""
        for name in self.listed:
            if self.settings.strict and (lack := self.lack(name)):
                raise SentilabError(f"{name} cannot be had: {lack}.")
        return [name for name in self.listed if not self.lack(name)]

    @cached_property
    def scored(self) -> list[str]:
        """The corpora on which something runs."""
        if scored := [name for name in self.usable if self.studies(name)]:
            return scored
        raise SentilabError(" ".join(["There is no model to run.", *self.left_out]))

    @cached_property
    def left_out(self) -> list[str]:
        """A sentence for each corpus, and for each reason on a corpus."""
        notes = [f"{name} is left out: {why}." for name in self.listed if (why := self.lack(name))]
        for corpus in self.usable:
            reasons: dict[str, dict[str, None]] = {}
            for name in (name for names in self._asked(corpus).values() for name in names):
                if reason := self._obstacle(corpus, name):
                    reasons.setdefault(reason, {})[name] = None
            notes += [
                f"On {corpus}, {reason}, so these are left out: {', '.join(names)}."
                for reason, names in reasons.items()
            ]
        return notes

    def lack(self, name: str) -> str | None:
        """Why a corpus cannot be had, if it cannot."""
        for part in self.corpora.parts(name):
            corpus = self.corpora[part]
            if corpus.archive and not self.has("archive", corpus.archive):
                archive = self.settings.archives[corpus.archive]
                return f"download {archive.url} and save it as {archive.file} in SENTILAB_DATA"
            if corpus.path and (lack := self.corpora.survey(corpus).lack(corpus)):
                return lack
        return None

    def require(self, corpus: str, name: str) -> None:
        """Refuse a model that is asked for by its path, and cannot run."""
        if reason := self.lack(corpus) or self._obstacle(corpus, name):
            raise SentilabError(f"{name} cannot run on {corpus}: {reason}.")
        self._check_order(corpus, name)

    def models(self, corpus: str) -> list[str]:
        return list(
            dict.fromkeys(name for names in self.studies(corpus).values() for name in names)
        )

    def rows(self, corpus: str, models: list[str]) -> list[str]:
        """Models as the scores name them: one with a tuned threshold has a second row."""
        tuned = [name + TUNED for name in models if self.model(corpus, name).tuned]
        return models + tuned if self.settings.corpora[corpus].classes == 2 else models

    def behind(self, corpus: str, name: str) -> list[Any]:
        """The entries of a model, of its members, and of all their features."""
        model = self.model(corpus, name)
        own = [model, self.features(corpus, model.features)] if model.features else [model]
        return own + [entry for member in model.members for entry in self.behind(corpus, member)]

    def encoders(self, corpus: str, name: str) -> list[str]:
        return [entry.encoder for entry in self.behind(corpus, name) if hasattr(entry, "encoder")]

    def repeats(self, corpus: str, name: str) -> int:
        if self.model(corpus, name).predictions:
            return 1
        limits = (entry.max_repeats for entry in self.behind(corpus, name))
        return min([self.corpora.repeats(corpus), *filter(None, limits)])

    def _is_validated(self, corpus: str, name: str) -> bool:
        """Whether it, or a model that is built on it, needs its scores on validation rows."""
        model = self.model(corpus, name)
        asked = (other for names in self._asked(corpus).values() for other in names)
        users = (other for other in asked if name in self.model(corpus, other).members)
        return bool(model.tuned or model.choose) or not all(
            self._too_slow(corpus, u) for u in users
        )

    def mined(self, corpus: str) -> str | None:
        """The n-grams of Cui's study on a corpus, if that runs on it."""
        models = (self.model(corpus, name) for name in self.studies(corpus).get("ngrams", ()))
        kinds = (model.features for model in models if model.features)
        mined = (name for name in kinds if self.features(corpus, name).method == "ngrams")
        return next(mined, None) if self.settings.corpora[corpus].classes == 2 else None

    def sweeps(self, corpus: str) -> list[str]:
        entry, mined = self.corpora[corpus], self.mined(corpus)
        wanted = {
            "training": mined and entry.learning_curve and entry.split != "folds",
            "selection": mined and entry.selection_curve,
            "labels": self.on_labels_curve(corpus),
        }
        return [kind for kind, drawn in wanted.items() if drawn]

    def on_labels_curve(self, corpus: str) -> list[str]:
        return [name for name in self.corpora[corpus].labels_curve if name in self.models(corpus)]

    def _studies(self, corpus: str) -> dict[str, list[str]]:
        """The models that run on a corpus, by study."""
        studies = {}
        for study, names in self._asked(corpus).items():
            if kept := [name for name in names if not self._obstacle(corpus, name)]:
                studies[study] = kept
            for name in kept:
                self._check_order(corpus, name)
        return studies

    def _asked(self, corpus: str) -> dict[str, list[str]]:
        asked: dict[str, list[str]] = {}
        for run in self.settings.run:
            if corpus in run.corpora:
                names = [*asked.get(run.study, ()), *self._of_run(run, corpus)]
                asked[run.study] = list(dict.fromkeys(names))
        return asked

    def _of_run(self, run: Run, corpus: str) -> list[str]:
        return run.models or [
            name
            for name, model in self.settings.models.items()
            if run.study in model.studies and (model.corpora is None or corpus in model.corpora)
        ]

    def _obstacle(self, corpus: str, name: str) -> str | None:
        if self._too_slow(corpus, name):
            return f"{self.corpora.size(corpus)[0]:,} reviews are more than max_rows allows"
        if any(getattr(e, "method", "") == "language_model" for e in self.behind(corpus, name)):
            if self.settings.corpora[corpus].classes != 2:
                return "there are more classes than the two that language models tell apart"
            if not find_spec("kenlm"):
                return "KenLM is not installed (it needs Python 3.11 or 3.12)"
        for encoder in self.encoders(corpus, name):
            if not self.has("encoder", encoder):
                return f"the encoder {encoder} cannot be had"
        return None

    def _too_slow(self, corpus: str, name: str) -> bool:
        limits = [entry.max_rows for entry in self.behind(corpus, name) if entry.max_rows]
        return bool(limits) and self.corpora.size(corpus)[0] > min(limits)

    def _check_order(self, corpus: str, name: str) -> None:
        model = self.model(corpus, name)
        if model.features and isinstance(
            mined := self.features(corpus, model.features), NgramFeatures
        ):
            check_order(name, model, mined)
        for member in model.members:
            self._check_order(corpus, member)


def on_the_sample(settings: Settings) -> Settings:
    """Each study on its synthetic corpus."""
    runs = [
        run.model_copy(update={"corpora": [sample]})
        for run in settings.run
        if (sample := settings.studies[run.study].sample)
    ]
    return settings.model_copy(update={"name": "sample", "run": runs, "best_model": None})
