"""`onelib lab`: the notebooks in JupyterLab."""

import argparse
import os
from pathlib import Path

from onelib.commands import LOOPBACK, add_server_arguments, materials
from onelib.core import compiling

SUMMARY = "open the notebooks in JupyterLab (the default)"

# Without this, Jupyter's question about its news covers a newcomer's first screen.
_OUR_CONFIG = Path(__file__).with_name("jupyter_config")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        type=Path,
        help="where your copies of the notebooks go (default: ./onelib-notebooks; a checkout uses its own)",
    )
    add_server_arguments(parser)
    parser.set_defaults(settings=[])


def run(args: argparse.Namespace) -> int:
    if args.folder is None and materials.is_checkout():
        folder = materials.source_folder()
    else:
        folder = (args.folder or materials.COPIES).expanduser().resolve()
        for name in materials.copy_to(folder):
            print(f"Kept your {name}. Delete or rename it to get a fresh copy.")
    print(f"Your notebooks are in {folder}", flush=True)
    compiling.is_compiling()  # starts the compiler in the background, unless its work is done

    searched = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_OUR_CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, searched))
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder}",
        f"--ServerApp.ip={LOOPBACK}",
    ]
    if (folder / materials.FIRST_NOTEBOOK).exists():  # a teacher's own hand-out has none
        options.append(f"--LabApp.default_url=/lab/tree/{materials.FIRST_NOTEBOOK}")
    if args.port:
        options.append(f"--port={args.port}")
    if args.no_browser:
        options.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    # Jupyter refuses a setting that is given twice, so the user's replaces ours.
    by_name = {option.partition("=")[0]: option for option in (*options, *args.settings)}
    LabApp.launch_instance(list(by_name.values()))
    return 0
