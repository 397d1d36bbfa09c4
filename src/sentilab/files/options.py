"""How to read a file of reviews: the options of the commands, of Python and of a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Reading:
    """What is not given is found from the file. For `title`, `label` and `group`, "" means none."""

    text: str | Sequence[str] | None = None
    title: str | None = None
    label: str | None = None
    group: str | None = None
    positive: Sequence[Any] = ()  # values, or ranges such as "8..10"
    negative: Sequence[Any] = ()
    scale: int | str | None = None  # the highest rating, or a range such as "0..4"
    classes: Literal[2, 3, "2", "3", "stars", "auto"] | None = None
    encoding: str | None = None

    @property
    def named(self) -> list[str]:
        """The columns that are given by name."""
        return [name for name in (*several(self.text), self.title, self.label, self.group) if name]

    @property
    def told(self) -> dict[str, list[str]]:
        told = {
            side: [*map(str, several(getattr(self, side)))] for side in ("positive", "negative")
        }
        return told if any(told.values()) else {}


def several(values: Any) -> list[Any]:
    """An option that repeats may also be given one value, or none."""
    if values is None or isinstance(values, str | int | float):
        return [] if values in (None, "") else [values]
    return list(values)
