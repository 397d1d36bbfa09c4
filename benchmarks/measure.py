"""Times whole processes, and prints what it finds as Markdown."""

import os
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
    gigabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" if self.seconds < 20 else f"{self.seconds:.0f} s"


def script(module: str, *arguments: str | Path | int) -> Command:
    return [sys.executable, "-m", f"benchmarks.{module}", *arguments]


def cost(*commands: Command, repeats: int = 1, folder: Path | None = None) -> Cost:
    """The commands one after another: the median wall time, and the largest process's peak."""

    def once() -> Cost:
        started, peaks, output = time.perf_counter(), [], ""
        for command in commands:
            with (WORK / "errors.log").open("w") as errors:
                process = subprocess.Popen(
                    list(map(str, command)), cwd=folder, stdout=subprocess.PIPE, stderr=errors
                )
                output = process.stdout.read().decode()
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{command} failed:\n{(WORK / 'errors.log').read_text()}")
            peaks.append(usage.ru_maxrss / 2**20)
        return Cost(time.perf_counter() - started, max(peaks), output)

    return sorted(once() for _ in range(repeats))[repeats // 2]


def cost_of_tree(command: Command, folder: Path) -> Cost:
    """With the peak of all its processes together, where shared pages count once."""
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.5):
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
