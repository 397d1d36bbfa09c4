"""How a bad setting is reported: by its key, with the nearest thing that would be right."""

from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from sentilab.errors import SentilabError, suggestion


class SettingsError(SentilabError):
    def __init__(self, key: str, fault: str) -> None:
        super().__init__(f"Bad setting {key}: {fault}")


def explained(error: ValidationError, section: type[BaseModel], within: str = "") -> SettingsError:
    """One fault. A misspelt key comes first, since it may be why another is missing."""
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    keys, section = _follow(section, [str(part) for part in fault["loc"]])
    key = within + ".".join(keys)
    if fault["type"] == "extra_forbidden":
        return SettingsError(key, f"no such key.{suggestion(keys[-1], section.model_fields)}")
    message = fault["msg"].removeprefix("Value error, ")
    given = "" if isinstance(fault["input"], dict) else f", not {fault['input']!r}"
    return SettingsError(key, f"{message[0].lower()}{message[1:]}{given}.")


def _follow(section: type[BaseModel], place: list[str]) -> tuple[list[str], type[BaseModel]]:
    """The keys that lead to a fault, less pydantic's own steps, and the section that holds it."""
    key, *rest = place or [""]
    field = section.model_fields.get(key)
    inner = _sections(field.annotation) if field else []
    if not (field and inner and rest):
        return [key], section
    keys = [key]
    if getattr(field.annotation, "__origin__", None) in (dict, list):
        keys.append(rest.pop(0))
    if len(inner) > 1 and rest:  # a kind of features, which pydantic names by its method
        method = rest.pop(0)
        inner = [s for s in inner if method in get_args(s.model_fields["method"].annotation)]
    if not (inner and rest) or rest == ["[key]"]:
        return keys, section
    deeper, section = _follow(inner[0], rest)
    return keys + deeper, section


def _sections(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [section for part in get_args(annotation) for section in _sections(part)]
