"""The shape of the settings. docs/configuration.md explains each key."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Count = Annotated[int, Field(strict=True, ge=1)]
Share = Annotated[float, Field(gt=0, lt=1)]
Auto = Literal["auto"]
Split = Literal["auto", "stars", "official", "holdout", "folds"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    def one_of(self, *keys: str) -> Self:
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise ValueError(f"needs exactly one of {', '.join(keys)}")
        return self


class Archive(Section):
    file: str
    url: str
    sha256: str | None = None
    reader: str
    reviews: Count
    megabytes: Count = 100
    citation: str = ""


class Draw(Section):
    positive: Count
    negative: Count
    shuffle: bool = True


class Reading(Section):
    """How to read a user's file."""

    text: str | None = None
    title: str | None = None
    label: str | None = None
    group: str | None = None
    positive: list[str | bool] = []
    negative: list[str | bool] = []
    scale: Literal[5, 10] | None = None


class Corpus(Reading):
    path: str | None = None
    archive: str | None = None
    generate: Annotated[int, Field(strict=True, ge=200)] | None = None
    split: Split = "auto"
    folds: Annotated[int, Field(strict=True, ge=2, le=100)] = 10
    test_share: Share = 0.25
    draw: Draw | None = None
    learning_curve: bool = False
    about: str = ""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.path is None and (keys := self.model_fields_set & set(Reading.model_fields)):
            raise ValueError(f"{min(keys)} goes only with path")
        if self.split == "official" and self.archive is None:
            raise ValueError("split: official goes only with archive")
        return self.one_of("path", "archive", "generate")

    @property
    def reading(self) -> dict[str, Any]:
        return self.model_dump(include=set(Reading.model_fields))


class Tokenizer(Section):
    style: Literal["words", "terms"]
    remove_stop_words: bool = False
    last: Count | None = None


class Adjustable(Section):
    """An entry that may be too slow for a large corpus, and may differ between corpora."""

    max_rows: Count | None = None
    for_corpus: dict[str, dict[str, Any]] = {}

    def on(self, corpus: str) -> Self:
        return self.model_validate(self.model_dump() | self.for_corpus.get(corpus, {}))


class Features(Adjustable):
    method: str
    tokenizer: str = "words"

    @property
    def options(self) -> dict[str, Any]:
        return self.model_dump(exclude=set(Features.model_fields))


class Words(Features):
    method: Literal["tokens"]


class Ngrams(Features):
    method: Literal["ngrams"]
    order: Annotated[int, Field(strict=True, ge=1, le=32)] = 6
    min_df: Count = 20


class LanguageModel(Features):
    method: Literal["language_model"]
    order: Annotated[int, Field(strict=True, ge=2, le=6)] = 3
    vocabulary_size: Count = 20_000
    prune: bool = True


class Tfidf(Features):
    method: Literal["tfidf"]
    min_df: Count | Auto = 5
    max_df: Annotated[float, Field(gt=0, le=1)] = 0.8
    weighting: Literal["scikit-learn", "equations"] = "scikit-learn"


class Doc2Vec(Features):
    method: Literal["doc2vec"]
    fit_on: Literal["training", "all"] = "training"
    dm: Literal[0, 1] = 0
    vector_size: Count = 100
    window: Count = 10
    min_count: Count = 1
    sample: Annotated[float, Field(ge=0, lt=1)] | Auto = "auto"
    negative: Annotated[int, Field(strict=True, ge=0)] = 5
    epochs: Count | Auto = "auto"
    reinfer: bool = False


class Model(Adjustable):
    studies: list[str] = []
    corpora: list[str] | None = None
    features: str | None = None
    stack: Annotated[list[str], Field(min_length=1)] | None = None
    classifier: str | None = None
    options: dict[str, Any] = {}
    choose: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}
    tuned: bool = False
    order: Count | None = None
    top: Count | None = None

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        return self.one_of("features", "stack")


class Study(Section):
    sample: str


class Run(Section):
    study: str
    corpora: Annotated[list[str], Field(min_length=1)]
    models: Annotated[list[str], Field(min_length=1)] | None = None


class Statistics(Section):
    resamples: Annotated[int, Field(strict=True, ge=100, le=1_000_000)]
    margin: Share
    alpha: Share


AnyFeatures = Annotated[
    Words | Ngrams | LanguageModel | Tfidf | Doc2Vec, Field(discriminator="method")
]


class Settings(Section):
    name: Annotated[str, Field(pattern=r"^[^./\\{}\s][^/\\{}\n]*$", max_length=100)]
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**32)]
    strict: bool
    sample: bool
    validation: Annotated[float, Field(gt=0, le=0.5)]
    statistics: Statistics
    run: Annotated[list[Run], Field(min_length=1)]
    studies: dict[str, Study]
    archives: dict[str, Archive]
    corpora: dict[str, Corpus]
    tokenizers: dict[str, Tokenizer]
    features: dict[str, AnyFeatures]
    models: dict[str, Model]
