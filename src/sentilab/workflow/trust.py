"""Keeps Snakemake from trusting results that it cannot vouch for.

Left to itself it trusts an output of which it has no record, as after the loss of .snakemake/. It
also records a job that failed as if it had succeeded, and then trusts the old results after it.
"""

import os
import subprocess
import sys
from pathlib import Path

from sentilab.workflow.records import forget, lost_outputs


def mark_now(path: Path) -> None:
    """Every rule has this input, which is newer than any output but never changes.

    A job whose record holds its checksum ignores it, and any other job runs again.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.is_file() or not path.stat().st_size:
        path.write_text("A job of which Snakemake has no record runs again.\n")
    path.touch()


def forget_lost_outputs(folder: Path) -> None:
    """Drop Snakemake's record of each output that was once made and is gone, so its job reruns."""
    if lost := lost_outputs(folder):
        options = ["--snakefile", os.devnull, "--workflow-profile", "none", "--profile", "none"]
        options += ["--shared-fs-usage", "persistence", "input-output"]  # and no cache in the home
        command = [sys.executable, "-m", "snakemake", *options, "--cleanup-metadata"]
        for start in range(0, len(lost), 1000):
            # It ends with an error if it had no record of some path, having dropped the others'.
            paths = map(str, lost[start : start + 1000])
            subprocess.run([*command, *paths], capture_output=True, check=False)
        forget(folder, lost)
