"""A Snakemake logger that shows a run's progress and failures, in place of each job's account.

A dry run, `--verbose` and whatever runs no jobs keep Snakemake's own messages. All of them are in
its log file too.
"""

import logging
import shutil
import sys
import time
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

QUIET_SECONDS = 45  # the longest pause between lines, where there is no terminal to rewrite one


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.calm = self.failed = False
        self.running: dict[int, str] = {}
        self.done = self.total = 0
        self.started = self.shown = time.monotonic()
        self.exception = ""
        self.held: list[logging.LogRecord] = []  # until it is known whether jobs are to run

    def emit(self, record: Any) -> None:
        event, settings = getattr(record, "event", None), self.common_settings
        if event == LogEvent.WORKFLOW_STARTED:
            self.calm = not (settings.dryrun or settings.verbose)
        if not self.calm:
            self.held.append(record)
            if settings.dryrun or settings.verbose or record.levelno >= logging.WARNING:
                self._pass_on()
        elif event == LogEvent.RUN_INFO:
            self.total = record.stats["total"]
        elif event == LogEvent.JOB_INFO:
            self.running[record.jobid] = _title(record)
            self._show_progress(milestone=False)
        elif event == LogEvent.JOB_FINISHED:
            self.running.pop(record.job_id, None)
        elif event == LogEvent.PROGRESS:
            self.done, self.total = record.done, record.total
            self._show_progress(10 * self.done // self.total > 10 * (self.done - 1) // self.total)
        elif event == LogEvent.JOB_ERROR:
            self._show_failure(record)
        elif getattr(record, "exception", None) == "RuleException":
            self.exception = record.getMessage()  # its job's error follows
        elif record.levelno >= logging.WARNING and not self.failed:
            _say(self.format(record))
            self.failed = record.levelno >= logging.ERROR

    def close(self) -> None:
        if self.calm and not (self.total or self.failed or sys.exception()):
            _say("Nothing to be done: all that was asked for is up to date.")
        elif not self.calm:
            self._pass_on()
        self.held, self.calm = [], False
        super().close()

    def _pass_on(self) -> None:
        for record in self.held:
            if message := self.format(record):
                print(message, file=sys.stdout if self.common_settings.stdout else sys.stderr)
        self.held = []

    def _show_progress(self, milestone: bool) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        jobs = ", ".join(self.running.values())
        line = f"[{self.done}/{self.total} jobs, {minutes}:{seconds:02}] {jobs}"
        if not self.running:
            _say("", end="")
        elif sys.stderr.isatty():
            _say(line[: shutil.get_terminal_size().columns - 1], end="")
        elif (milestone and self.total > 20) or time.monotonic() > self.shown + QUIET_SECONDS:
            self.shown = time.monotonic()
            _say(line)

    def _show_failure(self, record: Any) -> None:
        """A job of sentilab's ends its log with the cause."""
        title = self.running.pop(record.jobid, None)
        if title is None:  # on a cluster it is reported twice
            return
        log = Path(record.log[0]) if record.log else None
        lines = log.read_text(errors="replace").splitlines() if log and log.is_file() else []
        cause = lines[-1] if lines else self.exception or record.rule_msg or "no cause is known."
        _say(f"{title} failed: {cause}" + (f" (log: {log})" if lines else ""))
        self.failed = True


def _title(record: Any) -> str:
    name = Path(record.log[0]).stem if record.log else ""
    return record.rule_name if name in ("", record.rule_name) else f"{record.rule_name} {name}"


def _say(message: str, end: str = "\n") -> None:
    clear = "\r\033[K" if sys.stderr.isatty() else ""
    sys.stderr.write(f"{clear}{message}{end}")
    sys.stderr.flush()
