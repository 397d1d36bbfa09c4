"""What a local run may use of the machine, or of the container that it is in."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

from sentilab.threads import allowed_cores

MOST_MEMORY_MB, SHARE_OF_MEMORY = 11_000, 0.7


def memory_mb(root: Path = Path("/")) -> int:
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for name in "memory.max", "memory.limit_in_bytes":
        limits += [int(words[0]) for words in _cgroup(root, name) if words[0].isdigit()]
    return int(min(MOST_MEMORY_MB, SHARE_OF_MEMORY * min(limits) / 2**20))


def cores(root: Path = Path("/")) -> int:
    older = zip(_cgroup(root, "cpu.cfs_quota_us"), _cgroup(root, "cpu.cfs_period_us"), strict=False)
    quotas = [*_cgroup(root, "cpu.max"), *(quota + period for quota, period in older)]
    shares = [int(quota) / int(period) for quota, period in quotas if quota.isdigit()]
    return math.ceil(min([allowed_cores(), *shares]))


def _cgroup(root: Path, name: str) -> Iterator[list[str]]:
    """The words of a file, in each control group that this process is in, and those above them."""
    membership = root / "proc/self/cgroup"
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        own = Path(group.lstrip("/"))
        for each in own, *own.parents:
            if (file := root / "sys/fs/cgroup" / controllers / each / name).exists():
                yield file.read_text().split()
