"""Says what long work is doing. Short work stays silent."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FIRST, EVERY = 3.0, 10.0  # seconds


@contextmanager
def progress(status: Callable[[], str]) -> Iterator[None]:
    done, started = threading.Event(), time.monotonic()

    def report() -> None:
        wait = FIRST
        while not done.wait(wait):
            seconds, wait = time.monotonic() - started, EVERY
            logging.getLogger("sentilab").warning("%s (%.0f s)", status(), seconds)

    threading.Thread(target=report, daemon=True).start()
    try:
        yield
    finally:
        done.set()
