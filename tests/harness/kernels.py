"""Kernels in which a swallowed error counts as a failure."""

import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]


def strict_kernel_environment(folder):
    """Environment variables under which every new kernel runs kernel_startup.py and keeps no progress.

    Its files go in `folder`.
    """
    startup = Path(folder, "ipython", "profile_default", "startup")
    startup.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("kernel_startup.py"), startup)
    return {"IPYTHONDIR": str(startup.parents[1]), "ONELIB_PROGRESS": "off"}
