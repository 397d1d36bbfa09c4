"""Checks classifiers, transformers and their options before any job, by importing them."""

import inspect
import warnings
from typing import Annotated, Any

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from sentilab.config.messages import SettingsError
from sentilab.config.schema import ModelEntry, TransformerFeatures
from sentilab.config.selection import Selection
from sentilab.errors import OptionError, suggestion
from sentilab.experiment.components import build, component


def check_estimators(selection: Selection) -> None:
    """Each that the run uses, once."""
    checked = []
    for corpus in selection.usable:
        names = selection.models(corpus)
        members = [member for name in names for member in selection.model(corpus, name).members]
        for name in names + members:
            model = selection.model(corpus, name)
            if model.features and (name, model) not in checked:
                checked.append((name, model))
                check_classifier(name, model)
                features = selection.features(corpus, model.features)
                if isinstance(features, TransformerFeatures):
                    check_transformer(model.features, features)


def check_classifier(name: str, model: ModelEntry) -> None:
    where = f"models.{name}"
    kind: Any = _language_model
    if model.classifier:
        kind = _imported(f"{where}.classifier", model.classifier, "predict")
    given = [("options", key, value) for key, value in model.options.items()]
    given += [("choose", key, value) for key, values in model.choose.items() for value in values]
    for section, key, value in given:
        _check_option(f"{where}.{section}.{key}", kind, key, value)
    if model.classifier:
        for tried in [{}, *({key: value} for section, key, value in given if section == "choose")]:
            _check_instance(f"{where}.options", model.classifier, model.options | tried)


def check_transformer(name: str, features: TransformerFeatures) -> None:
    where = f"features.{name}"
    kind = _imported(f"{where}.transformer", features.transformer, "transform")
    for key, value in features.options.items():
        _check_option(f"{where}.options.{key}", kind, key, value)
    _check_instance(f"{where}.options", features.transformer, features.options)


def _language_model(sentence_threshold: Annotated[float, Field(ge=0)] = 0) -> None:
    """The options of a model that has no classifier of its own."""


def _imported(where: str, path: str, method: str) -> Any:
    try:
        kind = component(path)
    except (ImportError, AttributeError, ValueError) as error:
        raise SettingsError(where, f"cannot import {path}: {error}") from error
    if not (hasattr(kind, "fit") and hasattr(kind, method)):
        raise SettingsError(where, f"{path} has no fit and {method}.")
    return kind


def _check_option(where: str, kind: Any, key: str, value: Any) -> None:
    parameters = inspect.signature(kind).parameters
    if key not in parameters and not any(p.kind is p.VAR_KEYWORD for p in parameters.values()):
        raise SettingsError(where, f"no such option.{suggestion(key, parameters)}")
    try:
        if kind.__module__.startswith("sentilab."):
            TypeAdapter(parameters[key].annotation).validate_python(value, strict=True)
    except ValidationError as error:
        fault = error.errors()[0]["msg"].lower()
        raise SettingsError(where, f"{fault}, not {value!r}.") from error


def _check_instance(where: str, path: str, options: dict[str, Any]) -> None:
    """An estimator checks its options at the start of `fit`, before it looks at the data."""
    try:
        estimator = build(path, options, seed=0)
    except (TypeError, ValueError) as error:
        raise SettingsError(where, str(error)) from error
    if not type(estimator).__module__.startswith(("sklearn.", "sentilab.")):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            estimator.fit(np.empty((0, 0)), [])
    except Exception as error:  # most are about the data, of which there are none
        if type(error).__name__ in ("InvalidParameterError", OptionError.__name__):
            raise SettingsError(where, str(error)) from error
