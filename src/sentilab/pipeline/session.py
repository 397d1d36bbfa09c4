"""One invocation of Snakemake, as the Snakefile sees it."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from sentilab.atomic import remove
from sentilab.corpora.download import is_offline
from sentilab.errors import SentilabError, explain
from sentilab.pipeline.plan import Plan
from sentilab.pipeline.planner import make_plan
from sentilab.pipeline.preflight import check_classifier
from sentilab.pipeline.settings import load_settings
from sentilab.pipeline.terminal import JobFailedError, Progress, hush_snakemake, say
from sentilab.pipeline.worker import run_job

MOST_MEMORY_MB, SHARE_OF_MEMORY = 11_000, 0.7


class Session:
    def __init__(self, plan: Plan, workflow: Any) -> None:
        self.plan, self.workflow = plan, workflow
        self.lock = FileLock(Path(".snakemake", "sentilab.lock").absolute(), thread_local=False)
        self.progress = Progress(len(plan.pending()))
        self.failures = 0

    @classmethod
    def open(cls, workflow: Any, config: Mapping[str, Any]) -> Self:
        """Plan the run. A job on a cluster plans it again, from what the head node has fetched."""
        home, leading = Path(workflow.basedir), workflow.is_main_process
        with _plain_errors():
            settings = load_settings(home / "config.yaml", config)
            plan = make_plan(settings, home / "workflow/published", is_offline() or not leading)
            session = cls(plan, workflow)
            if leading:
                session._prepare()
        return session

    def _prepare(self) -> None:
        plan, workflow = self.plan, self.workflow
        pending = plan.pending()
        for job in filter(plan.models.__contains__, pending):
            check_classifier(*plan.models[job])
        for note in plan.left_out:
            say(note)
        if plan.only("report").arguments["synthetic"]:
            say("This run is on the built-in SYNTHETIC sample, and says nothing of real reviews.")
        if not pending:
            say(f"Up to date: {plan.results / 'report.html'}")
        if workflow.resource_settings.nodes is None:
            # More jobs than cores only slow the long ones down. One spare covers the gaps.
            memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**20
            budget = {
                "cpu_slots": (os.cpu_count() or 1) + 1,
                "mem_mb": int(min(MOST_MEMORY_MB, SHARE_OF_MEMORY * memory)),
            }
            for name, amount in budget.items():
                if name not in workflow.global_resources:
                    workflow.register_resource(name, amount)
            if not (workflow.output_settings.dryrun or workflow.output_settings.verbose):
                hush_snakemake()

    def start(self) -> None:
        with _plain_errors():
            try:
                self.lock.acquire(blocking=False)
            except Timeout:
                raise SentilabError(
                    f"Another run is working in {Path.cwd()}. Wait for it, or use another folder."
                ) from None
            for folder in self.plan.outdated():
                remove(folder)

    def run(self, folder: str, threads: int) -> None:
        job = self.plan[Path(folder).name]
        title = job.rule if job.published else f"{job.rule} {job.name}"
        log = self.plan.results / "logs" / job.rule / f"{job.folder.stem}.log"
        self.progress.begin(title)
        cause = run_job(job, threads, log)
        self.progress.end(title)
        if cause:
            self.failures += 1
            say(f"{title} failed: {cause} (log: {log})")
            raise JobFailedError

    def succeed(self) -> None:
        say("", end="")
        if pending := self.plan.pending():
            say(f"The report is not up to date: the plain command has {len(pending)} job(s) to do.")
        else:
            summary = self.plan.only("evaluate").folder / "summary.txt"
            print(summary.read_text(encoding="utf-8").rstrip())
            print(f"Report: {self.plan.results / 'report.html'}", flush=True)

    def fail(self) -> None:
        count = f"{self.failures} job(s) failed" if self.failures else "The run stopped"
        say(f"{count}. Finished jobs are kept, and the same command resumes.")


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Snakemake would wrap the message in a traceback."""
    try:
        yield
    except (SentilabError, OSError) as error:
        sys.exit(f"Error: {explain(error)}")
