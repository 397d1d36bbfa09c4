"""Times whole processes, and prints what it finds as Markdown."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

WORK = Path(__file__).parent / "work"
SENTILAB = [sys.executable, "-m", "sentilab"]

Command = Sequence[str | Path | int]


class Cost(NamedTuple):
    seconds: float
    output: str
    gigabytes: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" if self.seconds < 20 else f"{self.seconds:.0f} s"


def script(module: str, *arguments: str | Path | int) -> Command:
    return [sys.executable, "-m", f"benchmarks.{module}", *arguments]


def cost(*commands: Command, repeats: int = 1, folder: Path | None = None) -> Cost:
    """The median wall time of the commands, one after another."""

    def once() -> Cost:
        started = time.perf_counter()
        for command in commands:
            done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True)
            if done.returncode:
                sys.exit(f"{command} failed:\n{done.stderr.decode()}")
        return Cost(time.perf_counter() - started, done.stdout.decode())

    return sorted(once() for _ in range(repeats))[repeats // 2]


def cost_with_memory(command: Command, folder: Path | None = None) -> Cost:
    """With the peak of all its processes together, where shared pages count once."""
    peak, done, started = 0, threading.Event(), time.perf_counter()

    def watch() -> None:
        nonlocal peak
        # Each look costs CPU time, so a long command gets fewer.
        while not done.wait(min(0.25 + (time.perf_counter() - started) / 200, 1)):
            with suppress(psutil.Error):
                tree = psutil.Process().children(recursive=True)
                peak = max(peak, sum(process.memory_full_info().pss for process in tree))

    threading.Thread(target=watch, daemon=True).start()
    found = cost(command, folder=folder)
    done.set()
    return found._replace(gigabytes=peak / 2**30)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
