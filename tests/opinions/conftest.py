import pytest
from shop import export

import sentilab


@pytest.fixture(scope="package")
def model():
    return sentilab.train(export(1500, seed=0), classifier="nbsvm")


@pytest.fixture(scope="package")
def model_file(model, tmp_path_factory):
    model.save(path := tmp_path_factory.mktemp("model") / "shop.model")
    return path
