import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import sentilab
from sentilab import NBSVM, ChiSquareSelector, NgramVectorizer, PassiveAggressive, Winnow


def on_ngrams(classifier):
    return make_pipeline(NgramVectorizer(order=3, min_df=3), ChiSquareSelector(k=500), classifier)


TEXT_MODELS = [
    NBSVM(),
    sentilab.LanguageModelClassifier(),
    on_ngrams(PassiveAggressive()),
    on_ngrams(Winnow(train_threshold=0.1, test_threshold="auto", passes=3)),
    on_ngrams(sentilab.KernelSVC()),
]


@parametrize_with_checks(
    [PassiveAggressive(), Winnow(), Winnow(test_threshold="auto"), ChiSquareSelector(k=2)]
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", TEXT_MODELS)
def test_cross_validation_on_raw_texts_beats_the_majority(model, texts, labels):
    assert cross_val_score(model, texts, labels, cv=3).min() > labels.mean() + 0.05


@pytest.mark.parametrize("model", TEXT_MODELS)
def test_named_classes_series_and_pickling(model, texts, labels):
    names = np.array(["no", "yes"])[labels]
    with pytest.raises(NotFittedError):
        clone(model).predict(texts[:2])
    fitted = clone(model).fit(pd.Series(texts, index=range(5, len(texts) + 5)), names)
    predicted = pickle.loads(pickle.dumps(fitted)).predict(texts)
    assert set(predicted) == {"no", "yes"}
    assert predicted.tolist() == fitted.predict(texts).tolist()


@pytest.mark.parametrize("model", TEXT_MODELS)
def test_one_class_gets_a_plain_message(model, texts):
    with pytest.raises(ValueError, match="one class"):
        clone(model).fit(texts, [1] * len(texts))
