import os
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest
from workflow.conftest import CONCLUSIONS

import sentilab

PA, WINNOW, LM = (f"classify/sample.{name}.0" for name in ("pa-2gram-100k", "winnow-tuned", "lm-3"))
KATZ = "language_model/sample.katz-3.0.all", "language_model/sample.katz-3.0.inner"
DOC2VEC = {"doc2vec/sample.doc2vec-sound.0.all", "classify/sample.doc2vec-knn-sound.0"}


@pytest.fixture
def library(again, tmp_path):
    """A copy of the library that the workflow imports in place of the installed one."""
    ignored = shutil.ignore_patterns("*.nb?")
    shutil.copytree(Path(sentilab.__file__).parent, tmp_path / "copy/sentilab", ignore=ignored)
    again.environment["PYTHONPATH"] = os.pathsep.join([str(tmp_path / "copy"), *search_path()])
    return tmp_path / "copy/sentilab"


def search_path():
    return filter(None, [os.environ.get("PYTHONPATH")])


def append(path, text):
    path.write_text(path.read_text() + text)


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_move_and_reordered_keys_rerun_nothing(again):
    again.config = dict(reversed(again.config.items()))
    assert "Nothing to be done" in again.run()


def test_comments_docstrings_and_types_rerun_nothing(again, library):
    append(library / "text/tokenizer.py", "\n# A comment.\n")
    replace(library / "classifiers/winnow.py", '"""Winnow', '"""Littlestone\'s Winnow')
    replace(library / "classifiers/winnow.py", "X: Any", "X: object")
    replace(library / "kernels.py", "np.ndarray[Any, Any]", "np.ndarray")
    assert again.would_run() == set()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"models": {"pa-2gram-100k": {"top": 50}}}, {PA, "publish"}),
        ({"features": {"katz-3": {"prune": False}}}, {*KATZ, LM, "publish"}),
        ({"validation": 0.3}, {KATZ[1], LM, WINNOW, "publish"}),
        ({"statistics": {"resamples": 300}}, set()),
    ],
)
def test_a_setting_reruns_what_it_affects(again, changes, expected):
    if "features" in changes:
        changes = {"features": again.config["features"] | changes["features"]}
    assert again.would_run(**changes) == expected | CONCLUSIONS - {"publish"}


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("classifiers/winnow.py", {WINNOW} | CONCLUSIONS),
        ("classifiers/katz.py", {*KATZ, LM} | CONCLUSIONS),
        ("report/figures/canvas.py", {"figure", "report"}),
        ("report/page/macros.html", {"report"}),
        ("cli.py", set()),
    ],
)
def test_an_edit_to_the_library_reruns_what_imports_it(again, library, module, expected):
    append(library / module, "\nEDITED = True\n")
    assert again.would_run() == expected


def test_an_edit_to_the_splits_does_not_read_or_tokenize_again(again, library):
    append(library / "corpora/splits.py", "\nEDITED = True\n")
    rules = {job.split("/")[0] for job in again.would_run()}
    assert "split" in rules
    assert not rules & {"ingest", "tokenize"}


def test_a_library_version_reruns_what_uses_it(again, tmp_path):
    record = tmp_path / "newer" / "kenlm-99.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Name: kenlm\nVersion: {version('kenlm')}.post1\n")
    again.environment["PYTHONPATH"] = os.pathsep.join([str(record.parent), *search_path()])
    assert again.would_run() == {*KATZ, LM} | CONCLUSIONS


def test_a_score_that_is_asked_for_is_up_to_date_and_the_reason_is_true(again, finished):
    fewer = {"models": {"pa-2gram-100k": {"top": 7}}}
    assert "Params have changed" in again.score("-n", **fewer)
    again.score(**fewer)
    kept = {row["model"]: row["features"] for row in again.table("scores.csv")}
    assert kept["pa-2gram-100k"] == "7"
    assert again.would_run(**fewer) == {"table", "figure", "report"}


def test_forcerun_reaches_everything_downstream(again):
    jobs = again.would_run("--forcerun", "classify")
    assert {job.split("/")[0] for job in jobs} == {"classify"} | CONCLUSIONS


def test_deleted_outputs_are_rebuilt_and_a_users_files_stay(again, finished):
    names = "figures/f1-by-classifier.png", "tables/audit.tex"
    for name in names:
        (again.results / name).unlink()
    (again.results / "figures" / "mine.png").write_text("mine")
    again.run()
    for name in names:
        assert (again.results / name).read_bytes() == (finished.results / name).read_bytes()
    assert (again.results / "figures" / "mine.png").read_text() == "mine"


def test_results_without_snakemakes_records_are_not_trusted(again):
    shutil.rmtree(again.folder / ".snakemake")
    assert {"ingest/sample", PA, *DOC2VEC, *CONCLUSIONS} <= again.would_run()


def test_more_repeats_run_only_the_new_ones(again, finished):
    jobs = again.would_run(repeats=2) - CONCLUSIONS
    assert {"split/sample.1", PA.replace(".0", ".1")} <= jobs
    assert all(".1" in job for job in jobs)


def test_a_classifier_joins_by_one_entry_and_leaves_without_trace(again, finished):
    entry = {"features": "tfidf", "classifier": "sklearn.naive_bayes.GaussianNB"}
    joined = {
        "models": {"gauss": entry | {"options": {"var_smoothing": "1e-4"}}},
        "run": [
            *again.config["run"],
            {"study": "features", "corpora": ["sample"], "models": ["gauss"]},
        ],
    }
    assert again.would_run(**joined) == {"classify/sample.gauss.0"} | CONCLUSIONS
    again.score(**joined)
    assert "gauss" in {row["model"] for row in again.table("scores.csv")}
    again.run()
    assert again.table("scores.csv") == finished.table("scores.csv")
    assert not (again.results / "predictions/sample/gauss.parquet").exists()
