"""Real JupyterLab on loopback, driven through Chromium."""

import json
import os
import secrets
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from tests.harness.kernels import ROOT, strict_kernel_environment
from tests.harness.servers import PATIENCE, free_port, request, serving

KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Filtering requests in Playwright would do this too, but would turn off the browser's caches.
LOOPBACK_ONLY = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


def chromium_path():
    """The headless shell comes first: the whole browser spends over a second on the toolbar of each new window."""
    return next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None)


def notebook_path(number):
    return next((ROOT / "notebooks").glob(f"{number}*.ipynb"))


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET + LOOPBACK_ONLY)
        try:
            yield browser
        finally:
            browser.close()


def loopback_page(browser, width=1280, height=900, **options):
    """A page in a context of its own, which can reach nothing but this machine."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    context.set_default_timeout(PATIENCE * 1000 / 5)
    return context.new_page()


class Lab:
    """One JupyterLab server, as `onelib` starts it. `open` gives a Playwright page on a notebook that has been run."""

    def __init__(self, browser, folder):
        self.browser, self.folder = browser, Path(folder)
        self.port, self.token = free_port(), secrets.token_hex(16)
        self.error_log, self.progress = self.folder / "errors.txt", self.folder / "progress"
        self._pages = []  # each with whether its settings are the usual ones
        self._spare = None  # JupyterLab takes seconds to load, so a page is emptied and used again

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def open(self, notebook, *, run=True, dark=False, width=1280, height=900, windowing=False):
        """`notebook` is a notebook's number, such as "01", or a list of code cells.

        Without Lab's usual `windowing`, every cell is in the page at once, so a test can reach it without scrolling.
        """
        folder = self.folder / "files" / secrets.token_hex(4)
        folder.mkdir(parents=True)
        if isinstance(notebook, str):
            path = Path(shutil.copy(notebook_path(notebook), folder))
        else:
            path = folder / "scratch.ipynb"
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
            cells = [nbformat.v4.new_code_cell(source) for source in notebook]
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        address = f"{folder.name}/{path.name}"
        if self._spare and not (dark or windowing):
            page, self._spare = self._spare, None
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("async path => void await jupyterapp.commands.execute('docmanager:open', {path})", address)
        else:
            self._write_setting("apputils-extension/themes", {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"})
            self._write_setting("notebook-extension/tracker", {} if windowing else {"windowingMode": "none"})
            page = loopback_page(self.browser, width, height, permissions=["clipboard-read", "clipboard-write"])
            page.goto(self.url(f"lab/workspaces/{folder.name}/tree/{address}"))
        self._pages.append((page, not (dark or windowing)))
        wait_until_open(page)
        if run:
            run_all(page)
        return page

    def close_pages(self):
        """Close every notebook and its kernel, and drop the progress. Raises if a cell or a callback raised."""
        while self._pages:
            page, is_usual = self._pages.pop()
            if is_usual and not self._spare:
                page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(document => document.dispose())")
                self._spare = page
            else:
                page.context.close()
        had_raised = self.error_log.exists()
        for session in json.load(request(self.url("api/sessions"))):
            request(self.url(f"api/sessions/{session['id']}"), "DELETE")
        shutil.rmtree(self.progress, ignore_errors=True)
        if self.error_log.exists():
            errors = self.error_log.read_text(encoding="utf-8")
            self.error_log.unlink()
            if had_raised or "KeyboardInterrupt" not in errors:  # closing a kernel interrupts a search in hand
                raise AssertionError(f"The kernel raised:\n{errors}")

    def _write_setting(self, plugin, values):
        path = self.folder / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")

    @contextmanager
    def running(self):
        (self.folder / "files").mkdir(parents=True, exist_ok=True)
        environment = os.environ | strict_kernel_environment(self.folder)
        environment |= {
            "JUPYTERLAB_SETTINGS_DIR": str(self.folder / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(self.folder / "workspaces"),
            "JUPYTER_RUNTIME_DIR": str(self.folder / "runtime"),
            "ONELIB_TEST_ERROR_LOG": str(self.error_log),
            "ONELIB_PROGRESS": str(self.progress),
        }
        command = [
            *(sys.executable, "-m", "onelib", "lab", "--no-browser"),
            f"--port={self.port}",
            f"--IdentityProvider.token={self.token}",
            f"--ServerApp.root_dir={self.folder / 'files'}",
            "--ServerApp.port_retries=0",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        with serving(command, self.url("api/status"), self.folder / "lab.log", env=environment):
            yield self
            if self._spare:
                self._spare.context.close()
                self._spare = None


def wait_until_open(page):
    wait_until_idle(page)
    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def wait_until_idle(page):
    ready = f"{KERNEL}?.status === 'idle' && {KERNEL}?.connectionStatus === 'connected'"
    page.wait_for_function(ready, timeout=PATIENCE * 1000)


def run_all(page):
    """Run every cell, and return once they are done and their widgets are drawn."""
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    wait_until_idle(page)
    page.wait_for_function(
        "[...document.querySelectorAll('.jp-OutputArea-output')].every(o => !o.innerText.includes('Loading widget'))"
    )
