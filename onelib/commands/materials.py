"""The notebooks, the manual and their pictures: where they are, and how a reader gets copies to work on."""

import hashlib
import json
from pathlib import Path

from onelib.core.files import write_whole

FIRST_NOTEBOOK = "notebooks/00_start_here.ipynb"
COPIES = Path("onelib-notebooks")  # where a reader's copies go, unless they say otherwise
HANDOUT_NOTE = "STUDENTS.md"  # marks a folder that `onelib handout` wrote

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
    copied, edited = _digests_when_copied(folder), []
    for name, source in source_files().items():
        target, content = folder / name, source.read_bytes()
        present = _digest(target.read_bytes()) if target.exists() else None
        if present not in (None, copied.get(name), _digest(content)):
            edited.append(name)
            continue
        copied[name] = _digest(content)
        if present != copied[name]:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, content)
    write_whole(folder / _MANIFEST, json.dumps(copied, indent=1).encode())
    return edited


def _digests_when_copied(folder: Path) -> dict[str, str]:
    try:
        digests = json.loads((folder / _MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {}  # then every file that differs counts as edited
    return digests if isinstance(digests, dict) else {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
