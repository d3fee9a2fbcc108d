"""A Jupyter server that stays within a little memory, by stopping the kernels of notebooks that were left behind.

Binder uses it (binder/jupyter_server_config.json). A stopped notebook keeps its text and pictures, and the learner's
progress comes back when it is run again.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import psutil
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import PeriodicCallback
from traitlets import Integer, default

_BETWEEN_CELLS = timedelta(seconds=2)  # a kernel that has been quiet for less may be in the middle of Run All
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")  # versions 2 and 1


def memory_limit() -> int:
    """The bytes that this server may use: the least of JupyterHub's limit, the container's and the machine's."""
    stated = [Path(path).read_text(encoding="ascii").strip() for path in _CGROUP_LIMITS if Path(path).exists()]
    limits = [int(text) for text in (*stated, os.environ.get("MEM_LIMIT", "")) if text.isdecimal() and int(text)]
    return min([*limits, psutil.virtual_memory().total])


class KernelBudget(AsyncMappingKernelManager):
    megabytes = Integer(help="What the server and its kernels may hold. By default 90% of the limit.").tag(config=True)
    room = Integer(500, help="The megabytes kept for the kernel in use, which can grow in a moment.").tag(config=True)

    @default("megabytes")
    def _most_of_the_limit(self) -> int:
        return int(0.9 * memory_limit() / 1e6)

    def initialize_culler(self) -> None:
        """Jupyter calls this once, at the first kernel. Its own timer will not do: Binder slows that to a minute."""
        super().initialize_culler()  # type: ignore[no-untyped-call]
        PeriodicCallback(self.keep_within_budget, 1000).start()

    async def keep_within_budget(self) -> None:
        kernels: dict[str, Any] = {key: self.get_kernel(key) for key in self.list_kernel_ids()}
        started = [key for key, kernel in kernels.items() if hasattr(kernel, "last_activity")]
        by_age = sorted(started, key=lambda key: kernels[key].last_activity)
        if len(by_age) < 2:
            return
        held = {key: _megabytes(getattr(kernels[key].provisioner, "pid", None)) for key in by_age}
        needed = _megabytes(os.getpid()) + max(self.room - held[by_age[-1]], 0)
        for key in by_age[:-1]:
            kernel = kernels[key]
            is_idle = kernel.execution_state != "busy" and datetime.now(UTC) - kernel.last_activity > _BETWEEN_CELLS
            if needed > self.megabytes and is_idle and key in self:
                self.log.warning("Stopping kernel %s, the longest unused, to stay within %d MB.", key, self.megabytes)
                needed -= held[key]
                await self.shutdown_kernel(key)  # type: ignore[no-untyped-call]


def _megabytes(pid: int | None) -> float:
    """What a process and its descendants hold. Shared pages are counted for each, which errs on the safe side."""
    processes, total = [], 0
    with suppress(psutil.Error):
        processes = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)] if pid else []
    for process in processes:
        with suppress(psutil.Error):  # it has just ended
            total += process.memory_info().rss
    return total / 1e6
