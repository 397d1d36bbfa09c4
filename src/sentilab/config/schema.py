"""The shape of the settings. docs/configuration.md explains each key.

An option of a tokenizer, feature method or classifier that is not given here stays unset, so its
default is the one in the code that it configures.
"""

from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, Tag
from pydantic import model_validator as check

from sentilab.features.encoder_files import DEFAULT

NOT_IN_NAMES = "/\\{}<>\n\0"  # a name is part of a path, in which Snakemake reads these as its own
LONGEST_VECTOR = 2048  # Doc2Vec's kernel takes a second to compile for each hundred numbers


def _fit_for_a_path(name: str) -> str:
    if not name.strip() or name[0] in ". " or len(name.encode()) > 100 or {*name} & {*NOT_IN_NAMES}:
        raise ValueError("a name has 1 to 100 bytes, no leading dot, and none of / \\ { } < >")
    return name


Name: TypeAlias = Annotated[str, AfterValidator(_fit_for_a_path)]
Count: TypeAlias = Annotated[int, Field(strict=True, ge=1)]
Repeats: TypeAlias = Annotated[int, Field(strict=True, ge=1, le=100)]
Share: TypeAlias = Annotated[float, Field(gt=0, lt=1)]
Auto: TypeAlias = Literal["auto"]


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
    positive: Count | None = None
    negative: Count | None = None
    reviews: Count | None = None
    shuffle: bool = True

    @check(mode="after")
    def _has_one_size(self) -> Self:
        return self.one_of("positive", "reviews").one_of("negative", "reviews")

    @property
    def size(self) -> int:
        return self.reviews or (self.positive or 0) + (self.negative or 0)


class Corpus(Section):
    READING: ClassVar = {"text", "title", "label", "group", "positive", "negative", "scale"}
    READING |= {"encoding"}

    path: str | None = None
    test_path: str | None = None
    archive: str | None = None
    generate: Annotated[int, Field(strict=True, ge=200)] | None = None
    train_on: str | None = None
    test_on: str | None = None

    text: str | list[str] | None = None
    title: str | None = None
    label: str | None = None
    group: str | None = None
    positive: list[str | bool] | None = None
    negative: list[str | bool] | None = None
    scale: int | str | None = None
    encoding: str | None = None

    classes: Literal[2, 3, "stars"] = 2
    split: Literal["auto", "stars", "official", "holdout", "folds"] = "auto"
    folds: Annotated[int, Field(strict=True, ge=2, le=100)] = 10
    test_share: Share = 0.25
    by_product: bool = False
    draw: Draw | None = None
    repeats: Repeats | None = None
    learning_curve: bool = False
    selection_curve: bool = False
    labels_curve: list[str] = []
    about: str = ""

    @check(mode="after")
    def _is_consistent(self) -> Self:
        given = self.model_fields_set
        if self.path is None and (keys := given & {*self.READING, "test_path"}):
            raise ValueError(f"{min(keys)} goes only with path")
        if (self.train_on is None) != (self.test_on is None):
            raise ValueError("train_on and test_on go together")
        if (self.test_path or self.test_on) and (keys := given & {"split", "draw", "test_share"}):
            raise ValueError(f"{min(keys)} does not go with test reviews that are given")
        if self.split == "official" and self.archive is None:
            raise ValueError("split: official goes only with archive. For a file, give test_path")
        if self.classes != 2 and (self.split == "stars" or (self.draw and self.draw.positive)):
            raise ValueError("a split by stars, or a draw of each class, needs two classes")
        return self.one_of("path", "archive", "generate", "train_on")

    @property
    def reading(self) -> dict[str, Any]:
        """How to read the files."""
        return self.model_dump(include={*self.READING, "classes"}, exclude_none=True)


class Tokenizer(Section):
    style: Literal["words", "terms"]
    remove_stop_words: bool | None = None
    remove_ratings: bool | None = None
    last: Count | None = None

    @property
    def arguments(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class Adjustable(Section):
    """An entry that may be too slow for a large corpus, and may differ between corpora."""

    max_rows: Count | None = None
    max_repeats: Repeats | None = None
    for_corpus: dict[str, dict[str, Any]] = {}

    def on(self, corpus: str) -> Self:
        if corpus not in self.for_corpus:
            return self
        return self.model_validate(self.model_dump(exclude_unset=True) | self.for_corpus[corpus])


class Features(Adjustable):
    method: str

    @property
    def arguments(self) -> dict[str, Any]:
        """What the method itself is told."""
        return self.model_dump(exclude={*Features.model_fields, "tokenizer"}, exclude_none=True)


class Tokenized(Features):
    tokenizer: str = "words"


class TokenFeatures(Tokenized):
    method: Literal["tokens"]


class NgramFeatures(Tokenized):
    method: Literal["ngrams"]
    order: Annotated[int, Field(strict=True, ge=1, le=32)] | None = None
    min_df: Count | Auto | None = None


class LanguageModelFeatures(Tokenized):
    method: Literal["language_model"]
    order: Annotated[int, Field(strict=True, ge=2, le=6)] | None = None
    vocabulary_size: Count | None = None
    prune: bool | None = None


class TfidfFeatures(Tokenized):
    method: Literal["tfidf"]
    min_df: Count | Auto | None = None
    max_df: Annotated[float, Field(gt=0, le=1)] | None = None
    weighting: Literal["scikit-learn", "equations"] | None = None


class Doc2VecFeatures(Tokenized):
    method: Literal["doc2vec"]
    fit_on: Literal["training", "all"] = "training"
    dm: Literal[0, 1] | None = None
    vector_size: Annotated[Count, Field(le=LONGEST_VECTOR)] | None = None
    window: Count | None = None
    min_count: Count | None = None
    sample: Annotated[float, Field(ge=0, lt=1)] | Auto | None = None
    negative: Annotated[int, Field(strict=True, ge=0)] | None = None
    epochs: Count | Auto | None = None
    reinfer: bool | None = None


class TextFeatures(Features):
    method: Literal["texts"]


class TransformerFeatures(Features):
    method: Literal["transformer"] = "transformer"
    transformer: str
    options: dict[str, Any] = {}


class EncoderFeatures(Features):
    method: Literal["encoder"]
    encoder: str = DEFAULT.name
    ahead: bool = True


def _method(entry: Any) -> Any:
    keys = entry if isinstance(entry, dict) else getattr(entry, "__dict__", {})
    return keys.get("method", "transformer" if "transformer" in keys else None)


AnyFeatures: TypeAlias = Annotated[
    Annotated[TokenFeatures, Tag("tokens")]
    | Annotated[NgramFeatures, Tag("ngrams")]
    | Annotated[LanguageModelFeatures, Tag("language_model")]
    | Annotated[TfidfFeatures, Tag("tfidf")]
    | Annotated[Doc2VecFeatures, Tag("doc2vec")]
    | Annotated[TextFeatures, Tag("texts")]
    | Annotated[TransformerFeatures, Tag("transformer")]
    | Annotated[EncoderFeatures, Tag("encoder")],
    Discriminator(
        _method,
        custom_error_type="method",
        custom_error_message="needs a transformer, or a method: tokens, ngrams, language_model, "
        "tfidf, doc2vec, texts or encoder",
    ),
]


class ModelEntry(Adjustable):
    """A model of the catalogue: features and a classifier, or a use of other predictions."""

    studies: list[str] = []
    corpora: list[str] | None = None
    features: str | None = None
    stack: Annotated[list[str], Field(min_length=1)] | None = None
    psp: str | None = None
    predictions: str | None = None
    classifier: str | None = None
    options: dict[str, Any] = {}
    choose: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}
    tuned: bool = False
    order: Count | None = None
    top: Count | None = None

    @check(mode="after")
    def _has_one_input(self) -> Self:
        return self.one_of("features", "stack", "psp", "predictions")

    @property
    def members(self) -> list[str]:
        """The models whose scores it is built on."""
        return self.stack or ([self.psp] if self.psp else [])


class Study(Section):
    sample: str | None = None
    claims: str | None = None


class Run(Section):
    study: str
    corpora: Annotated[list[str], Field(min_length=1)]
    models: Annotated[list[str], Field(min_length=1)] | None = None


class Statistics(Section):
    resamples: Annotated[int, Field(strict=True, ge=100, le=1_000_000)]
    margin: Share
    alpha: Share


class Settings(Section):
    name: Name
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**32)]
    repeats: Repeats
    strict: bool
    sample: bool
    validation: Annotated[float, Field(gt=0, le=0.5)]
    statistics: Statistics
    best_model: str | None
    run: Annotated[list[Run], Field(min_length=1)]
    studies: dict[str, Study]
    archives: dict[Name, Archive]
    corpora: dict[Name, Corpus]
    tokenizers: dict[Name, Tokenizer]
    features: dict[Name, AnyFeatures]
    models: dict[Name, ModelEntry]
