"""The workflow from archives to report, and ten times the size of `hotels`."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import CAMERAS, generated
from benchmarks.measure import SENTILAB, WORK, Cost, cost, cost_with_memory, table

FOLDER = WORK / "runs"
RUN = [*SENTILAB, "run"]
HEADER = ["Run", "Time", "Peak memory", "Largest job", "Again, with nothing to do"]


def run() -> None:
    def rows() -> Iterator[list[object]]:
        yield _fresh("The default run, from archives", strict=True)
        yield _fresh("The synthetic sample", sample=True)
        yield _fresh("`sentilab run` on 1,000 reviews", generated(1000))
        if CAMERAS.exists():
            yield _fresh("`sentilab run` on the camera reviews", CAMERAS.absolute())

    table("The workflow, with `--cores 8`", HEADER, rows())


def run_at_scale() -> None:
    def rows(size: int) -> Iterator[list[object]]:
        file, model = generated(size), WORK / "scale.model"
        for command in (["train", file, "-o", model], ["predict", model, file, "-o", "/dev/null"]):
            yield _row(f"`{command[0]}`, {size:,} reviews", cost_with_memory([*SENTILAB, *command]))
        corpora = {
            "large": {"path": str(file), "group": "", "split": "stars", "learning_curve": True}
        }
        study = [{"study": "ngrams", "corpora": ["large"]}]
        yield _fresh(f"The study `ngrams`, {size:,} reviews", corpora=corpora, run=study, repeats=1)

    table("Scale", HEADER, (row for size in (170_000, 1_700_000) for row in rows(size)))


def _command(*file: Path) -> list[str | Path]:
    return [*RUN, *file, "--cores", "8", "--configfile", "settings.json"]


def _fresh(title: str, *file: Path, **settings: object) -> list[object]:
    folder = FOLDER / re.sub(r"\W+", "-", title)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "settings.json").write_text(json.dumps(settings))
    found = cost_with_memory(_command(*file), folder)
    records = folder.glob("results/*/.jobs/**/*.json")
    jobs = [json.loads(path.read_text()) for path in records if path.is_file()]
    again = cost(_command(*file), repeats=3, folder=folder)
    return _row(title, found, f"{max(job['peak_mb'] for job in jobs) / 1024:.1f} GB", again)


def _row(title: str, found: Cost, largest_job: str = "", again: Cost | str = "") -> list[object]:
    return [title, found, f"{found.gigabytes:.1f} GB", largest_job, again]
