"""How a run was made, without anything that belongs to the machine it ran on."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from sentilab.evaluation.results import Row, distinct

FOLDERS = re.compile(r"^(?:~?/|[A-Za-z]:\\)(?:.*[/\\])?(?=.)")


def stages(jobs: list[Row]) -> list[Row]:
    """Time and memory for each rule, and for each of its jobs that has finished."""
    records = [(job, Path(job["folder"]) / "job.json") for job in jobs]
    done = [job | json.loads(record.read_bytes()) for job, record in records if record.exists()]
    rules = []
    for rule in distinct(job["rule"] for job in done):
        own = [job for job in done if job["rule"] == rule]
        totals = {key: sum(job[key] for job in own) for key in ("seconds", "cpu_seconds")}
        rules.append(
            {"rule": rule, "jobs": own, "peak_mb": max(j["peak_mb"] for j in own)} | totals
        )
    return rules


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
