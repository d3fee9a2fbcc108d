"""A Jupyter server that stays within a little memory, by stopping the kernels of notebooks that were left behind.

Binder uses it (binder/jupyter_server_config.json). A stopped notebook keeps its text and pictures, and the learner's
progress comes back when it is run again.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import psutil
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Integer, default

_BETWEEN_CELLS = timedelta(seconds=2)  # a kernel that has been quiet for less may be in the middle of Run All


class KernelBudget(AsyncMappingKernelManager):
    megabytes = Integer(900, help="What the server and its kernels may hold: less than the limit.").tag(config=True)
    room = Integer(500, help="The megabytes kept for the kernel in use, which can grow in a moment.").tag(config=True)

    @default("cull_interval")
    def _every_second(self) -> int:
        return 1

    @default("cull_idle_timeout")
    def _as_good_as_never(self) -> int:
        return 10**9  # with none at all, Jupyter would not call cull_kernels

    async def cull_kernels(self) -> None:
        await super().cull_kernels()  # type: ignore[no-untyped-call]
        kernels: dict[str, Any] = {key: self.get_kernel(key) for key in self.list_kernel_ids()}
        started = [key for key, kernel in kernels.items() if hasattr(kernel, "last_activity")]
        by_age = sorted(started, key=lambda key: kernels[key].last_activity)
        if len(by_age) < 2:
            return
        held = {key: _megabytes(getattr(kernels[key].provisioner, "pid", None)) for key in by_age}
        needed = psutil.Process().memory_info().rss / 1e6 + sum(held.values()) + max(self.room - held[by_age[-1]], 0)
        for key in by_age[:-1]:
            kernel = kernels[key]
            is_idle = kernel.execution_state != "busy" and datetime.now(UTC) - kernel.last_activity > _BETWEEN_CELLS
            if needed > self.megabytes and is_idle and key in self:
                self.log.warning("Stopping kernel %s, the longest unused, to stay within %d MB.", key, self.megabytes)
                needed -= held[key]
                await self.shutdown_kernel(key)  # type: ignore[no-untyped-call]


def _megabytes(pid: int | None) -> float:
    """What a kernel and its workers hold. Pages that they share are counted for each, which errs on the safe side."""
    total = 0
    with suppress(psutil.Error):
        if pid:
            for process in (psutil.Process(pid), *psutil.Process(pid).children(recursive=True)):
                total += process.memory_info().rss
    return total / 1e6
