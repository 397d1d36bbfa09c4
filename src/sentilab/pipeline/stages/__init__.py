"""One module for each rule of the workflow.

Each has a function `run(out, ...)` that fills the empty folder `out`. Its other arguments are the
job's settings and the folders of the jobs before it, by keyword.
"""
