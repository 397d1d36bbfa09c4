"""`psp` on one fold: another model's scores, pulled towards the labels of like reviews."""

import time

import numpy as np

from sentilab.classifiers.nbsvm_estimator import NBSVM
from sentilab.classifiers.psp import choose_pull, label_costs, positive_shares
from sentilab.experiment.fitting import Answers, Choice, FoldResult
from sentilab.experiment.folds import Fold
from sentilab.kernels import Array
from sentilab.text.tokens import Tokens


def relabel(tokens: Tokens, fold: Fold, held: Array, validation: Array, test: Array) -> FoldResult:
    """`validation` and `test` are the model's scores for the reviews `held` and `fold.test`.

    The sentence classifier learns the other training reviews, above against below the middle
    rating. So the held ones, which are the neighbours, are as new to it as the test reviews.
    """
    started, classes = time.process_time(), test.shape[1]
    sides = np.sign(2 * fold.labels - (classes - 1))
    learnt = (sides != 0) & ~np.isin(fold.train, held)
    score = (
        NBSVM(probability=False).fit(tokens[fold.train[learnt]], sides[learnt]).decision_function
    )
    shares, labels = positive_shares(tokens[held], score), fold.labels_of(held)
    spread = validation.std() or 1.0  # so that one grid of α suits any model's scores
    accuracies = choose_pull(validation / spread, shares, labels)
    k, alpha = max(accuracies, key=accuracies.__getitem__)
    trained = time.process_time()

    costs = label_costs(positive_shares(tokens[fold.test], score), shares, labels, classes, k)
    tried = [({"k": key[0], "alpha": key[1]}, accuracy) for key, accuracy in accuracies.items()]
    chosen = {"k": k, "alpha": alpha}
    return FoldResult(
        fold,
        Answers.by_score(test / spread - alpha * costs),
        chosen,
        Choice(held, validation, chosen, 0.0, tried, seconds=0.0),
        fit_seconds=trained - started,
        predict_seconds=time.process_time() - trained,
    )
