"""One call of a stage, on the files that its rule names."""

import resource
import sys
import time
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from sentilab.atomic import remove
from sentilab.errors import SentilabError
from sentilab.workflow.records import is_intact, write_records


def run_folder(log: Path) -> Path:
    """Every job's log is `logs/<rule>/<name>.log` in its run's folder."""
    return log.parents[2]


@dataclass(frozen=True)
class Job:
    stage: str
    inputs: dict[str, Path | list[Path]]
    outputs: dict[str, Path]
    settings: dict[str, Any]
    libraries: dict[str, str]
    log: Path

    @property
    def folder(self) -> Path:
        return run_folder(self.log)

    @property
    def read(self) -> list[Path]:
        lists = (each if isinstance(each, list) else [each] for each in self.inputs.values())
        return [path for paths in lists for path in paths if path.is_relative_to(self.folder)]

    def perform(self) -> None:
        """Outputs are written under other names and then renamed, so one that exists is whole."""
        self._check_inputs()
        drafts = {path: path.with_name(f".part.{path.name}") for path in self.outputs.values()}
        try:
            for draft in drafts.values():
                remove(draft)  # of a job that was killed
            costs = self._call({key: drafts[path] for key, path in self.outputs.items()})
            about = {"rule": self.log.parent.name, "name": self.log.stem}
            write_records(self.folder, self.read, drafts, about | costs)
            for path, draft in drafts.items():
                draft.replace(path)
        finally:
            for draft in drafts.values():
                remove(draft)

    def _call(self, outputs: dict[str, Path]) -> dict[str, Any]:
        stage = import_module(self.stage)
        started, cpu_started = time.perf_counter(), time.process_time()
        stage.run(**self.inputs, **outputs, **self.settings)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return {
            "seconds": time.perf_counter() - started,
            "cpu_seconds": time.process_time() - cpu_started,
            "peak_mb": peak / (2**20 if sys.platform == "darwin" else 2**10),
            "libraries": self.libraries,
        }

    def _check_inputs(self) -> None:
        """Damage to an array need not stop a job, but would change its result."""
        cached = (path for path in self.read if path.is_relative_to(self.folder / "cache"))
        if damaged := [path for path in cached if not is_intact(self.folder, path)]:
            for path in damaged:
                remove(path)
            raise SentilabError(
                f"{damaged[0]} was damaged, and has been removed. The same command rebuilds it."
            )
