"""Checks a classifier and its options before any job runs. This imports it, which takes a while."""

import inspect
from typing import Any

from pydantic import TypeAdapter, ValidationError

from sentilab.pipeline.components import component
from sentilab.pipeline.schema import Model
from sentilab.pipeline.settings import SettingsError, suggestion


def check_classifier(name: str, model: Model) -> None:
    given = [("options", key, value) for key, value in model.options.items()]
    given += [("choose", key, value) for key, values in model.choose.items() for value in values]
    kind = _imported(name, model.classifier) if model.classifier else _language_model
    parameters = inspect.signature(kind).parameters
    open_ended = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    for section, key, value in given:
        where = f"models.{name}.{section}.{key}"
        if key not in parameters and not open_ended:
            raise SettingsError(where, f"no such option.{suggestion(key, parameters)}")
        try:
            if kind.__module__.startswith("sentilab."):
                TypeAdapter(parameters[key].annotation).validate_python(value, strict=True)
        except ValidationError as error:
            fault = error.errors()[0]["msg"].lower()
            raise SettingsError(where, f"{fault}, not {value!r}.") from error
    if model.classifier:
        for extra in [{}, *({key: value} for _, key, value in given)]:
            _check_instance(name, kind, model.options | extra)


def _language_model(sentence_threshold: float = 0) -> None:
    """The options of a model that has no classifier of its own."""


def _imported(name: str, path: str) -> Any:
    try:
        kind = component(path)
    except (ImportError, AttributeError, ValueError) as error:
        raise SettingsError(
            f"models.{name}.classifier", f"cannot import {path}: {error}"
        ) from error
    if not (hasattr(kind, "fit") and hasattr(kind, "predict")):
        raise SettingsError(f"models.{name}.classifier", f"{path} has no fit and predict.")
    return kind


def _check_instance(name: str, kind: Any, options: dict[str, Any]) -> None:
    try:
        classifier = kind(**options)
        if hasattr(classifier, "_parameter_constraints"):
            classifier._validate_params()
    except (TypeError, ValueError) as error:
        raise SettingsError(f"models.{name}.options", str(error)) from error
