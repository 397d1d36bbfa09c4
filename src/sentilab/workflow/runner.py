"""Runs a job in a process of its own, so that its memory is returned and its failure contained.

Importing the libraries takes longer than most jobs, so processes are forked from a server that
has done it once.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection

from sentilab.errors import explain
from sentilab.workflow.job import Job

PRELOADED = ["snakemake.cli", "sentilab.workflow.preload"]
# BLAS sums in an order that depends on its threads, and scores must not depend on --cores.
ONE_BLAS_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def run_job(job: Job, threads: int) -> str | None:
    """Returns the cause, if it failed."""
    os.environ.update(ONE_BLAS_THREAD)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    listener, teller = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(job, threads, teller))
    # The server and the job inherit this, so Ctrl-C waits until the job can report it. Starting
    # the resource tracker would undo it.
    resource_tracker.ensure_running()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    process.start()
    teller.close()
    try:
        return listener.recv()
    except EOFError:
        process.join()
        if process.exitcode == -signal.SIGKILL:
            return "It was killed, perhaps for lack of memory."
        return f"It ended abruptly, with status {process.exitcode}."
    finally:
        process.join()
        listener.close()


def _work(job: Job, threads: int, teller: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["NUMBA_NUM_THREADS"] = str(min(threads, os.cpu_count() or 1))
    try:
        with job.log.open("w") as file:
            os.dup2(file.fileno(), sys.stdout.fileno())
            os.dup2(file.fileno(), sys.stderr.fileno())
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        job.perform()
    except BaseException as error:
        teller.send(explain(error))
        traceback.print_exc()
    else:
        teller.send(None)


def _end_with_parent() -> None:
    """After `kill -9` of the workflow, no job may go on writing under the next run."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
