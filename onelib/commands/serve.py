"""Starting JupyterLab or Voila, on this machine only."""

import importlib.util
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from onelib.commands import materials

LOOPBACK = "127.0.0.1"

_PLAY_NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 4,
    "metadata": {
        "title": "ONE UP and Double Up",
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    },
    "cells": [
        {
            "cell_type": "code",
            "source": "from onelib.widgets.play_page import play_page\nplay_page()",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
    ],
}


def open_lab(folder: Path | None, port: int | None, browser: bool, settings: Sequence[str]) -> None:
    if folder is None and materials.is_checkout():
        folder = materials.source_folder()
    else:
        folder = (folder or Path("onelib-notebooks")).expanduser().resolve()
        for name in materials.copy_to(folder):
            print(f"Kept your {name}. Delete or rename it to get a fresh copy.")
    print(f"Your notebooks are in {folder / 'notebooks'}", flush=True)

    from jupyterlab.labapp import LabApp

    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{materials.FIRST_NOTEBOOK}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    LabApp.launch_instance(_merged([*options, *_address("ServerApp", port, browser)], settings))


def open_play(port: int | None, browser: bool, settings: Sequence[str]) -> None:
    if not importlib.util.find_spec("voila"):
        raise ValueError('play needs Voila. In the project\'s folder, run: pip install ".[play]"')

    from voila.app import Voila

    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "play.ipynb")
        page.write_text(json.dumps(_PLAY_NOTEBOOK))
        Voila.launch_instance([str(page), *_merged(_address("Voila", port, browser), settings)])


def _address(app: str, port: int | None, browser: bool) -> list[str]:
    return [f"--{app}.ip={LOOPBACK}", *([f"--port={port}"] if port else []), *([] if browser else ["--no-browser"])]


def _merged(ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """Jupyter refuses a setting that is given twice, so the user's replaces ours."""
    return list({option.partition("=")[0]: option for option in (*ours, *theirs)}.values())
