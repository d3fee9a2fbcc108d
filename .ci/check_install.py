"""In a fresh install: COMMAND opens JupyterLab on the first notebook, and every notebook in FOLDER then runs.

python check_install.py FOLDER COMMAND...
"""

import os
import runpy
import secrets
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

# By path, for with the checkout on sys.path its onelib would hide the installed one.
CHECKOUT = Path(__file__).resolve().parents[1]
kernels = runpy.run_path(str(CHECKOUT / "tests/harness/kernels.py"))
servers = runpy.run_path(str(CHECKOUT / "tests/harness/servers.py"))


def main(folder, *command):
    port, token = servers["free_port"](), secrets.token_hex(16)
    front_door = f"http://127.0.0.1:{port}/?token={token}"
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--no-browser", f"--port={port}", f"--IdentityProvider.token={token}"]
        with servers["serving"]([*command, *options], front_door, Path(scratch, "lab.log")):
            landing = servers["request"](front_door).url
        assert "/lab/tree/notebooks/00_start_here.ipynb" in landing, landing

        notebooks = sorted(Path(folder, "notebooks").glob("*.ipynb"))
        assert [path.name for path in notebooks] == sorted(path.name for path in CHECKOUT.glob("notebooks/*.ipynb"))
        environment = os.environ | kernels["strict_kernel_environment"](scratch)
        for path in notebooks:
            NotebookClient(nbformat.read(path, as_version=4), timeout=900).execute(cwd=path.parent, env=environment)
            print(f"{path.name} runs", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
