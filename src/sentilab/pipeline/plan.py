"""The jobs of a run."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sentilab.pipeline.job import Job
from sentilab.pipeline.schema import Model

# A stage's work next to that of others. Only the order of size matters.
EFFORT = {"doc2vec": 50, "classify_likelihoods": 4, "language_model": 2}


@dataclass(frozen=True)
class Plan:
    results: Path
    jobs: list[Job]  # each after those that it needs
    models: dict[Job, tuple[str, Model]]
    left_out: list[str]

    def __getitem__(self, folder_name: str) -> Job:
        return self._by_folder[folder_name]

    def only(self, rule: str) -> Job:
        [job] = (job for job in self.jobs if job.rule == rule)
        return job

    def pending(self) -> list[Job]:
        def outputs(job: Job) -> list[Path]:
            return [job.folder, *(self.results / name for name in job.published)]

        return [job for job in self.jobs if not all(map(Path.exists, outputs(job)))]

    def priority(self, folder_name: str) -> int:
        """The work on the longest path from a job to the end, so that no core idles at the last."""
        return int(self._remaining[self[folder_name]])

    def outdated(self) -> list[Path]:
        """Folders with an earlier stamp of a planned job, and drafts of jobs that were killed."""
        names = {(job.rule, job.folder.stem) for job in self.jobs}
        return [
            folder
            for folder in self.results.glob("cache/*/*")
            if folder.name not in self._by_folder
            and ((folder.parent.name, folder.stem) in names or folder.suffix == ".part")
        ] + list(self.results.glob(".*.part"))

    @cached_property
    def _by_folder(self) -> dict[str, Job]:
        return {job.folder.name: job for job in self.jobs}

    @cached_property
    def _remaining(self) -> dict[Job, float]:
        remaining = dict.fromkeys(self.jobs, 0.0)
        for job in reversed(self.jobs):
            effort = EFFORT.get(job.stage, 1) * (3 if job.arguments.get("choose") else 1)
            remaining[job] += effort * (10 + job.megabytes)
            for earlier in job.after:
                remaining[earlier] = max(remaining[earlier], remaining[job])
        return remaining
