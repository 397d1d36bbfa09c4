"""Which models of the catalogue can be kept in a file. Imports no numerical library."""

from typing import TYPE_CHECKING

from sentilab.errors import SentilabError
from sentilab.models import WITH_ENCODER

if TYPE_CHECKING:
    from sentilab.config.schema import Settings

HASHED = ("nbsvm", "nbsvm-ordinal")
SHORT_NAMES = {"pa": "pa-6gram-100k", "lm": "lm-3"}
LINEAR = {
    "sentilab.PassiveAggressive",
    "sentilab.Winnow",
    "sklearn.linear_model.LogisticRegression",
    "sklearn.linear_model.RidgeClassifier",
    "sklearn.linear_model.SGDClassifier",
    "sklearn.naive_bayes.MultinomialNB",
    "sklearn.naive_bayes.BernoulliNB",
    "sklearn.svm.LinearSVC",
}


def entry_name(settings: "Settings", name: str) -> str:
    """A model's calibration sets its threshold, so `lm-4-tuned` is `lm-4`."""
    name = name if name in settings.models else SHORT_NAMES.get(name, name)
    return name if name in settings.models else name.removesuffix("-tuned")


def savable(settings: "Settings", name: str, classes: int | str = 2) -> bool:
    """Whether the model is a weight for each n-gram, or a pair of language models."""
    entry = settings.models.get(name := entry_name(settings, name))
    if entry is None or entry.features is None:
        return False
    if name == "hybrid":
        return True
    features = settings.features[entry.features]
    tokenizer = settings.tokenizers.get(getattr(features, "tokenizer", ""))
    if tokenizer is None or tokenizer.remove_ratings:
        return False
    if features.method == "language_model":
        return str(classes) == "2"
    if features.method == "tokens":
        return name in HASHED or entry.classifier == "sentilab.NBSVM"
    options = entry.options | entry.choose
    linear_svm = entry.classifier == "sentilab.KernelSVC" and options.get("kernel") == "linear"
    plain = features.arguments.get("weighting") != "equations" and "binarize" not in options
    return (
        features.method in ("ngrams", "tfidf")
        and plain
        and (entry.classifier in LINEAR or linear_svm)
    )


def check_savable(settings: "Settings", name: str, classes: int | str = 2) -> None:
    if savable(settings, name, classes):
        return
    if savable(settings, name):
        why = f"The classifier {name!r} knows only two classes"
    elif entry_name(settings, name) in settings.models:
        why = f"The classifier {name!r} runs in studies, but cannot be saved"
    else:
        why = f"No classifier is called {name!r}"
    saved = (name for name in settings.models if savable(settings, name, classes))
    names = dict.fromkeys([*WITH_ENCODER, *saved])
    raise SentilabError(f"{why}. Try one of {', '.join(names)}.")
