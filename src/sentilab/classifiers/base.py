"""What every classifier here has in common."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from sentilab.errors import OptionError, SentilabError
from sentilab.kernels import Array


def require(estimator: Any, option: str, holds: bool, expected: str) -> None:
    if not holds:
        name, value = type(estimator).__name__, getattr(estimator, option)
        raise OptionError(f"{name}'s {option} must be {expected}, not {value!r}.")


def require_positive(estimator: Any, *options: str) -> None:
    for option in options:
        value = getattr(estimator, option)
        positive = isinstance(value, Real) and 0 < float(value) < np.inf
        require(estimator, option, positive, "a number above 0")


def require_count(estimator: Any, *options: str) -> None:
    for option in options:
        value = getattr(estimator, option)
        whole = isinstance(value, Integral) and int(value) >= 1
        require(estimator, option, whole, "a whole number from 1 up")


def classes_of(y: Any) -> tuple[Array, Array]:
    """The rising classes of some labels, of which there must be two, and each label's place."""
    y = column_or_1d(y, warn=True)
    check_classification_targets(y)
    classes, places = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise SentilabError("Training needs two classes, but the labels hold only one class.")
    return classes, places


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """Predicts the second of two classes where `decision_function` is above zero."""

    def decision_function(self, X: Any) -> Array:
        raise NotImplementedError

    def predict(self, X: Any) -> Array:
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def _check_options(self) -> None:
        """Raise an OptionError for any that cannot be right. `fit` begins with this."""

    def _signs(self, y: Any) -> Array:
        """Learn `classes_` from the labels, and return them as -1 and +1."""
        classes, places = classes_of(y)
        if len(classes) > 2:
            raise SentilabError(
                f"Only binary classification is supported. The labels hold {len(classes)} classes."
            )
        self.classes_ = classes
        return np.where(places == 1, 1.0, -1.0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags
