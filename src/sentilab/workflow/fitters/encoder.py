"""A classifier on a pretrained encoder's vectors, or one that takes the encoder itself."""

from pathlib import Path
from typing import Any

import numpy as np

from sentilab.classifiers.hybrid_estimator import Encoded
from sentilab.experiment.components import takes
from sentilab.experiment.estimators import fit_estimator
from sentilab.experiment.fitting import Fit, Fitted, Options
from sentilab.experiment.folds import Fold
from sentilab.kernels import Array
from sentilab.workflow.artifacts import all_texts, read_rows


def fitter(features: Path, texts: Path, encoder: str, classifier: str, seed: int) -> Fit:
    """Where nothing was encoded ahead, `features` are the texts themselves."""
    corpus, stored = all_texts(texts), None if features == texts else read_rows(features)
    told = {"encoder": encoder} if takes(classifier, "encoder") else {}

    def rows(ids: Array) -> Any:
        written = corpus.take(ids).to_pylist()
        if stored is None:
            return written
        vectors = stored["vector"][np.searchsorted(stored["id"], ids)]
        return Encoded(written, vectors) if told else vectors

    def fit(fold: Fold, options: Options) -> Fitted:
        train, test = rows(fold.train), rows(fold.test)
        return fit_estimator(classifier, told | options, seed, train, fold.labels, test)

    return fit
