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


@pytest.fixture(scope="package", autouse=True)
def no_encoder():
    """Topics are the same whether or not this machine has the encoder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sentilab.features.encoder_files.is_cached", lambda *_: False)
        yield
