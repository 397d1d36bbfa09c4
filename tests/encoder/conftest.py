from pathlib import Path

import pytest
from huggingface_hub import constants, try_to_load_from_cache
from tiny_encoder import write_encoder

from sentilab.features import encoder
from sentilab.features.encoder_files import DEFAULT, WEIGHTS
from sentilab.models.hybrid import encoder_of


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, texts):
    """The folder of a small BERT with random weights, whose words are the synthetic reviews'."""
    return write_encoder(tmp_path_factory.mktemp("encoders") / "tiny", texts)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty folder for converted encoders. None stays open for a later test."""
    monkeypatch.setenv("SENTILAB_ENCODERS", str(tmp_path / "cache"))
    yield tmp_path / "cache"
    encoder._opened.cache_clear()
    encoder_of.cache_clear()


@pytest.fixture
def real(cache, tmp_path_factory, monkeypatch):
    """The default encoder, which is converted once for all tests."""
    users = Path(constants.HF_HOME, "hub")
    weights = try_to_load_from_cache(DEFAULT.name, WEIGHTS, users, DEFAULT.revision)
    if not isinstance(weights, str):
        pytest.skip("run `python -m sentilab.features.encoder_files` to fetch the encoder")
    monkeypatch.setenv("SENTILAB_ENCODERS", str(tmp_path_factory.getbasetemp() / "real"))
    return encoder.open_encoder(
        DEFAULT.name if DEFAULT.converted.exists() else Path(weights).parent
    )
