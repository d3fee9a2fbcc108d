"""The notebooks, the manual and their pictures: where they are, and how a reader gets copies to work on."""

from pathlib import Path

from onelib.commands.folders import OutputFolder

FIRST_NOTEBOOK = "notebooks/00_start_here.ipynb"
COPIES = Path("onelib-notebooks")  # where a reader's copies go, unless they say otherwise
HANDOUT_NOTE = "STUDENTS.md"  # marks a folder that `onelib handout` wrote
TEACHERS_PAGE = "docs/teaching.md"  # it holds the answer key

_MAINTAINERS_PAGES = ("docs/architecture.md", "docs/changelog.md", "docs/performance.md", "docs/site.md")
_PACKAGE = Path(__file__).resolve().parents[1]
_PATTERNS = ("notebooks/*.ipynb", "docs/*.md", "figures/*.png")
_MANIFEST = ".onelib-copies.json"


def is_checkout() -> bool:
    return not (_PACKAGE / "bundled").is_dir()


def source_folder() -> Path:
    return _PACKAGE.parent if is_checkout() else _PACKAGE / "bundled"


def source_files() -> dict[str, Path]:
    """Every file, by its path under the source folder. Copies keep that layout, so that links still work."""
    return files_in(source_folder())


def public_files() -> dict[str, Path]:
    """What anyone may be shown: neither the teacher's page nor the maintainers'."""
    return {name: path for name, path in source_files().items() if name not in (TEACHERS_PAGE, *_MAINTAINERS_PAGES)}


def files_in(root: Path) -> dict[str, Path]:
    return {path.relative_to(root).as_posix(): path for pattern in _PATTERNS for path in sorted(root.glob(pattern))}


def copies_near(here: Path) -> Path | None:
    """The reader's copies, if `here` is inside their folder, or is where `onelib` made it."""
    folders = (here / COPIES, here, *here.parents)
    return next((each for each in folders if (each / _MANIFEST).exists() or (each / HANDOUT_NOTE).exists()), None)


def copy_to(folder: Path) -> list[str]:
    """Copy what is missing, and update copies that nobody has touched. Returns the edited files, left as they are."""
    if (folder / HANDOUT_NOTE).exists():
        return []  # our copies would bring the answers back
    copies = OutputFolder(folder, _MANIFEST)
    files = {name: path.read_bytes() for name, path in source_files().items()}
    edited = copies.users_files(files)
    copies.write(files, keep=edited)
    return edited
