"""In a fresh install: COMMAND opens JupyterLab on the first notebook, and the notebooks that match PATTERN run in it.

Their kernels are left running, as a reader leaves them, and all must stay within Binder's memory.

python check_install.py PATTERN COMMAND...
"""

import json
import os
import runpy
import secrets
import sys
import tempfile
import threading
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
from jupyter_client import BlockingKernelClient

# By path, for with the checkout on sys.path its onelib would hide the installed one.
CHECKOUT = Path(__file__).resolve().parents[1]
kernels = runpy.run_path(str(CHECKOUT / "tests/harness/kernels.py"))
servers = runpy.run_path(str(CHECKOUT / "tests/harness/servers.py"))
BINDER_MEGABYTES = 2147  # mybinder.org's limit of 2 GiB


def main(pattern, *command):
    port, token = servers["free_port"](), secrets.token_hex(16)
    address = f"http://127.0.0.1:{port}/{{}}?token={token}"
    options = ["--no-browser", f"--port={port}", f"--IdentityProvider.token={token}"]
    with tempfile.TemporaryDirectory() as scratch:
        errors = Path(scratch, "errors.txt")
        environment = os.environ | kernels["strict_kernel_environment"](scratch)
        environment |= {"JUPYTER_RUNTIME_DIR": scratch, "ONELIB_PROGRESS": "off", "ONELIB_TEST_ERROR_LOG": str(errors)}
        log = Path(scratch, "lab.log")
        with servers["serving"]([*command, *options], address.format(""), log, env=environment) as server:
            landing = servers["request"](address.format("")).url
            assert "/lab/tree/notebooks/00_start_here.ipynb" in landing, landing
            samples, done = [], threading.Event()
            threading.Thread(target=watch_memory, args=(server.pid, samples, done), daemon=True).start()
            for name in sorted(path.name for path in CHECKOUT.glob(f"notebooks/{pattern}.ipynb")):
                run_notebook(f"notebooks/{name}", address, scratch)
                print(f"{name} runs; the most memory so far is {max(samples):.0f} MB", flush=True)
            done.set()
        assert not errors.exists(), errors.read_text(encoding="utf-8")
        assert max(samples) < BINDER_MEGABYTES


def run_notebook(path, address, runtime):
    cells = json.load(servers["request"](address.format(f"api/contents/{path}")))["content"]["cells"]
    session = json.dumps({"path": path, "type": "notebook", "kernel": {"name": "python3"}}).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    kernel = json.load(direct.open(address.format("api/sessions"), session))["kernel"]["id"]
    client = BlockingKernelClient(connection_file=str(Path(runtime, f"kernel-{kernel}.json")))
    client.load_connection_file()
    client.start_channels(hb=False)  # a kernel that is still starting has no heartbeat
    try:
        client.wait_for_ready(timeout=300)
        for cell in cells:
            if cell["cell_type"] == "code":
                reply = client.execute_interactive(cell["source"], timeout=900, output_hook=lambda _: None)["content"]
                assert reply["status"] == "ok", "\n".join([path, *reply.get("traceback", [])])
    finally:
        client.stop_channels()


def watch_memory(pid, samples, done):
    """The resident memory of the server and all its kernels, in which shared pages count for each."""
    server = psutil.Process(pid)
    while not done.wait(0.1):
        with suppress(psutil.Error):
            samples.append(sum(each.memory_info().rss for each in (server, *server.children(recursive=True))) / 1e6)


if __name__ == "__main__":
    main(*sys.argv[1:])
