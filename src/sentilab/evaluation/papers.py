"""What a paper or a researcher claims, as read from a study's claims file."""

import re
from collections.abc import Iterator
from typing import Literal, Self, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

AS_PUBLISHED = "as published"
SWEEP_POINT = re.compile(r"pa-\d+gram-(least|most)-data|selected-by-.+")

Metric: TypeAlias = Literal[
    "accuracy",
    "precision_pos",
    "recall_pos",
    "f1_pos",
    "precision_neg",
    "recall_neg",
    "f1_neg",
    "precision",
    "recall",
    "f1",
    "macro_f1",
    "mae",
    "kappa",
]
METRICS: tuple[str, ...] = get_args(Metric)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Comparison(Strict):
    """How much better the mean `metric` of `first` is than that of `second`, less `beyond`."""

    first: list[str] = Field(min_length=1)
    second: list[str] = Field(min_length=1)
    metric: Metric = "accuracy"
    each: Literal["first", "second", "pair"] | None = None  # compared one by one, not as a mean
    beyond: "Comparison | None" = None

    @model_validator(mode="after")
    def _can_be_made(self) -> Self:
        if self.each == "pair" and len(self.first) != len(self.second):
            raise ValueError("`each: pair` needs as many models in `first` as in `second`")
        if self.beyond and (self.beyond.each or self.beyond.beyond):
            raise ValueError("`beyond` takes a plain comparison, without `each` or `beyond`")
        return self

    def models(self) -> list[str]:
        return self.first + self.second + (self.beyond.models() if self.beyond else [])

    def spelled_out(self, suffix: str) -> list["Comparison"]:
        """The single comparisons that this one stands for, with `suffix` in place of `*`."""
        first = [name.replace("*", suffix) for name in self.first]
        second = [name.replace("*", suffix) for name in self.second]
        pairs = {
            None: [(first, second)],
            "first": [([name], second) for name in first],
            "second": [(first, [name]) for name in second],
            "pair": [([one], [other]) for one, other in zip(first, second, strict=False)],
        }
        beyond = self.beyond and self.beyond.spelled_out(suffix)[0]
        return [
            Comparison(first=one, second=other, metric=self.metric, beyond=beyond)
            for one, other in pairs[self.each]
        ]


class Claim(Strict):
    says: str
    expects: Literal["better", "not better", "equivalent"]
    comparisons: list[Comparison] = Field(min_length=1)
    needs: Literal["all", "any"] = "all"  # of the comparisons, to come out as expected
    measure: str = ""  # the comparisons, in words
    paper: str = ""  # what the paper found
    section: str = ""  # where it says so
    by_authors: bool = True  # False for a question that the paper leaves open
    corpora: list[str] = []  # those that it speaks of, if not all
    most_corpora: bool = False  # it is about the greater part of them
    pooled: bool = False  # it is about the mean over them
    varies_features: bool = False  # untested unless its models kept different numbers of features
    fair_baseline: bool = False  # untested against `second` models that are useless or hobbled

    @model_validator(mode="after")
    def _has_one_scope(self) -> Self:
        if self.most_corpora and self.pooled:
            raise ValueError("a claim takes `most_corpora` or `pooled`, not both")
        return self

    @property
    def spans_corpora(self) -> bool:
        return self.most_corpora or self.pooled

    def speaks_of(self, corpus: str) -> bool:
        return not self.corpora or corpus in self.corpora

    def spelled_out(self, suffix: str) -> list[Comparison]:
        return [one for comparison in self.comparisons for one in comparison.spelled_out(suffix)]


class Explanation(Strict):
    corpora: list[str]
    models: str  # a glob
    text: str


class DataSet(Strict):
    """One column in the paper's tables of accuracy."""

    called: str
    table: int
    percent: dict[str, float]


class Landmark(Strict):
    """A published accuracy from elsewhere, for a model that the paper lacks."""

    corpus: str
    model: str
    percent: float
    source: str


class Scale(Strict):
    """What the paper trained on, where its claims depend on size."""

    reviews: int
    ngrams: int
    model: str  # the one whose n-grams, before selection, are set against the paper's


class Paper(Strict):
    claims: dict[str, Claim]
    authors: str = ""
    citation: str = ""
    question: str = ""
    caveats: dict[str, str] = {}  # by the corpus or model whose presence calls for them
    settings: dict[str, str] = {}  # a name for each suffix that may replace `*` in a model's name
    scale: Scale | None = None
    corpus_sizes: dict[str, dict[str, dict[str, int]]] = {}
    accuracy: dict[str, DataSet] = {}
    explanations: list[Explanation] = []
    landmarks: list[Landmark] = []

    def variants(self, claim: Claim) -> Iterator[tuple[str, str, list[Comparison]]]:
        """The name, suffix and comparisons of each setting that makes a difference to a claim."""
        plain = claim.spelled_out("")
        yield AS_PUBLISHED, "", plain
        for name, suffix in self.settings.items():
            if (varied := claim.spelled_out(suffix)) != plain:
                yield name, suffix, varied

    def models(self) -> dict[str, set[str]]:
        """The catalogue's models that each claim needs, under all settings."""
        return {
            name: {
                model
                for _, _, comparisons in self.variants(claim)
                for comparison in comparisons
                for model in comparison.models()
                if not SWEEP_POINT.fullmatch(model)
            }
            for name, claim in self.claims.items()
        }
