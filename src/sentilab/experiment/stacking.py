"""Stacking (Wolpert, 1992): logistic regression over other models' scores."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sentilab.experiment.fitting import Answers
from sentilab.kernels import Array


def stack(validation: list[Array], truth: Array, test: list[Array]) -> tuple[Answers, list[float]]:
    """Learn from each member's scores on validation rows, and blend its scores on the test rows.

    Also returns each member's weight: for more than two classes, the norm of its weights.
    """
    blend = make_pipeline(StandardScaler(), LogisticRegression())
    blend.fit(np.column_stack(validation), truth)
    weights = [
        part.item() if part.size == 1 else float(np.linalg.norm(part))
        for part in np.split(blend[-1].coef_, len(validation), axis=1)
    ]
    return Answers.by_score(blend.decision_function(np.column_stack(test))), weights
