"""Lays a user's settings over the defaults."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from sentilab.config.checks import check_settings
from sentilab.config.messages import explained
from sentilab.config.schema import Settings
from sentilab.errors import SentilabError

# An entry with one of these keys is a new definition, which inherits nothing from the default of
# its name. Without one, it changes only the keys that it gives.
DEFINING = {
    "archives": {"reader"},
    "corpora": {"path", "archive", "generate", "train_on"},
    "tokenizers": {"style"},
    "features": {"method", "transformer"},
    "models": {"classifier", "stack", "psp", "predictions"},
}
_WHOLE = re.compile(r"0|-?[1-9]\d{0,17}")
_SCALAR = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null")


def home() -> Path:
    """The folder of the Snakefile: inside the package if installed from a wheel."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise SentilabError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error


@cache
def default_settings() -> Settings:
    """The catalogue as it ships, which defines each model for the studies and for `train`."""
    return load_settings({})


def load_settings(overlay: Mapping[str, Any], folder: Path | None = None) -> Settings:
    """The config.yaml in the Snakefile's folder, with these changes."""
    defaults = read_yaml((folder or home()) / "config.yaml")
    if "repeats" in overlay:  # a user's number also holds for the corpora that ship with their own
        for corpus in defaults["corpora"].values():
            corpus.pop("repeats", None)
    try:
        settings = Settings.model_validate(_tidy(_merged(defaults, overlay)))
    except ValidationError as error:
        raise explained(error, Settings) from error
    check_settings(settings)
    return settings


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
