import pytest

import sentilab


@pytest.fixture(scope="session")
def trained(texts, labels):
    """A model of the first 1,500 synthetic reviews."""
    return sentilab.train(texts[:1500], labels[:1500], classifier="nbsvm")
