"""What the terminal shows of a run: progress, failures and a summary, in place of job logs."""

import logging
import shutil
import sys
import threading
import time


class JobFailedError(Exception):
    """Tells Snakemake of a failure that the terminal has already shown."""


class Progress:
    """One line that is rewritten on a terminal; elsewhere, a new one now and then."""

    def __init__(self, total: int) -> None:
        self.total, self.done = total, 0
        self.running: list[str] = []
        self.started = self.shown = time.monotonic()
        self.live = sys.stderr.isatty()
        self.lock = threading.Lock()

    def begin(self, title: str) -> None:
        with self.lock:
            self.running.append(title)
            self._show(milestone=False)

    def end(self, title: str) -> None:
        with self.lock:
            self.running.remove(title)
            self.done += 1
            self.total = max(self.total, self.done + len(self.running))
            self._show(milestone=10 * self.done // self.total > 10 * (self.done - 1) // self.total)

    def _show(self, milestone: bool) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        line = f"[{self.done}/{self.total} jobs, {minutes}:{seconds:02}] {', '.join(self.running)}"
        if self.live:
            say(line[: shutil.get_terminal_size().columns - 1], end="")
        elif milestone or time.monotonic() > self.shown + 45:
            self.shown = time.monotonic()
            say(line.rstrip())


def say(message: str, end: str = "\n") -> None:
    clear = "\r\033[K" if sys.stderr.isatty() else ""
    sys.stderr.write(f"{clear}{message}{end}")
    sys.stderr.flush()


def hush_snakemake() -> None:
    """Keep Snakemake's account of each job in its log file, and off the terminal."""

    def worth_showing(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if record.levelno < logging.WARNING:
            return message.startswith(("Nothing to be done", "Terminating"))
        echoes = (
            JobFailedError.__name__,
            "Error in rule",
            "job execution failed",
            "At least one job",
        )
        return not any(echo in message for echo in echoes)

    for handler in logging.getLogger("snakemake.logging").handlers:
        if not isinstance(handler, logging.FileHandler):
            handler.addFilter(worth_showing)
