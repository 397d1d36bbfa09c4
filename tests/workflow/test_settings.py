import pytest

from sentilab.config.claims import read_claims
from sentilab.config.corpora import seed_of
from sentilab.config.loading import home, load_settings
from sentilab.config.preflight import check_classifier, check_transformer
from sentilab.config.selection import Selection, on_the_sample
from sentilab.errors import SentilabError
from sentilab.workflow import limits

VECTORIZER = "sklearn.feature_extraction.text.TfidfVectorizer"


def settings(**overlay):
    return load_settings(overlay)


def select(lacking=(), **overlay):
    return Selection(settings(**overlay), has=lambda kind, _: kind not in lacking)


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"sede": 1}, "sede: no such key. Did you mean 'seed'"),
        ({"statistics": {"seed": 1}}, "statistics.seed: no such key. Known: alpha, margin, res"),
        ({"features": {"tfidf": {"order": 2}}}, "features.tfidf.order: no such key.*max_df"),
        ({"corpora": {"imdb-1500": {"draw": {"postive": 1}}}}, "draw.postive.*mean 'positive'"),
        ({"corpora": {"a/b": {"generate": 300}}}, "corpora.a/b: a name has"),
        ({"corpora": {"pair": {"train_on": "imdb", "test_on": "sst-5"}}}, "pair.classes"),
        ({"features": {"new": {"order": 2}}}, "features.new: needs a transformer, or a method"),
        ({"seed": "one"}, "seed: input should be a valid integer"),
        ({"name": "../up"}, "name"),
        ({"run": [{"study": "ngram", "corpora": ["imdb"]}]}, "run.0.study.*Did you mean 'ngrams'"),
        ({"run": [{"study": "ngrams", "corpora": ["hotel"]}]}, "Did you mean 'hotels'"),
        ({"features": {"ngrams": {"min_fd": 2}}}, "features.ngrams.min_fd.*'min_df'"),
        ({"features": {"katz-6": {"order": 7}}}, "features.katz-6.order"),
        ({"features": {"doc2vec": {"for_corpus": {"imdb": {"dm": 2}}}}}, "for_corpus.imdb.dm"),
        ({"features": {"doc2vec": {"vector_size": 9999}}}, "doc2vec.vector_size.*2048"),
        ({"features": {"doc2vec": {"sample": 1}}}, "doc2vec.sample"),
        ({"features": {"doc2vec": {"epochs": 0}}}, "doc2vec.epochs"),
        ({"features": {"doc2vec": {"window": 0}}}, "doc2vec.window"),
        ({"features": {"doc2vec": {"negative": -1}}}, "doc2vec.negative"),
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
        ("winnow", {"options": {"passes": 0}}, "passes must be a whole number from 1 up, not 0"),
        ("pa-1gram-100k", {"choose": {"C": [1, -1]}}, "C must be a number above 0, not -1"),
        ("tfidf-svm-rbf", {"options": {"C": -1}}, "C must be a number above 0"),
        ("tfidf-knn", {"options": {"k": 0}}, "k must be"),
        ("nbsvm", {"options": {"C": -1}}, "C must be"),
        ("lm-3", {"options": {"sentence_threshold": -1}}, "greater than or equal to 0"),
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


def test_the_defaults_pass_their_own_checks():
    for name, model in settings().models.items():
        if model.features:
            check_classifier(name, model)
    assert read_claims(settings(), home() / "workflow/published").keys() >= {"ngrams", "features"}


def test_a_bad_transformer_is_named():
    entry = {"transformer": VECTORIZER, "options": {"analyzer": "letters"}}
    with pytest.raises(SentilabError, match=r"features\.new\.options.*'analyzer'"):
        check_transformer("new", settings(features={"new": entry}).features["new"])


def test_a_claim_about_an_unknown_model_is_refused(tmp_path):
    comparison = "{first: [nbsvn], second: [majority], metric: f1}"
    path = tmp_path / "mine.yaml"
    path.write_text(f"claims: {{a: {{says: A, expects: better, comparisons: [{comparison}]}}}}")
    with pytest.raises(SentilabError, match=r"mine\.yaml: claims\.a.*Did you mean 'nbsvm'"):
        read_claims(settings(studies={"ngrams": {"claims": str(path)}}), tmp_path)


def test_a_model_cannot_be_longer_than_its_features():
    shorter = {"features": {"ngrams": {"order": 2}}}
    with pytest.raises(SentilabError, match=r"pa-3gram-100k\.order: it is 3.*stop at 2"):
        select(**shorter).models("hotels")
    run = [{"study": "ngrams", "corpora": ["hotels"], "models": ["pa-2gram-100k"]}]
    assert select(**shorter, run=run).models("hotels") == ["pa-2gram-100k"]


def test_slow_methods_are_left_out_of_a_large_corpus_and_named():
    large = Selection(on_the_sample(settings(corpora={"sample": {"generate": 200_000}})), max)
    assert "tfidf-logreg" in large.models("sample")
    assert not {"tfidf-svm-rbf", "doc2vec-knn", "stack"} & set(large.models("sample"))
    assert "tfidf-svm-rbf" in " ".join(large.left_out)


def test_models_whose_encoder_or_library_is_missing_are_left_out_by_name(monkeypatch):
    monkeypatch.setattr("sentilab.config.selection.find_spec", lambda _: None)
    chosen = select(lacking=["encoder"])
    assert not {"hybrid", "encoder-logreg"} & set(chosen.models("uci-sentences"))
    assert not {"stack", "lm-3"} & {*chosen.models("imdb"), *chosen.models("hotels")}
    notes = "\n".join(chosen.left_out)
    assert "e5-small-v2 cannot be had, so these are left out: encoder-logreg, hybrid." in notes
    assert "On hotels, KenLM is not installed" in notes


def test_a_corpus_without_two_stars_is_left_out_and_the_rest_run(shop_csv, tmp_path):
    lines = [line for line in shop_csv.read_text().splitlines() if not line.endswith(",2")]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    plain = {"path": str(tmp_path / "a.csv")}
    corpora = {"plain": plain, "starred": plain | {"split": "stars"}}
    chosen = select(corpora=corpora, run=[{"study": "ngrams", "corpora": list(corpora)}])
    assert "2-star reviews, and there are none" in chosen.left_out[0]
    assert chosen.scored == ["plain"]
    assert chosen.corpora.source("starred") == "plain"


def test_a_users_repeats_win_over_the_defaults_and_those_of_a_corpus_over_both():
    assert len({select().corpora.repeats(name) for name in ("imdb", "imdb-1500")}) == 2
    known = select(repeats=7, corpora={"imdb": {"repeats": 2}}).corpora
    assert [known.repeats(name) for name in ("imdb-1500", "imdb")] == [7, 2]


def test_no_two_runs_share_the_seed_of_a_repeat():
    assert seed_of(5, repeat=0) == 5
    assert len({seed_of(seed, repeat) for seed in range(20) for repeat in range(20)}) == 400


@pytest.mark.parametrize(
    "files",
    [
        {
            "proc/self/cgroup": "0::/jobs/one",
            "sys/fs/cgroup/jobs/one/memory.max": "max",
            "sys/fs/cgroup/jobs/memory.max": str(1000 * 2**20),
            "sys/fs/cgroup/cpu.max": "50000 100000",
        },
        {
            "proc/self/cgroup": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc",
            "sys/fs/cgroup/memory/memory.limit_in_bytes": str(1000 * 2**20),
            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": "100000",
            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000",
        },
    ],
)
def test_the_local_budget_keeps_to_a_containers_limits(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert (limits.memory_mb(tmp_path), limits.cores(tmp_path)) == (700, 1)
