"""What nearly every job needs, loaded once by the process that jobs are forked from."""

import gc
import os

import numba.core.registry
import pyarrow.parquet  # noqa: F401
import sklearn.linear_model  # noqa: F401

numba.core.registry.cpu_target.target_context.refresh()  # else each job's first kernel does it
gc.freeze()  # so that collections in a job do not copy the shared pages

# Each job writes to its own log. All that this process could add is a complaint that the workflow
# was killed while handing over a job.
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
