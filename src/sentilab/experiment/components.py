"""Classifiers, transformers and readers that the settings name by dotted path."""

import inspect
from importlib import import_module
from typing import Any


def component(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def takes(path: str, option: str) -> bool:
    return option in inspect.signature(component(path)).parameters


def build(path: str, options: dict[str, Any], seed: int) -> Any:
    """An estimator with these options, and with the seed if it takes one."""
    kind = component(path)
    parameters = inspect.signature(kind).parameters
    seeded = {"random_state": seed} if takes(path, "random_state") else {}
    given = {key: _as_expected(value, parameters.get(key)) for key, value in options.items()}
    return kind(**seeded | given)


def _as_expected(value: Any, parameter: inspect.Parameter | None) -> Any:
    """YAML has no tuples, on which options such as `ngram_range` insist."""
    wants_tuple = parameter and isinstance(parameter.default, tuple)
    return tuple(value) if wants_tuple and isinstance(value, list) else value
