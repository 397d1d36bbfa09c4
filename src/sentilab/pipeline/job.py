"""One call of a stage, and the folder that keeps its result."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from sentilab.pipeline.stamps import Code, code_of, digest


@dataclass(frozen=True)
class Raw:
    """A file from outside. Its content counts towards a stamp; its place and time do not."""

    path: Path
    digest: str


@dataclass(frozen=True, eq=False)
class Job:
    """`arguments` are the stage's. A Job or Raw among them, at any depth, arrives as its path."""

    results: Path
    rule: str
    stage: str
    name: str
    arguments: dict[str, Any]
    megabytes: float = 0  # of the corpus's text
    published: dict[str, str] = field(default_factory=dict)  # name in results: path in the folder

    @property
    def module(self) -> str:
        return f"sentilab.pipeline.stages.{self.stage}"

    @property
    def code(self) -> Code:
        named = (self.arguments.get(key) for key in ("classifier", "reader"))
        return code_of(self.module, *filter(None, named))

    @cached_property
    def stamp(self) -> str:
        given = _replaced(self.arguments, lambda x: x.stamp if isinstance(x, Job) else x.digest)
        return digest([self.code, given])[:12]

    @cached_property
    def folder(self) -> Path:
        slug = re.sub(r"[^\w.-]", "_", self.name, flags=re.ASCII)[:100]
        return self.results / "cache" / self.rule / f"{slug}.{self.stamp}"

    @cached_property
    def after(self) -> list["Job"]:
        found: list[Any] = []
        _replaced(self.arguments, found.append)
        return list(dict.fromkeys(each for each in found if isinstance(each, Job)))

    def keywords(self) -> dict[str, Any]:
        return _replaced(self.arguments, lambda x: x.folder if isinstance(x, Job) else x.path)


def _replaced(value: Any, replacement: Callable[[Any], Any]) -> Any:
    if isinstance(value, Job | Raw):
        return replacement(value)
    if isinstance(value, dict):
        return {key: _replaced(item, replacement) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, replacement) for item in value]
    return value
