"""`onelib export`: the notebooks and the manual as HTML."""

import argparse
from pathlib import Path

from onelib.commands import materials
from onelib.commands.folders import OutputFolder

SUMMARY = "write the notebooks and the manual as HTML that reads offline"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path("onelib-html"), help="where to write (default: ./onelib-html)"
    )
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="FOLDER",
        help="where your copies are (default: the folder that you are in, ./onelib-notebooks, or the originals)",
    )


def run(args: argparse.Namespace) -> int:
    from onelib.commands import html_pages

    source = args.source.expanduser().resolve() if args.source else materials.copies_near(Path.cwd())
    if source and source.name == "notebooks" and not (source / "notebooks").is_dir():
        source = source.parent
    if source and not any(source.glob("notebooks/*.ipynb")):
        raise ValueError(f"There are no notebooks in {source / 'notebooks'}.")
    if source or materials.is_checkout():
        print(f"Exporting the notebooks in {(source or materials.source_folder()) / 'notebooks'}, as last saved.")
    else:
        print("Exporting the original notebooks. For copies that you have edited, add --from FOLDER.")
    folder = OutputFolder(args.folder.expanduser(), ".onelib-export.json", html_pages.is_ours)
    pages, unread = html_pages.rendered(_sources(source))
    folder.write(pages, keep=unread)
    print(f"Open {folder.path / 'index.html'}")
    if unread:
        raise ValueError(" ".join(unread.values()))
    return 0


def _sources(copies: Path | None) -> dict[str, Path]:
    """A reader's copies take the place of ours. Beside a handout ours are left out, since they hold the answers."""
    if copies is None:
        return materials.source_files()
    ours = {} if (copies / materials.HANDOUT_NOTE).exists() else materials.source_files()
    return ours | materials.files_in(copies)
