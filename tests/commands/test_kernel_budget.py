import asyncio
import os
from datetime import timedelta

import pytest
from traitlets.config import Config

from onelib.commands import kernel_budget
from onelib.commands.kernel_budget import KernelBudget
from tests.harness.threads import in_a_thread

# As mybinder.org sets them. JupyterHub passes the limit on in MEM_LIMIT.
MYBINDER = Config(MappingKernelManager={"cull_idle_timeout": 600, "cull_interval": 60, "cull_connected": True})
MYBINDER_LIMIT = 2 * 2**30


@pytest.fixture(autouse=True)
def on_mybinder(monkeypatch):
    monkeypatch.setenv("MEM_LIMIT", str(MYBINDER_LIMIT))
    monkeypatch.setattr(kernel_budget, "_CGROUP_LIMITS", ())


async def kept_as_the_kernels_grow(folder, monkeypatch):
    manager = KernelBudget(config=MYBINDER, connection_dir=str(folder))
    size = 0  # of each kernel; the server takes 100 MB
    monkeypatch.setattr(
        kernel_budget, "_megabytes", lambda pid: 100 + size * len(manager) if pid == os.getpid() else size
    )
    try:
        keys = [await manager.start_kernel() for _ in range(4)]
        for minutes, key in zip((4, 3, 2, 1), keys, strict=True):
            manager.stop_watching_activity(key)
            manager.get_kernel(key).last_activity -= timedelta(minutes=minutes)
            manager.get_kernel(key).execution_state = "busy" if minutes == 4 else "idle"
        size = 400
        await manager.keep_within_budget()
        kept = [[at for at, key in enumerate(keys) if key in manager]]
        for size, count in ((500, 3), (1000, 2)):  # noqa: B007
            async with asyncio.timeout(45):  # nobody asks now, and Jupyter's own timer would take a minute
                while len(manager) > count:
                    await asyncio.sleep(0.05)
            await manager.keep_within_budget()
            kept.append([at for at, key in enumerate(keys) if key in manager])
        return kept
    finally:
        await manager.shutdown_all(now=True)


def test_the_longest_unused_go_first_and_never_a_busy_one_or_the_one_in_use(tmp_path, monkeypatch):
    kept = in_a_thread(asyncio.run, kept_as_the_kernels_grow(tmp_path, monkeypatch))
    assert kept == [[0, 1, 2, 3], [0, 2, 3], [0, 3]]


@pytest.mark.parametrize(("container", "megabytes"), [("max\n", 1932), ("1000000000\n", 900)])
def test_the_budget_follows_the_lowest_limit(tmp_path, monkeypatch, container, megabytes):
    (tmp_path / "memory.max").write_text(container, encoding="ascii")
    monkeypatch.setattr(kernel_budget, "_CGROUP_LIMITS", (tmp_path / "memory.max", tmp_path / "absent"))
    assert KernelBudget(config=MYBINDER).megabytes == megabytes
