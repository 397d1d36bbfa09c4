"""Classifiers and readers that the settings name by dotted path."""

from importlib import import_module
from typing import Any


def component(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)
