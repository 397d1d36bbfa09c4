"""The base of scikit-learn classifiers whose answers follow from their probabilities."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from sentilab.classifiers.ordinal import verdicts
from sentilab.kernels import Array


class ProbabilisticClassifier(ClassifierMixin, BaseEstimator):
    """For any number of ordered classes. Of more than three, it predicts the median."""

    classes_: Array

    def predict_proba(self, X: Any) -> Array:
        raise NotImplementedError

    def decision_function(self, X: Any) -> Array:
        """The log-odds of the second of two classes, or else each class's log-probability."""
        logs = np.log(np.maximum(self.predict_proba(X), 1e-300))
        return logs[:, 1] - logs[:, 0] if len(self.classes_) == 2 else logs

    def predict(self, X: Any) -> Array:
        places = verdicts(self.predict_proba(X))
        return self.classes_[places]
