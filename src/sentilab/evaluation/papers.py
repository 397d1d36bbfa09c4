"""What a paper says, as read from workflow/published/<study>.yaml."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict

AS_PUBLISHED = "as published"


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Comparison(Entry):
    """The mean `metric` of the `first` models, minus that of the `second`, minus `beyond`."""

    first: list[str]
    second: list[str]
    metric: str
    beyond: "Comparison | None" = None

    def models(self) -> list[str]:
        return self.first + self.second + (self.beyond.models() if self.beyond else [])

    def with_suffix(self, suffix: str) -> "Comparison":
        return Comparison(
            first=[name.replace("*", suffix) for name in self.first],
            second=[name.replace("*", suffix) for name in self.second],
            metric=self.metric,
            beyond=self.beyond and self.beyond.with_suffix(suffix),
        )


class Claim(Entry):
    says: str
    measure: str  # the comparisons, in words
    paper: str  # what the paper found
    expects: Literal["better", "not better", "equivalent"]
    comparisons: list[Comparison]  # all must come out as expected
    varies_features: bool = False  # untested if the corpus gave every model the same features
    most_corpora: bool = False  # also judged over all the corpora


class Explanation(Entry):
    corpora: list[str]
    models: str  # a glob
    text: str


class Column(Entry):
    """One data set in the paper's tables of accuracy."""

    called: str
    table: int
    percent: dict[str, float]


class Landmark(Entry):
    """A published accuracy from elsewhere, for a model that the paper lacks."""

    corpus: str
    model: str
    percent: float
    source: str


class Paper(Entry):
    authors: str
    citation: str
    question: str
    caveats: dict[str, str] = {}  # by the corpus or model whose presence calls for them
    settings: dict[str, str]  # a name for each suffix that may replace `*` in a model's name
    claims: dict[str, Claim]
    corpus_sizes: dict[str, dict[str, dict[str, int]]] = {}
    accuracy: dict[str, Column] = {}
    explanations: list[Explanation] = []
    landmarks: list[Landmark] = []

    def variants(self, claim: Claim) -> Iterator[tuple[str, str, list[Comparison]]]:
        """The name, suffix and comparisons of each setting that makes a difference to a claim."""
        plain = [comparison.with_suffix("") for comparison in claim.comparisons]
        yield AS_PUBLISHED, "", plain
        for name, suffix in self.settings.items():
            varied = [comparison.with_suffix(suffix) for comparison in claim.comparisons]
            if varied != plain:
                yield name, suffix, varied


def read_papers(paths: list[Path]) -> dict[str, Paper]:
    return {path.stem: Paper(**yaml.safe_load(path.read_bytes())) for path in paths}
