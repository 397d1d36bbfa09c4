"""One invocation of Snakemake, as the Snakefile sees it."""

import atexit
import gc
import json
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from sentilab.config.claims import read_claims
from sentilab.config.loading import load_settings
from sentilab.config.selection import Selection, on_the_sample
from sentilab.corpora.download import data_folder, is_offline
from sentilab.errors import SentilabError, explain
from sentilab.threads import meanwhile
from sentilab.workflow import limits
from sentilab.workflow.digests import data_digest
from sentilab.workflow.downloads import fetch_all, is_here
from sentilab.workflow.job import Job, run_folder
from sentilab.workflow.records import Record, forget, untouched_outputs, upstream
from sentilab.workflow.runner import run_job
from sentilab.workflow.trust import forget_lost_outputs, mark_now

SAMPLE = "sample"


class Session:
    """`await_downloads` is the Snakefile's way to wait for its checkpoint `fetch`."""

    def __init__(
        self,
        workflow: Any,
        config: Mapping[str, Any],
        home: Path,
        await_downloads: Callable[[], Any],
    ) -> None:
        _collect_garbage_seldom()
        self.workflow, self.await_downloads, self.started = workflow, await_downloads, time.time()
        self.may_download = workflow.is_main_process and not is_offline()
        self.lock = FileLock(Path(".snakemake", "sentilab.lock").absolute(), thread_local=False)
        self.select = cache(self._select)
        with plain_errors():
            self.settings = load_settings(config, home)
            self.papers = read_claims(self.settings, home / "workflow" / "published")
            self.missing = self._check_and_list_missing() if workflow.is_main_process else []
        if workflow.is_main_process:
            meanwhile(self._digest_archives)
            self._set_local_budgets()

    def distrust(self, marker: str) -> None:
        """`marker` is the input of all rules, with any prefix that a module gives to results/."""
        with plain_errors(), suppress(Timeout):
            mark_now(Path(marker))
            with self.lock.acquire(blocking=False):  # in a run under way, no output is lost yet
                for name in {self.settings.name, SAMPLE}:
                    forget_lost_outputs(Path(marker).parents[1] / "results" / name)

    def default_run(self) -> str:
        """The name of the run that the plain command makes: the sample's, if it has no corpus."""
        with plain_errors():
            selection = self.select(self.settings.name)
            run = self.settings.name if not self.settings.sample and selection.usable else SAMPLE
            self._require_something(selection, run)
        return run

    def left_out(self, run: str) -> list[str]:
        """The sample says why it stands in, too."""
        runs = dict.fromkeys([run] if self.settings.sample else [self.settings.name, run])
        notes = (note for name in runs for note in self.select(name).left_out)
        return list(dict.fromkeys(notes))

    def fetch(self, receipt: str, log: str) -> None:
        with _cause_in(Path(log)):
            failures = fetch_all(self.settings, self.missing, Path(log))
            for name, cause in failures.items():
                _say(f"{name} was not fetched: {cause.removesuffix('.')}.")
            Path(receipt).write_text(json.dumps(failures))

    def run(
        self, input: Any, output: Any, params: Any, log: Any, threads: int, **more: Any
    ) -> None:
        """Hand a rule's named files, its settings and any other params to its stage."""
        extra = dict(params.items()) | more
        spec = json.loads(extra.pop("spec"))
        files = ({name: _paths(each) for name, each in f.items()} for f in (input, output))
        inputs, outputs = files
        settings = spec["settings"] | {name: each for name, each in extra.items() if each}
        job = Job(spec["stage"], inputs, outputs, settings, spec["libraries"], Path(log[0]))
        with _cause_in(job.log):
            cause = run_job(job, threads)
            _stop_idle_polling()
            if cause:
                raise SentilabError(cause)

    def jobs_behind(self, input: Any, log: Any) -> list[Record]:
        folder = run_folder(Path(log[0]))
        return upstream(folder, [path for path in map(Path, input) if path.is_relative_to(folder)])

    def start(self) -> None:
        with plain_errors():
            try:
                self.lock.acquire(blocking=False)
            except Timeout:
                raise SentilabError(
                    f"Another run is working in {Path.cwd()}. Wait for it, or use another folder."
                ) from None
            self._preflight()

    def succeed(self) -> None:
        for name in dict.fromkeys([self.settings.name, SAMPLE]):
            folder = Path("results", name)
            if (page := folder / "report.html").exists() and page.stat().st_mtime > self.started:
                self._clear_away(folder)
                for note in self.left_out(name):
                    _say(note)
                if any(self.select(self.settings.name).lack(c) for c in self.select(name).listed):
                    _say(f"SENTILAB_DATA is {data_folder()}.")
                print((folder / "cache" / "summary.txt").read_text(encoding="utf-8").rstrip())
                print(f"Report: {page}", flush=True)
                if self.select(name).settings.best_model and (folder / "best.model").exists():
                    best = json.loads((folder / "cache" / "best.json").read_bytes())
                    print(f"Saved {best['model']}. Next: {best['command']}", flush=True)

    def fail(self) -> None:
        _say("The run is incomplete. Finished jobs are kept, and the same command resumes.")

    def _select(self, run: str) -> Selection:
        on_sample = run == SAMPLE and (self.settings.sample or self.settings.name != SAMPLE)
        return Selection(on_the_sample(self.settings) if on_sample else self.settings, self._has)

    def _has(self, kind: str, name: str) -> bool:
        if self.may_download and (kind, name) in self.missing:
            self.await_downloads()
        return is_here(self.settings, kind, name)

    def _check_and_list_missing(self) -> list[tuple[str, str]]:
        """Go through the run as if every download will succeed, which finds its faults now."""
        needed: dict[tuple[str, str], bool] = {}
        hopeful = self.select(SAMPLE if self.settings.sample else self.settings.name)
        self.hopeful = Selection(hopeful.settings, lambda *key: needed.setdefault(key, True))
        self.hopeful.corpora = hopeful.corpora  # so that a user's file is read once
        for corpus in self.hopeful.usable:
            self.hopeful.studies(corpus)
        if self.workflow.output_settings.dryrun:
            self._preflight()
        return [key for key in needed if not is_here(self.settings, *key)]

    def _digest_archives(self) -> None:
        """While Snakemake reads the rules. One that is unreadable is reported by its own rule."""
        for name in self.hopeful.listed:
            if archive := self.settings.corpora[name].archive:
                with suppress(OSError):
                    data_digest(self.hopeful.corpora.archive_path(archive))

    def _set_local_budgets(self) -> None:
        """More jobs than cores only slow the long ones down. One spare covers the gaps."""
        if self.workflow.resource_settings.nodes is None:
            budget = {"cpu_slots": limits.cores() + 1, "mem_mb": limits.memory_mb()}
            for name in budget.keys() - set(self.workflow.global_resources):
                self.workflow.register_resource(name, budget[name])

    def _require_something(self, selection: Selection, run: str) -> None:
        if run != self.settings.name and not self.settings.sample:
            for name in selection.listed:
                if path := self.settings.corpora[name].path:
                    raise SentilabError(f"Cannot run on {path}: {selection.lack(name)}.")
        _ = self.select(run).scored

    def _preflight(self) -> None:
        from sentilab.config.preflight import check_estimators

        check_estimators(self.hopeful)

    def _clear_away(self, folder: Path) -> None:
        """Tables, figures and predictions of an earlier run that this one no longer has."""
        current = {
            name for job in upstream(folder, [folder / "report.html"]) for name in job["outputs"]
        }
        for within in "tables", "figures", "predictions":
            for path in list(untouched_outputs(folder, within)):
                outdated = path.stat().st_mtime < self.started
                if outdated and str(path.relative_to(folder)) not in current:
                    path.unlink()
                    forget(folder, [path])


@contextmanager
def plain_errors() -> Iterator[None]:
    """Snakemake would wrap the message in a traceback."""
    try:
        yield
    except (SentilabError, OSError) as error:
        sys.exit(f"Error: {explain(error)}")


def _collect_garbage_seldom() -> None:
    """The DAG is a million objects that live to the end. Searching them takes half a second."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


def _stop_idle_polling() -> None:
    """Snakemake's scheduler starts one more repeating timer for each job that ends.

    After some hundred jobs they would keep a core busy. The end of this job starts a new one.
    """
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer) and "snakemake" in thread.function.__module__:
            thread.cancel()


@contextmanager
def _cause_in(log: Path) -> Iterator[None]:
    """A failed job's log ends with the cause, which the terminal then shows."""
    try:
        yield
    except SentilabError as error:
        with suppress(OSError), log.open("a", encoding="utf-8") as file:
            file.write(f"\n{' '.join(str(error).split())}\n")
        raise


def _paths(files: Any) -> Any:
    return Path(files) if isinstance(files, str) else [Path(file) for file in files]


def _say(message: str) -> None:
    print(f"\r\033[K{message}" if sys.stderr.isatty() else message, file=sys.stderr, flush=True)
