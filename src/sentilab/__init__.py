"""Sentiment classification studies you can defend, and models you can use."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Each name is imported on first use, so that the command line starts at once.
HOMES = {
    "train": "models.training",
    "load": "models.storage",
    "summarize": "opinions.frames",
    "topics": "opinions.frames",
    "Model": "models.model",
    "load_results": "workflow.results",
    "SentilabError": "errors",
    "NgramVectorizer": "features.vectorizer",
    "ChiSquareSelector": "features.selector",
    "PassiveAggressive": "classifiers.passive_aggressive",
    "Winnow": "classifiers.winnow",
    "LanguageModelClassifier": "classifiers.language_model",
    "KernelSVC": "classifiers.svm",
    "NearestNeighbours": "classifiers.knn",
    "DecisionTree": "classifiers.tree",
    "RoundedRegression": "classifiers.regression",
    "NBSVM": "classifiers.nbsvm_estimator",
    "OrdinalNBSVM": "classifiers.nbsvm_estimator",
    "EncoderLogisticRegression": "classifiers.hybrid_estimator",
    "Hybrid": "classifiers.hybrid_estimator",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'sentilab' has no attribute {name!r}")
    return getattr(import_module(f"sentilab.{HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
