import os
from types import SimpleNamespace

import psutil
import pytest

from nnlecture.rendering.jobs.capacity import default_jobs
from nnlecture.rendering.quality import QUALITIES

NEW, OLD = "0::/pod/box\n", "4:memory:/box\n3:cpu,cpuacct:/box\n"
OLD_CPU = "cpu,cpuacct/cpu.cfs_{}_us"


@pytest.mark.parametrize(
    ("groups", "limits", "quality", "jobs"),
    [
        (NEW, {"pod/box/cpu.max": "max 100000", "pod/box/memory.max": "max"}, "h", 16),
        (NEW, {"pod/box/cpu.max": "250000 100000"}, "h", 3),
        (NEW, {"pod/memory.max": "2400000000"}, "h", 3),
        (NEW, {"pod/memory.max": "2400000000"}, "k", 2),
        (NEW, {"memory.max": "100000000"}, "l", 1),
        (OLD, {OLD_CPU.format("quota"): "-1", OLD_CPU.format("period"): "100000"}, "h", 16),
        (OLD, {OLD_CPU.format("quota"): "200000", OLD_CPU.format("period"): "100000"}, "h", 2),
        (OLD, {"memory/box/memory.limit_in_bytes": "1600000000"}, "h", 2),
    ],
)
def test_jobs_fit_the_container(tmp_path, monkeypatch, groups, limits, quality, jobs):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 16)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**11))
    files = {f"sys/fs/cgroup/{name}": text for name, text in limits.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert default_jobs(QUALITIES[quality], tmp_path) == jobs
