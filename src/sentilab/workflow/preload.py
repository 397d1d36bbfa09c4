"""What nearly every job needs, loaded once by the process that jobs are forked from."""

import gc
import os
from importlib import import_module

# Each job writes to its own log. All that this process could add is a library's remark on its
# cache, or a complaint that the workflow was killed while handing over a job.
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)

for library in "pandas", "pyarrow.parquet", "pyarrow.compute", "sklearn.linear_model":
    import_module(library)

import_module("numba").njit(lambda: 0)()  # else each job's first kernel loads Numba's compiler
gc.freeze()  # so that collections in a job do not copy the shared pages
