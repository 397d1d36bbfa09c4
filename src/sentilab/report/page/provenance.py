"""How a run was made, without anything that belongs to the machine it ran on."""

import re
from pathlib import Path
from typing import Any

import yaml

from sentilab.evaluation.results import Row, distinct

FOLDERS = re.compile(r"^(?:~?/|[A-Za-z]:\\)(?:.*[/\\])?(?=.)")


def stages(jobs: list[Row]) -> list[Row]:
    """Time and memory for each rule, and for each of its jobs."""
    rules = []
    for rule in distinct(job["rule"] for job in jobs):
        own = [job for job in jobs if job["rule"] == rule]
        totals = {key: sum(job[key] for job in own) for key in ("seconds", "cpu_seconds")}
        peak = max(job["peak_mb"] for job in own)
        rules.append({"rule": rule, "jobs": own, "peak_mb": peak} | totals)
    return rules


def versions(jobs: list[Row]) -> dict[str, str]:
    return dict(sorted(pair for job in jobs for pair in job["libraries"].items()))


def settings_text(settings: Row) -> str:
    return yaml.safe_dump(
        _without_folders(settings), sort_keys=False, allow_unicode=True, default_flow_style=None
    )


def _without_folders(value: Any) -> Any:
    """Absolute paths keep only their last part."""
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_folders(item) for item in value]
    return FOLDERS.sub("", str(value)) if isinstance(value, str | Path) else value
