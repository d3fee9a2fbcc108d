"""`onelib lab`: the notebooks in JupyterLab."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from onelib.commands import materials
from onelib.commands.servers import add_server_arguments, address, merged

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
    open_lab(args.folder, args.port, not args.no_browser, args.settings)
    return 0


def open_lab(folder: Path | None, port: int | None, browser: bool, settings: Sequence[str]) -> None:
    if folder is None and materials.is_checkout():
        folder = materials.source_folder()
    else:
        folder = (folder or Path("onelib-notebooks")).expanduser().resolve()
        for name in materials.copy_to(folder):
            print(f"Kept your {name}. Delete or rename it to get a fresh copy.")
    print(f"Your notebooks are in {folder / 'notebooks'}", flush=True)

    searched = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_OUR_CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, searched))
    from jupyterlab.labapp import LabApp

    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{materials.FIRST_NOTEBOOK}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    LabApp.launch_instance(merged([*options, *address("ServerApp", port, browser)], settings))
