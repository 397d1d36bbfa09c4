import pytest

from sentilab.errors import SentilabError
from sentilab.pipeline.planner import make_plan
from sentilab.pipeline.preflight import check_classifier
from sentilab.pipeline.settings import home, load_settings


def settings(**overlay):
    return load_settings(home() / "config.yaml", overlay)


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SENTILAB_DATA", str(tmp_path))
    return lambda **overlay: make_plan(settings(**overlay), tmp_path, offline=True)


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"sede": 1}, "sede: no such key. Did you mean 'seed'"),
        ({"seed": "one"}, "seed: input should be a valid integer"),
        ({"name": "../up"}, "name"),
        ({"run": [{"study": "ngram", "corpora": ["imdb"]}]}, "run.0.study.*Did you mean 'ngrams'"),
        ({"run": [{"study": "ngrams", "corpora": ["hotel"]}]}, "Did you mean 'hotels'"),
        ({"features": {"ngrams": {"min_fd": 2}}}, "features.ngrams.min_fd.*'min_df'"),
        ({"features": {"katz-6": {"order": 7}}}, "features.katz-6.order"),
        ({"features": {"doc2vec": {"for_corpus": {"imdb": {"dm": 2}}}}}, "for_corpus.imdb.dm"),
        ({"models": {"winnow": {"features": "ngram"}}}, "models.winnow.features"),
        ({"models": {"tfidf-knn": {"top": 5}}}, "models.tfidf-knn.top"),
        ({"models": {"new": {"features": "tfidf", "classifier": "a.B"}}}, "models.new.studies"),
        ({"corpora": {"shop": {"path": "a.csv", "archive": "imdb"}}}, "exactly one of"),
    ],
)
def test_a_bad_setting_is_named(overlay, message):
    with pytest.raises(SentilabError, match=message):
        settings(**overlay)


@pytest.mark.parametrize(
    ("model", "change", "message"),
    [
        ("tfidf-logreg", {"classifier": "sklearn.svm.Nope", "features": "tfidf"}, "cannot import"),
        ("tfidf-logreg", {"options": {"C": -1}}, "tfidf-logreg.options.*'C'"),
        ("winnow", {"options": {"passes": "many"}}, "winnow.options.passes"),
        ("lm-3", {"choose": {"threshold": [1]}}, "Did you mean 'sentence_threshold'"),
    ],
)
def test_a_bad_classifier_is_named(model, change, message):
    with pytest.raises(SentilabError, match=message):
        check_classifier(model, settings(models={model: change}).models[model])


def test_a_change_keeps_the_rest_and_a_new_definition_inherits_nothing():
    changed = settings(models={"tfidf-logreg": {"options": {"C": "1e-4"}}}).models["tfidf-logreg"]
    assert changed.options == {"C": 1e-4, "max_iter": 1000}
    entry = {"features": "tfidf", "classifier": "sklearn.svm.LinearSVC"}
    assert settings(models={"tfidf-logreg": entry}).models["tfidf-logreg"].options == {}


def test_slow_methods_are_left_out_of_a_large_corpus_and_named(plan):
    made = plan(corpora={"sample": {"generate": 200_000}})
    names = {job.name for job in made.jobs}
    assert "sample.tfidf-logreg" in names
    assert not names & {"sample.tfidf-svm-rbf", "sample.doc2vec", "sample.stack"}
    assert "tfidf-svm-rbf" in made.left_out[-1]


def test_a_corpus_without_two_stars_is_left_out_and_the_rest_run(plan, shop_csv, tmp_path):
    lines = [line for line in shop_csv.read_text().splitlines() if not line.endswith(",2")]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    corpora = {"plain": {"path": "a.csv"}, "starred": {"path": "a.csv", "split": "stars"}}
    made = plan(corpora=corpora, run=[{"study": "ngrams", "corpora": list(corpora)}])
    assert "2-star reviews, and there are none" in made.left_out[0]
    assert {job.name for job in made.jobs if job.rule == "split"} == {"plain"}


def test_a_corpus_is_mined_once_for_all_its_models(plan):
    mined = [job for job in plan().jobs if job.rule == "ngrams"]
    assert [job.name for job in mined] == ["sample-stars.ngrams", "sample-stars.ngrams.inner"]
