"""A pytest plugin, loaded for notebooks and tests alike: an error in any widget callback fails the run."""

import gc
import logging
import sys
import tempfile

import pytest

from onelib.core import caches, compiling
from tests.harness.kernels import strict_kernel_environment


def pytest_configure(config):
    folder, patch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True), pytest.MonkeyPatch()
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
    for name, value in strict_kernel_environment(folder.name).items():
        patch.setenv(name, value)
    patch.setenv("ONELIB_CACHE", f"{folder.name}/cache")  # a reader's own tables and books would change the results
    caches.store(compiling._marker(), b"")  # so that clicks wait for the compiler, and answer the same in every run
    if sys.dont_write_bytecode:  # as in many containers: each kernel would spend seconds compiling pandas and the rest
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("PYTHONPYCACHEPREFIX", f"{folder.name}/bytecode")


def pytest_collection_finish():
    # Or Python goes through the libraries' million objects again and again, looking for garbage.
    gc.freeze()
    gc.set_threshold(50_000)


class _LoggedErrors(logging.Handler):
    def __init__(self):
        super().__init__()
        self.errors = []

    def emit(self, record):
        if record.exc_info and record.name.startswith(("traitlets", "Comm", "comm")):
            self.errors.append(record.exc_info[1])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Outside a kernel, ipywidgets only logs what a callback raises."""
    logged = _LoggedErrors()
    logging.getLogger().addHandler(logged)
    try:
        result = yield
    finally:
        logging.getLogger().removeHandler(logged)
    if logged.errors:
        raise AssertionError(f"A widget callback raised {logged.errors[0]!r}") from logged.errors[0]
    return result
