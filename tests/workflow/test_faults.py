import os
import resource
import signal
import time

import pytest


def wait_for(project, pattern):
    deadline = time.monotonic() + 120
    while not any(project.results.glob(pattern)):
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("moment", "stop"),
    [
        ("cache/tokenize/*", lambda run: run.kill()),
        ("cache/classify/*", lambda run: os.killpg(run.pid, signal.SIGKILL)),
        ("cache/figures/.*.part", lambda run: os.killpg(run.pid, signal.SIGKILL)),
        ("cache/doc2vec/.*.part", lambda run: os.killpg(run.pid, signal.SIGINT)),
    ],
    ids=["kill-the-head", "kill-all", "kill-late", "ctrl-c"],
)
def test_the_plain_command_resumes(make_project, finished, moment, stop):
    project = make_project()
    run = project.start()
    wait_for(project, moment)
    stop(run)
    assert "Traceback" not in run.communicate(timeout=60)[0]
    assert not (project.results / "report.html").exists()
    project.run()
    assert project.table("scores.csv") == finished.table("scores.csv")
    assert not list(project.results.rglob("*.part"))


def test_a_second_run_is_refused(make_project, finished):
    project = make_project()
    first = project.start()
    wait_for(project, "cache/ingest/*")
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        assert "Another run is working" in project.run(check=False)
    finally:
        os.killpg(first.pid, signal.SIGCONT)
    first.communicate(timeout=120)
    assert project.table("scores.csv") == finished.table("scores.csv")


def test_a_failed_job_shows_its_cause_and_the_others_finish(again):
    neighbours = {"features": "tfidf", "classifier": "sentilab.NearestNeighbours"}
    models = {"greedy": neighbours | {"options": {"k": 9999}}, "modest": neighbours}
    run = [{"study": "features", "corpora": ["sample"], "models": list(models)}]
    terminal = again.run(models=models, run=run, check=False)
    assert "sample.greedy failed" in terminal
    assert "9999" in terminal.replace(",", "")
    assert len(terminal.splitlines()) < 10
    assert any(again.results.glob("cache/classify/sample.modest.*/predictions.parquet"))


def test_a_full_disk_is_named_and_loses_nothing(make_project, finished):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    project = make_project()
    assert "File too large" in project.call(project.command(), check=False, preexec_fn=no_room)
    project.run()
    assert project.table("scores.csv") == finished.table("scores.csv")


def test_strict_makes_a_missing_corpus_an_error(make_project):
    project = make_project({"strict": True})
    assert "hotels cannot be had" in project.run(check=False)
    assert not (project.folder / "results").exists()


def test_a_corrupt_archive_is_always_an_error(make_project):
    project = make_project({"run": [{"study": "features", "corpora": ["uci-sentences"]}]})
    (project.folder / "data").mkdir()
    (project.folder / "data" / "sentiment_labelled_sentences.zip").write_text("<html>")
    assert "sentences.zip is corrupt" in project.run(check=False)


def test_a_bad_setting_is_refused_before_any_job(make_project):
    project = make_project()
    terminal = project.run(models={"winnow-tuned": {"options": {"pases": 2}}}, check=False)
    assert "models.winnow-tuned.options.pases: no such option. Did you mean 'passes'?" in terminal
    assert not (project.folder / "results").exists()
