import csv
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
CONCLUSIONS = {"publish", "score", "judge", "table", "figure", "report"}
SMALL = {
    "name": "small",
    "repeats": 1,
    "corpora": {"sample": {"generate": 600}},
    "features": {"doc2vec-sound": {"epochs": 8}},
    "statistics": {"resamples": 200},
    "run": [
        {
            "study": "ngrams",
            "corpora": ["sample"],
            "models": ["pa-2gram-100k", "lm-3", "winnow-tuned"],
        },
        {
            "study": "features",
            "corpora": ["sample"],
            "models": ["tfidf-svm-rbf", "doc2vec-knn-sound"],
        },
    ],
}


class Project:
    """A folder in which the real workflow runs, with no corpora and no network."""

    def __init__(self, folder, config=SMALL):
        self.folder, self.config = folder, config
        self.results = folder / "results" / config.get("name", "sample")
        self.environment = os.environ | {"SENTILAB_DATA": str(folder / "data")}

    def command(self, *options, **changes):
        (self.folder / "mine.yaml").write_text(
            yaml.safe_dump(self.config | changes, sort_keys=False)
        )
        workflow = ["--snakefile", ROOT / "Snakefile", "--configfile", "mine.yaml", "--cores", "8"]
        return [sys.executable, "-m", "snakemake", *options, *workflow]

    def call(self, command, check=True, **options):
        options |= {"cwd": self.folder, "env": self.environment, "text": True}
        result = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
        )
        assert (result.returncode == 0) == check, result.stdout
        assert "Traceback" not in result.stdout
        return result.stdout

    def run(self, *options, check=True, **changes):
        return self.call(self.command(*options, **changes), check)

    def score(self, *options, check=True, **changes):
        """As far as scores.csv, which spares the time that figures take."""
        return self.run(self.target("scores.csv"), *options, check=check, **changes)

    def target(self, name):
        return str((self.results / name).relative_to(self.folder))

    def start(self):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        place = {"cwd": self.folder, "env": self.environment, "start_new_session": True}
        # A test runner in the background ignores Ctrl-C, and would pass that on.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        return subprocess.Popen(
            self.command(self.target("scores.csv")), preexec_fn=heed, **options, **place
        )

    def would_run(self, *options, **changes):
        """The jobs of a dry run, as `rule/name`. Those that conclude go by their rule alone."""
        jobs = re.findall(r"log: \S+/logs/(\w+)/(\S+)\.log", self.run(*options, "-n", **changes))
        return {rule if rule in CONCLUSIONS else f"{rule}/{name}" for rule, name in jobs}

    def table(self, name):
        with (self.results / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def make_project(tmp_path):
    return lambda config=SMALL: Project(tmp_path, config)


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A small run that is complete. Tests leave it as it is."""
    project = Project(tmp_path_factory.mktemp("finished"))
    project.run()
    return project


@pytest.fixture
def again(finished, tmp_path):
    """A copy of the complete run, in another place."""
    for name in "results", ".snakemake":
        shutil.copytree(finished.folder / name, tmp_path / name)
    return Project(tmp_path)
