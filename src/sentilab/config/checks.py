"""Refuses settings whose parts do not fit together."""

from collections.abc import Collection, Iterable

from pydantic import ValidationError

from sentilab.config.messages import SettingsError, explained
from sentilab.config.schema import Adjustable, Corpus, ModelEntry, NgramFeatures, Settings
from sentilab.errors import suggestion
from sentilab.features.min_df import CUI_ORDER

UNFITTED = ("tokens", "texts", "encoder")  # features that are the same whatever the split
FITTING = ["classifier", "options", "choose", "tuned", "order", "top"]


def check_settings(settings: Settings) -> None:
    for number, run in enumerate(settings.run):
        require_known(f"run.{number}.study", [run.study], settings.studies)
        require_known(f"run.{number}.corpora", run.corpora, settings.corpora)
        require_known(f"run.{number}.models", run.models, settings.models)
    for name, study in settings.studies.items():
        require_known(f"studies.{name}.sample", [study.sample], settings.corpora)
    own = [name for run in settings.run for name in run.corpora if settings.corpora[name].path]
    require_known("best_model", [settings.best_model], own)
    for name, corpus in settings.corpora.items():
        _check_corpus(f"corpora.{name}", corpus, settings)
    for name, features in settings.features.items():
        for corpus_name in _variants(f"features.{name}", features, settings):
            tokenizer = getattr(features.on(corpus_name), "tokenizer", None)
            require_known(f"features.{name}.tokenizer", [tokenizer], settings.tokenizers)
    for name, model in settings.models.items():
        for corpus_name in _variants(f"models.{name}", model, settings):
            _check_model(name, model.on(corpus_name), settings)
    _require_a_use(settings)


def require_known(key: str, names: Iterable[str | None] | None, known: Collection[str]) -> None:
    for name in names or ():
        if name is not None and name not in known:
            raise SettingsError(key, f"nothing is called {name!r}.{suggestion(name, known)}")


def _variants(key: str, entry: Adjustable, settings: Settings) -> list[str]:
    """The corpora on which an entry differs, and "" for all others."""
    require_known(f"{key}.for_corpus", entry.for_corpus, settings.corpora)
    for corpus in entry.for_corpus:
        try:
            entry.on(corpus)
        except ValidationError as error:
            raise explained(error, type(entry), f"{key}.for_corpus.{corpus}.") from error
    return ["", *entry.for_corpus]


def _check_corpus(key: str, corpus: Corpus, settings: Settings) -> None:
    require_known(f"{key}.archive", [corpus.archive], settings.archives)
    require_known(f"{key}.labels_curve", corpus.labels_curve, settings.models)
    for name in corpus.labels_curve:
        features = settings.features.get(settings.models[name].features or "")
        if not features or features.method not in UNFITTED:
            fault = f"{name} does not make its own features from tokens, texts or an encoder."
            raise SettingsError(f"{key}.labels_curve", fault)
    whole = [name for name, other in settings.corpora.items() if not other.train_on]
    for side, part in ("train_on", corpus.train_on), ("test_on", corpus.test_on):
        require_known(f"{key}.{side}", [part], whole)
        if part and (classes := settings.corpora[part].classes) != corpus.classes:
            raise SettingsError(f"{key}.classes", f"it must be {classes}, as it is for {part}.")
    if corpus.train_on and corpus.train_on == corpus.test_on:
        raise SettingsError(f"{key}.test_on", "name another corpus than train_on.")


def _check_model(name: str, model: ModelEntry, settings: Settings) -> None:
    key = f"models.{name}"
    fitted = [other for other, entry in settings.models.items() if entry.features]
    require_known(f"{key}.studies", model.studies, settings.studies)
    require_known(f"{key}.corpora", model.corpora, settings.corpora)
    require_known(f"{key}.features", [model.features], settings.features)
    require_known(f"{key}.{'stack' if model.stack else 'psp'}", model.members, fitted)

    kind = "stack" if model.stack else "psp" if model.psp else "predictions"
    if model.features:
        kind = settings.features[model.features].method
    unwanted = {"language_model": ["classifier", "order", "top"], "ngrams": []}.get(
        kind, ["order", "top"] if model.features else FITTING
    )
    for option in unwanted:
        if getattr(model, option):
            raise SettingsError(f"{key}.{option}", f"it does not go with {kind}.")
    if "classifier" not in unwanted and not model.classifier:
        raise SettingsError(f"{key}.classifier", "give a class by its dotted path.")
    if model.tuned and f"{name}-tuned" in settings.models:
        raise SettingsError(f"{key}-tuned", f"{name} has a row of that name already.")


def check_order(name: str, model: ModelEntry, features: NgramFeatures) -> None:
    """Only for models that are to run, so that features may be shortened for the others."""
    if (model.order or 0) > (mined := features.order or CUI_ORDER):
        raise SettingsError(
            f"models.{name}.order",
            f"it is {model.order}, but the features {model.features!r} stop at {mined} words. "
            "Raise their order, or leave the model out of the run.",
        )


def _require_a_use(settings: Settings) -> None:
    used = {name for run in settings.run for name in run.models or ()}
    used |= {member for model in settings.models.values() for member in model.members}
    for name, model in settings.models.items():
        if not ("studies" in model.model_fields_set or name in used):
            raise SettingsError(f"models.{name}.studies", "name the studies that it joins.")
