import os
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

import sentilab

CONCLUSIONS = {f"{rule}/{rule}" for rule in ("evaluate", "tables", "figures", "report")}
PA, WINNOW, LM = (f"classify/sample.{name}" for name in ("pa-2gram-100k", "winnow-tuned", "lm-3"))
KATZ = "language_model/sample.katz-3", "language_model/sample.katz-3.inner"
DOC2VEC = {"doc2vec/sample.doc2vec-sound", "classify/sample.doc2vec-knn-sound"}


@pytest.fixture
def library(again, tmp_path):
    """A copy of the library that the workflow imports in place of the installed one."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(sentilab.__file__).parent, tmp_path / "copy/sentilab", ignore=ignored)
    again.environment["PYTHONPATH"] = str(tmp_path / "copy")
    return tmp_path / "copy/sentilab"


def append(path, text):
    path.write_text(path.read_text() + text)


def test_touches_and_reordered_keys_rerun_nothing(again):
    for path in again.results.glob("cache/ingest/**/*"):
        os.utime(path)
    again.config = dict(reversed(again.config.items()))
    assert "Nothing to be done" in again.run()


def test_comments_and_docstrings_rerun_nothing(again, library):
    append(library / "text/tokenizer.py", "\n# A comment.\n")
    source = library / "classifiers/winnow.py"
    source.write_text(source.read_text().replace('"""Winnow', '"""Littlestone\'s Winnow'))
    assert again.would_run() == set()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"models": {"pa-2gram-100k": {"top": 50}}}, {PA}),
        ({"features": {"katz-3": {"prune": False}}}, {*KATZ, LM}),
        ({"validation": 0.3}, {KATZ[1], "ngrams/sample.ngrams.inner", LM, WINNOW}),
        ({"statistics": {"resamples": 300}}, set()),
    ],
)
def test_a_setting_reruns_what_it_affects(again, changes, expected):
    if "features" in changes:
        changes = {"features": again.config["features"] | changes["features"]}
    assert again.would_run(**changes) == expected | CONCLUSIONS


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("classifiers/winnow.py", {WINNOW} | CONCLUSIONS),
        ("classifiers/katz.py", {*KATZ, LM} | CONCLUSIONS),
        ("report/figures/canvas.py", {"figures/figures", "report/report"}),
        ("report/page/report.html", {"report/report"}),
        ("report/page/macros.html", {"report/report"}),
        ("report/style.css", {"report/report"}),
        ("cli.py", set()),
    ],
)
def test_an_edit_to_the_library_reruns_what_imports_it(again, library, module, expected):
    append(library / module, "\nEDITED = True\n")
    assert again.would_run() == expected


def test_a_library_version_reruns_what_uses_it(again, tmp_path):
    record = tmp_path / "newer" / "gensim-99.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Name: gensim\nVersion: {version('gensim')}.post1\n")
    again.environment["PYTHONPATH"] = str(record.parent)
    assert again.would_run() == DOC2VEC | CONCLUSIONS


def test_a_classifier_joins_by_one_entry_and_leaves_without_trace(again, finished):
    entry = {"features": "tfidf", "classifier": "sklearn.naive_bayes.GaussianNB"}
    joined = {
        "models": {"gauss": entry | {"options": {"var_smoothing": "1e-4"}}},
        "run": [
            *again.config["run"],
            {"study": "features", "corpora": ["sample"], "models": ["gauss"]},
        ],
    }
    assert again.would_run(**joined) == {"classify/sample.gauss"} | CONCLUSIONS
    again.run(**joined)
    assert "gauss" in {row["model"] for row in again.table("scores.csv")}
    again.run()
    assert again.table("scores.csv") == finished.table("scores.csv")
