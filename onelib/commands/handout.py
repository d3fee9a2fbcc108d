"""`onelib handout`: a student's copy of the notebooks, with no answers in it."""

import argparse
import json
import posixpath
import re
from pathlib import Path
from typing import Any

from onelib.commands import materials
from onelib.commands.folders import OutputFolder, checksum

SUMMARY = "write a student's copy of the notebooks, without the answers"

# These work on Markdown, which an HTML parser would not give back as it was.
_FOLDED_ANSWER = re.compile(r"<details>\s*<summary>(?:<\w+>)*\s*(?:Answer|Solution).*?</details>", re.DOTALL | re.I)
_LINK = re.compile(r"!?\[([^\]]*)\]\(([^)\s:#]+)(?:#[^)\s]*)?\)")
_HAS_HOMEWORK = re.compile(r"\b(Predict|Course|Check\.exercise)\(")
_HAND_IN = "# Hand in your homework\nfrom onelib import widgets\n\nwidgets.HandIn()"
_README = """# Your copy of the lessons

1. Install onelib as your teacher says.
2. In this folder, run `onelib --folder .`, and open the notebook that you were set.
3. Choose **Run > Run All Cells**, and work down from the top. Your bets and tries are kept as you go.
4. At the end of the notebook, type your name, press **Download my homework**, and send your teacher that file.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to write it")


def run(args: argparse.Namespace) -> int:
    folder = OutputFolder(args.folder.expanduser(), ".onelib-handout.json", _is_from_the_first_handout)
    files = student_files()
    folder.check(dict.fromkeys(materials.source_files(), b"") | files)  # a teacher's copies would add the answers
    folder.write(files)
    print(f"The students' copy is in {folder.path}. Its {materials.HANDOUT_NOTE} says how to begin and how to hand in.")
    return 0


def student_files() -> dict[str, bytes]:
    """The notebooks, the pages that they link to, and those pages' pictures."""
    sources = materials.public_files()
    notebooks = {name: _without_answers(path) for name, path in sources.items() if path.suffix == ".ipynb"}
    prose = [
        (name, cell) for name, each in notebooks.items() for cell in each["cells"] if cell["cell_type"] == "markdown"
    ]
    wanted = {target for name, cell in prose for target in _targets(name, cell["source"])} & sources.keys()
    pages = {name: sources[name].read_text(encoding="utf-8") for name in wanted if name.endswith(".md")}
    wanted |= {target for name, text in pages.items() for target in _targets(name, text)} & sources.keys()
    pictures = {name: sources[name].read_bytes() for name in wanted if name.endswith(".png")}

    kept = {*notebooks, *pages, *pictures}
    for name, cell in prose:
        cell["source"] = _without_dead_links(name, cell["source"], kept)
    texts = {name: json.dumps(notebook, indent=1, ensure_ascii=False) + "\n" for name, notebook in notebooks.items()}
    texts |= {name: _without_dead_links(name, text, kept) for name, text in pages.items()}
    return {name: text.encode() for name, text in (texts | {materials.HANDOUT_NOTE: _README}).items()} | pictures


def _is_from_the_first_handout(content: bytes) -> bool:
    """It had no manifest, so its checksums are kept here."""
    return checksum(content) in Path(__file__).with_name("first-handout.sha256").read_text(encoding="ascii")


def _without_answers(path: Path) -> dict[str, Any]:
    notebook: dict[str, Any] = json.loads(path.read_bytes())
    cells = [cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]]
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    if _HAS_HOMEWORK.search(code) and "HandIn(" not in code:
        hidden = {"jupyter": {"source_hidden": True}}
        cells.append({"cell_type": "code", "id": "hand-in", "metadata": hidden, "source": _HAND_IN})
    for cell in cells:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            cell["source"] = _FOLDED_ANSWER.sub("", cell["source"]).strip()
    kernel = {key: value for key, value in notebook["metadata"].items() if key in ("kernelspec", "language_info")}
    return notebook | {"cells": [cell for cell in cells if cell["source"]], "metadata": kernel}


def _target(name: str, link: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), link[2]))


def _targets(name: str, text: str) -> list[str]:
    return [_target(name, link) for link in _LINK.finditer(text)]


def _without_dead_links(name: str, text: str, kept: set[str]) -> str:
    return _LINK.sub(lambda link: link[0] if _target(name, link) in kept else link[1], text)
