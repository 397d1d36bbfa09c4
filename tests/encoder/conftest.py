import pytest
from tiny_encoder import write_encoder

from sentilab.features import encoder, encoder_files


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, texts):
    """The folder of a small BERT with random weights, whose words are the synthetic reviews'."""
    return write_encoder(tmp_path_factory.mktemp("encoders") / "tiny", texts)


@pytest.fixture(autouse=True)
def cache(request, tmp_path, monkeypatch):
    """Converted encoders go to an empty folder, not to the user's cache."""
    if "real" not in request.fixturenames:
        monkeypatch.setattr(encoder_files, "user_cache_path", lambda _: tmp_path / "cache")
        encoder._opened.cache_clear()
    return tmp_path / "cache"


@pytest.fixture
def real():
    if not encoder_files.is_cached():
        pytest.skip("run `python -m sentilab.features.encoder_files` to fetch the encoder")
    return encoder.open_encoder()
