"""`onelib play`: the games as a page with no code showing."""

import argparse
import importlib.util
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from onelib.commands.servers import add_server_arguments, address, merged

SUMMARY = "serve both games and the course as a page with no code showing"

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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_server_arguments(parser)
    parser.set_defaults(settings=[])


def run(args: argparse.Namespace) -> int:
    open_play(args.port, not args.no_browser, args.settings)
    return 0


def open_play(port: int | None, browser: bool, settings: Sequence[str]) -> None:
    if not importlib.util.find_spec("voila"):
        raise ValueError('play needs Voila. In the project\'s folder, run: pip install ".[play]"')

    from voila.app import Voila

    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "play.ipynb")
        page.write_text(json.dumps(_PLAY_NOTEBOOK), encoding="utf-8")
        Voila.launch_instance([str(page), *merged(address("Voila", port, browser), settings)])
