"""`onelib handout`: a student's copy of the notebooks, with no answers in it."""

import argparse
import json
import os
import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from onelib.commands import materials
from onelib.commands.folders import OutputFolder, checksum
from onelib.commands.student_code import without_answers
from onelib.core.files import decode, read_at_most
from onelib.core.words import listing
from onelib.homework.courses import read_course
from onelib.learn.lesson_files import MAX_BYTES

SUMMARY = "write a student's copy of the notebooks, without the answers"

# These work on Markdown, which an HTML parser would not give back as it was.
_FOLDED_ANSWER = re.compile(r"<details>\s*<summary>(?:<\w+>)*\s*(?:Answer|Solution).*?</details>", re.DOTALL | re.I)
_LINK = re.compile(r"!?\[([^\]]*)\]\(([^)\s:#]+)(?:#[^)\s]*)?\)")
_NAMED_FILE = re.compile(r"""(?=["']([^"'\n]+)["'])|^(?:from|import) (\w+)""", re.MULTILINE)
_COURSE = re.compile(rb"\[\[ *chapter")
_KEY = b"onelib-progress"  # begins a homework file, which also quotes its courses
_HAS_HOMEWORK = re.compile(r"\b(Predict|Course|Check|Check\.exercise)\(")
_MOST_FILES = 2_000
_HAND_IN = "# Hand in your homework\nfrom onelib import widgets\n\nwidgets.HandIn()"
_README = """# Your copy of the lessons

1. Install onelib as your teacher says.
2. In this folder, run `onelib --folder .`, and open the notebook that you were set.
3. Choose **Run > Run All Cells**, and work down from the top. Your bets and tries are kept as you go.
4. At the end of the notebook, type your name, press **Download my homework**, and send your teacher that file.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to write it")
    parser.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="your own notebooks and courses, in place of ours"
    )


def run(args: argparse.Namespace) -> int:
    folder = OutputFolder(args.folder.expanduser(), ".onelib-handout.json", _is_from_the_first_handout)
    sources = _own_files(args.source.expanduser(), folder.path) if args.source else materials.public_files()
    files = student_files(sources, is_ours=not args.source)
    folder.check(dict.fromkeys([*materials.source_files(), *sources], b"") | files)  # copies would add the answers
    folder.write(files)
    print(f"The students' copy is in {folder.path}. Its {materials.HANDOUT_NOTE} says how to begin and how to hand in.")
    if args.source:
        print(f"It holds {listing(sorted(files))}.")
        if left_out := sorted(sources.keys() - files.keys()):
            print(f"Left out, as homework or as not named in any notebook: {listing(left_out[:20])}.")
    return 0


def student_files(sources: dict[str, Path], *, is_ours: bool) -> dict[str, bytes]:
    """The notebooks and courses, the pages and files that the notebooks name, and those pages' pictures."""
    sources = {name: path for name, path in sources.items() if _KEY not in read_at_most(path, 200)}
    notebooks, courses, names = {}, {}, dict[str, str]()
    for name, path in sources.items():
        try:
            if path.suffix == ".ipynb":
                notebooks[name] = _without_answers(path, None if is_ours else names)
            elif path.suffix not in (".md", ".py") and _COURSE.search(
                read_at_most(path, MAX_BYTES).replace(b"\0", b"")
            ):
                courses[name] = read_course(path.read_bytes()).for_students()
        except ValueError as error:
            raise ValueError(f"{path}: {error} Nothing was written.") from None
    if not (notebooks or courses):
        raise ValueError("That folder holds no notebook and no lessons file.")
    prose = [
        (name, cell) for name, each in notebooks.items() for cell in each["cells"] if cell["cell_type"] == "markdown"
    ]
    wanted = {target for name, cell in prose for target in _targets(name, cell["source"])}
    for name, notebook in () if is_ours else notebooks.items():
        text = "\n".join(cell["source"] for cell in notebook["cells"])
        named = (found[1] or f"{found[2]}.py" for found in _NAMED_FILE.finditer(text))
        wanted.update(_beside(name, file) for file in named)
    pages = {name: decode(sources[name].read_bytes()) for name in wanted & sources.keys() if name.endswith(".md")}
    pages = {name: _FOLDED_ANSWER.sub("", text) for name, text in pages.items()}
    wanted |= {target for name, text in pages.items() for target in _targets(name, text) if not target.endswith(".md")}
    others = {name: sources[name].read_bytes() for name in wanted & sources.keys() - {*notebooks, *courses, *pages}}

    kept = {*notebooks, *courses, *pages, *others}
    for name, cell in prose:
        cell["source"] = _without_dead_links(name, cell["source"], kept)
    texts = {name: json.dumps(notebook, indent=1, ensure_ascii=False) + "\n" for name, notebook in notebooks.items()}
    texts |= {name: _without_dead_links(name, text, kept) for name, text in pages.items()} | courses
    return {name: text.encode() for name, text in (texts | {materials.HANDOUT_NOTE: _README}).items()} | others


def _own_files(source: Path, target: Path) -> dict[str, Path]:
    """All but the hidden ones, such as Jupyter's checkpoints, and any hand-out that lies among them."""
    if not source.is_dir() or source.resolve().is_relative_to(target.resolve()):
        raise ValueError(f"--from must name a folder that is outside the students' copy, and {source} is not one.")
    found: dict[str, Path] = {}
    for folder, folders, names in os.walk(source):
        inside = (name for name in folders if not Path(folder, name, materials.HANDOUT_NOTE).exists())
        folders[:] = sorted(name for name in inside if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        found |= {path.relative_to(source).as_posix(): path for path in paths}
        if len(found) > _MOST_FILES:
            raise ValueError(f"{source} holds over {_MOST_FILES:,} files. Name the folder that has only your lessons.")
    return found


def _is_from_the_first_handout(content: bytes) -> bool:
    """It had no manifest, so its checksums are kept here."""
    return checksum(content) in Path(__file__).with_name("first-handout.sha256").read_text(encoding="ascii")


def _without_answers(path: Path, names: dict[str, str] | None) -> dict[str, Any]:
    """`names` is for `student_code.without_answers`, or None if the code holds no answers of its own."""
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        cells = [cell | {"source": "".join(cell["source"]).replace("\r\n", "\n")} for cell in notebook["cells"]]
    except (ValueError, KeyError, TypeError):
        raise ValueError("It is not a notebook, or is a damaged one.") from None
    if names is not None:
        sources = {number: cell["source"] for number, cell in enumerate(cells, 1) if cell["cell_type"] == "code"}
        for number, source in without_answers(sources, names).items():
            cells[number - 1]["source"] = source
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    if _HAS_HOMEWORK.search(code) and "HandIn(" not in code:
        hidden = {"jupyter": {"source_hidden": True}}
        has_ids = {"id": "hand-in"} if "id" in cells[0] else {}
        cells.append({"cell_type": "code", **has_ids, "metadata": hidden, "source": _HAND_IN})
    for cell in cells:
        cell["metadata"] = {key: value for key, value in cell["metadata"].items() if key in ("jupyter", "tags")}
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            cell["source"] = _FOLDED_ANSWER.sub("", cell["source"]).strip()
    kernel = {key: value for key, value in notebook["metadata"].items() if key in ("kernelspec", "language_info")}
    return notebook | {"cells": [cell for cell in cells if cell["source"]], "metadata": kernel}


def _beside(name: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link)))


def _targets(name: str, text: str) -> list[str]:
    return [_beside(name, link[2]) for link in _LINK.finditer(text)]


def _without_dead_links(name: str, text: str, kept: set[str]) -> str:
    return _LINK.sub(lambda link: link[0] if _beside(name, link[2]) in kept else link[1], text)
