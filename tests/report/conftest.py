import pytest
from report import simulated_runs as simulated


@pytest.fixture(scope="session")
def papers_run(tmp_path_factory):
    return simulated.run(tmp_path_factory.mktemp("papers"), simulated.papers())


@pytest.fixture(scope="session")
def own_run(tmp_path_factory):
    return simulated.run(tmp_path_factory.mktemp("own"), simulated.own_file())


@pytest.fixture(scope="session")
def synthetic_run(tmp_path_factory):
    models = {"ngrams": {"winnow": 0.5, "majority": None}, "features": {"doc2vec-knn-sound": 0.6}}
    corpora = {"sample": simulated.Corpus(models, tested=12, groups=2, synthetic=True)}
    return simulated.run(tmp_path_factory.mktemp("sample"), corpora)
