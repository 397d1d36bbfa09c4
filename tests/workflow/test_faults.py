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
        ("cache/tokens/*/[!.]*", lambda run: run.kill()),
        ("cache/classify/*/*/*.parquet", lambda run: os.killpg(run.pid, signal.SIGKILL)),
        ("logs/doc2vec/*.log", lambda run: os.killpg(run.pid, signal.SIGINT)),
    ],
    ids=["kill-the-head", "kill-all", "ctrl-c"],
)
def test_the_plain_command_resumes(make_project, finished, moment, stop):
    project = make_project()
    run = project.start()
    wait_for(project, moment)
    stop(run)
    assert "Traceback" not in run.communicate(timeout=60)[0]
    assert not (project.results / "scores.csv").exists()
    project.score()
    assert project.table("scores.csv") == finished.table("scores.csv")
    assert not list(project.results.rglob(".part.*"))


def test_a_second_run_is_refused(make_project, finished):
    project = make_project()
    first = project.start()
    wait_for(project, "logs/ingest/*")
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        assert "Another run is working" in project.score(check=False)
    finally:
        os.killpg(first.pid, signal.SIGCONT)
    first.communicate(timeout=120)
    assert project.table("scores.csv") == finished.table("scores.csv")


def test_a_failed_job_shows_its_cause_and_the_others_finish(again):
    neighbours = {"features": "tfidf", "classifier": "sentilab.NearestNeighbours"}
    models = {"greedy": neighbours | {"options": {"k": 9999}}, "modest": neighbours}
    run = [{"study": "features", "corpora": ["sample"], "models": list(models)}]
    terminal = again.run(models=models, run=run, check=False)
    assert "classify sample.greedy.0 failed: KNN with k = 9999" in terminal
    assert len(terminal.splitlines()) < 10
    assert (again.results / "predictions/sample/modest.parquet").exists()


def test_a_full_disk_is_named_and_leaves_no_stale_result(again, finished):
    """Snakemake records a job that failed as done, and would trust the old results after it."""

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    changed = {"features": again.config["features"] | {"tfidf": {"min_df": 1}}}
    command = again.command(again.target("predictions/sample/tfidf-svm-rbf.parquet"), **changed)
    assert "File too large" in again.call(command, check=False, preexec_fn=no_room)
    assert "classify/sample.tfidf-svm-rbf.0" in again.would_run(**changed)


def test_a_damaged_cached_file_is_named_and_rebuilt(again, finished):
    damaged = again.results / "cache/ngrams/sample/ngrams/0/fold0-train/indices.parquet"
    damaged.write_bytes(damaged.read_bytes()[:-400] + bytes(400))
    target = "cache/classify/sample/pa-2gram-100k/0.parquet"
    terminal = again.run(again.target(target), "--force", check=False)
    assert "ngrams/0 was damaged, and has been removed. The same command" in terminal
    again.score()
    assert again.table("scores.csv") == finished.table("scores.csv")


def test_a_target_that_the_run_lacks_is_refused_with_those_it_has(again):
    terminal = again.run(again.target("figures/nope.png"), check=False)
    assert "no figure 'nope'. It has accuracy-vs-time" in terminal
    assert "Nothing to be done" not in terminal


def test_strict_makes_a_missing_corpus_an_error(make_project):
    project = make_project({"strict": True})
    assert "hotels cannot be had" in project.run(check=False)
    assert not (project.folder / "results").exists()


def test_a_corrupt_archive_is_always_an_error(make_project):
    run = [{"study": "features", "corpora": ["uci-sentences"], "models": ["majority"]}]
    project = make_project({"run": run})
    (project.folder / "data").mkdir()
    (project.folder / "data" / "sentiment_labelled_sentences.zip").write_text("<html>")
    assert "sentences.zip is corrupt" in project.run(check=False)


def test_a_bad_setting_is_refused_before_any_job(make_project):
    project = make_project()
    terminal = project.run(models={"winnow-tuned": {"options": {"pases": 2}}}, check=False)
    assert "models.winnow-tuned.options.pases: no such option. Did you mean 'passes'?" in terminal
    assert not (project.folder / "results").exists()
