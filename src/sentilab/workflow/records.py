"""What each job leaves beside its outputs: what it read, what it cost, and their checksums.

They give the report its costs and its picture of the workflow, and they tell a file that is whole
and ours from one that is damaged, lost or a user's.
"""

import json
import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from isal.isal_zlib import crc32

Record: TypeAlias = dict[str, Any]

RECORDS = ".jobs"  # within a run's folder, with the layout of that folder


def write_records(
    folder: Path, inputs: Iterable[Path], drafts: dict[Path, Path], job: Record
) -> None:
    """`drafts` hold what is about to become each output."""
    for key, paths in ("inputs", inputs), ("outputs", drafts):
        job = job | {key: [str(path.relative_to(folder)) for path in paths]}
    for output, draft in drafts.items():
        place = _place(folder, output)
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_text(json.dumps(job | {"checksum": _checksum(draft)}))


def is_intact(folder: Path, path: Path) -> bool:
    """Whether a file is as its job left it, as far as is known."""
    record = _read(folder, path)
    return path.exists() and (not record or record["checksum"] == _checksum(path))


def cpu_seconds(path: Path) -> float:
    """What it cost to make a file in the cache."""
    folder = next(parent for parent in path.parents if (parent / RECORDS).is_dir())
    return _read(folder, path).get("cpu_seconds", 0.0)


def upstream(folder: Path, paths: Iterable[Path]) -> list[Record]:
    """Every job behind these files, after those that it needs. `after` names their rules."""
    records: dict[Path, Record] = {}
    jobs: dict[tuple[str, str], Record] = {}

    def visit(path: Path) -> Record:
        if path not in records:
            record = records[path] = _read(folder, path)
            earlier = [visit(folder / name) for name in record.get("inputs", ())]
            if record:
                after = sorted({each["rule"] for each in earlier if each})
                jobs[record["rule"], record["name"]] = record | {"after": after}
        return records[path]

    for path in paths:
        visit(path)
    return list(jobs.values())


def untouched_outputs(folder: Path, within: str) -> Iterator[Path]:
    """The files in a subfolder that a job made, and that nobody has changed since."""
    for path in (folder / within).rglob("*"):
        if _read(folder, path) and is_intact(folder, path):
            yield path


def lost_outputs(folder: Path) -> list[Path]:
    """Those that have a record, and do not exist."""
    made = (
        Path(f"{folder}{parent.removeprefix(str(folder / RECORDS))}/{name.removesuffix('.json')}")
        for parent, _, names in os.walk(folder / RECORDS)
        for name in names
    )
    return [path for path in made if not path.exists()]


def forget(folder: Path, paths: Iterable[Path]) -> None:
    for path in paths:
        _place(folder, path).unlink(missing_ok=True)


def _place(folder: Path, path: Path) -> Path:
    return folder / RECORDS / f"{path.relative_to(folder)}.json"


def _read(folder: Path, path: Path) -> Record:
    try:
        return json.loads(_place(folder, path).read_bytes())
    except (OSError, ValueError):
        return {}


def _checksum(path: Path) -> int:
    checksum = 0
    for each in sorted(path.rglob("[!.]*")) if path.is_dir() else [path]:
        if each.is_file():
            with each.open("rb") as file:
                for block in iter(partial(file.read, 1 << 20), b""):
                    checksum = crc32(block, checksum)
    return checksum
