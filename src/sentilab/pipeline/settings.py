"""Lays a user's settings over the defaults, and refuses any that cannot be right."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from sentilab.errors import SentilabError
from sentilab.pipeline.schema import Model, Section, Settings

# An entry with one of these keys is a new definition, which inherits nothing from the default of
# its name. Without one, it changes only the keys that it gives.
DEFINING = {
    "archives": {"reader"},
    "corpora": {"path", "archive", "generate"},
    "tokenizers": {"style"},
    "features": {"method"},
    "models": {"classifier", "stack"},
}
_WHOLE = re.compile(r"0|-?[1-9]\d{0,17}")
_SCALAR = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null")


class SettingsError(SentilabError):
    def __init__(self, key: str, fault: str) -> None:
        super().__init__(f"Bad setting {key}: {fault}")


def home() -> Path:
    """The folder of the Snakefile: inside the package if installed from a wheel."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise SentilabError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error


def load_settings(defaults: Path, overlay: Mapping[str, Any]) -> Settings:
    try:
        settings = Settings.model_validate(_tidy(_merged(read_yaml(defaults), overlay)))
    except ValidationError as error:
        raise _explained(error) from error
    for key, name, known in _references(settings):
        if name not in known:
            raise SettingsError(key, f"nothing is called {name!r}.{suggestion(name, known)}")
    _check_entries(settings)
    return settings


def suggestion(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, n=1)
    return f" Did you mean {close[0]!r}?" if close else f" Known: {', '.join(sorted(known))}."


def _merged(default: Any, overlay: Any, path: tuple[str, ...] = ()) -> Any:
    if not (isinstance(default, Mapping) and isinstance(overlay, Mapping)):
        return overlay
    if len(path) == 2 and DEFINING.get(path[0], set()) & set(overlay):
        # A model that is defined anew stays in its studies, unless it says otherwise.
        return {key: default[key] for key in {"studies"} & set(default)} | dict(overlay)
    changes = {key: _merged(default.get(key), overlay[key], (*path, key)) for key in overlay}
    return {**default, **changes}


def _tidy(value: Any, in_options: bool = False) -> Any:
    """Sort keys, whose order means nothing, and read numbers that arrive as text.

    YAML leaves 1e-4 as text, and Snakemake's --config every value that is nested.
    """
    if isinstance(value, Mapping):
        return {
            str(key): _tidy(value[key], in_options or key in ("options", "choose"))
            for key in sorted(value, key=str)
        }
    if isinstance(value, list):
        return [_tidy(item, in_options) for item in value]
    is_number = isinstance(value, str) and (_SCALAR if in_options else _WHOLE).fullmatch(value)
    return json.loads(value) if is_number else value


def _explained(error: ValidationError, within: str = "") -> SettingsError:
    """One fault. A misspelt key comes first, since it may be why another is missing."""
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    parts = [str(part) for part in fault["loc"]]
    if parts[:1] == ["features"] and len(parts) > 3:
        parts = [*parts[:2], parts[3]]  # pydantic adds the method, and the branch of a union
    key = ".".join(filter(None, [within, *parts]))
    if fault["type"] == "extra_forbidden":
        close = get_close_matches(parts[-1], set(_keys(Section)) - {parts[-1]}, n=1)
        return SettingsError(
            key, "no such key." + (f" Did you mean {close[0]!r}?" if close else "")
        )
    message = fault["msg"].removeprefix("Value error, ")
    given = "" if isinstance(fault["input"], dict) else f", not {fault['input']!r}"
    return SettingsError(key, f"{message[0].lower()}{message[1:]}{given}.")


def _keys(section: type[Section]) -> Iterator[str]:
    yield from section.model_fields
    for subclass in section.__subclasses__():
        yield from _keys(subclass)


def _references(settings: Settings) -> Iterator[tuple[str, str, Collection[str]]]:
    """Each name that points into a catalogue: its key, the name and the catalogue."""

    def each(key: str, names: Iterable[str | None] | None, known: Collection[str]) -> list[Any]:
        return [(key, name, known) for name in names or () if name is not None]

    for number, run in enumerate(settings.run):
        yield from each(f"run.{number}.study", [run.study], settings.studies)
        yield from each(f"run.{number}.corpora", run.corpora, settings.corpora)
        yield from each(f"run.{number}.models", run.models, settings.models)
    for name, study in settings.studies.items():
        yield from each(f"studies.{name}.sample", [study.sample], settings.corpora)
    for name, corpus in settings.corpora.items():
        yield from each(f"corpora.{name}.archive", [corpus.archive], settings.archives)
    for name, features in settings.features.items():
        yield from each(f"features.{name}.for_corpus", features.for_corpus, settings.corpora)
        tokenizers = [features.tokenizer, *_adjusted(features.for_corpus, "tokenizer")]
        yield from each(f"features.{name}.tokenizer", tokenizers, settings.tokenizers)
    members = [name for name, model in settings.models.items() if not model.stack]
    for name, model in settings.models.items():
        yield from each(f"models.{name}.studies", model.studies, settings.studies)
        yield from each(f"models.{name}.corpora", model.corpora, settings.corpora)
        yield from each(f"models.{name}.for_corpus", model.for_corpus, settings.corpora)
        inputs = [model.features, *_adjusted(model.for_corpus, "features")]
        yield from each(f"models.{name}.features", inputs, settings.features)
        yield from each(f"models.{name}.stack", model.stack, members)


def _adjusted(for_corpus: dict[str, dict[str, Any]], key: str) -> list[str]:
    return [str(changes[key]) for changes in for_corpus.values() if key in changes]


def _check_entries(settings: Settings) -> None:
    for section, entries in (("features", settings.features), ("models", settings.models)):
        for name, entry in entries.items():
            for corpus in ["", *entry.for_corpus]:
                try:
                    adjusted = entry.on(corpus)
                except ValidationError as error:
                    raise _explained(error, f"{section}.{name}.for_corpus.{corpus}") from error
                if isinstance(adjusted, Model):
                    _check_model(name, adjusted, settings)
    used = {name for run in settings.run for name in run.models or ()}
    used |= {member for model in settings.models.values() for member in model.stack or ()}
    for name, model in settings.models.items():
        if not ("studies" in model.model_fields_set or name in used):
            raise SettingsError(f"models.{name}.studies", "name the studies that it joins.")


def _check_model(name: str, model: Model, settings: Settings) -> None:
    method = settings.features[model.features].method if model.features else "stack"
    unwanted = {
        "stack": ["classifier", "options", "choose", "tuned", "order", "top"],
        "language_model": ["classifier", "order", "top"],
        "ngrams": [],
    }.get(method, ["order", "top"])
    for key in unwanted:
        if getattr(model, key):
            raise SettingsError(f"models.{name}.{key}", f"it does not go with {method}.")
    if "classifier" not in unwanted and not model.classifier:
        raise SettingsError(f"models.{name}.classifier", "give a class by its dotted path.")
    if model.tuned and f"{name}-tuned" in settings.models:
        raise SettingsError(f"models.{name}-tuned", f"{name} has a row of that name already.")
