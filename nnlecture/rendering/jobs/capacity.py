"""How many workers fit the cores and memory that this process really has."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from nnlecture.rendering.quality import Quality

MANIM_BYTES = 300 * 10**6
VOICE_BYTES = 400 * 10**6  # the default voice, in a long sentence
BYTES_PER_PIXEL = 25  # canvas, masks and encoder


def default_jobs(quality: Quality, root: Path = Path("/"), voice: int = VOICE_BYTES) -> int:
    cores = os.process_cpu_count() or 1
    memory = psutil.virtual_memory().available
    # A container sees the whole machine, but its control groups hold it to less.
    for group in _control_groups(root):
        match _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                cores = min(cores, math.ceil(quota / period))
        memory = min([memory, *_numbers(group, "memory.max", "memory.limit_in_bytes")])
    each = MANIM_BYTES + voice + BYTES_PER_PIXEL * quality.width * quality.height
    return max(1, min(int(cores), int(memory // each)))


def _control_groups(root: Path) -> Iterator[Path]:
    """The folders of this process's groups and of those above them, in either version."""
    with suppress(FileNotFoundError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            group = Path(name.lstrip("/"))
            for level in (group, *group.parents):
                yield root / "sys/fs/cgroup" / controllers / level


def _numbers(group: Path, *names: str) -> list[int]:
    """Leaves out "max" and -1, which mean that there is no limit."""
    words = [
        w for name in names if (group / name).exists() for w in (group / name).read_text().split()
    ]
    return [int(word) for word in words if word.isdigit()]
