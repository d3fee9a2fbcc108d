import asyncio
from datetime import timedelta

import psutil

from onelib.commands.kernel_budget import KernelBudget
from tests.harness.threads import in_a_thread


async def kept_after_each_squeeze(folder):
    manager = KernelBudget(megabytes=10**6, cull_interval=3600, connection_dir=str(folder))
    try:
        keys = [await manager.start_kernel() for _ in range(4)]
        kernels = [manager.get_kernel(key) for key in keys]
        while not all(hasattr(kernel, "last_activity") for kernel in kernels):
            await asyncio.sleep(0.05)
        for key in keys:
            manager.stop_watching_activity(key)
        for hours, kernel in zip((4, 3, 2, 1), kernels, strict=True):
            kernel.last_activity -= timedelta(hours=hours)
            kernel.execution_state = "busy" if hours == 4 else "idle"
        kept = []
        # Every kernel counts as 100 MB. The room for the last one is 500.
        server = psutil.Process().memory_info().rss // 10**6
        for manager.megabytes in (server + 850, server + 750, 1):
            await manager.cull_kernels()
            kept.append([at for at, key in enumerate(keys) if key in manager])
        return kept
    finally:
        await manager.shutdown_all(now=True)


def test_the_longest_unused_go_first_and_never_a_busy_one_or_the_one_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr("onelib.commands.kernel_budget._megabytes", lambda pid: 100)
    assert in_a_thread(asyncio.run, kept_after_each_squeeze(tmp_path)) == [[0, 1, 2, 3], [0, 2, 3], [0, 3]]
