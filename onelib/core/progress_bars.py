"""One progress bar for notebooks and terminals."""

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(total: int, description: str, *, unit: str = "step", delay: float = 1.0) -> "tqdm[Any]":
    """A text bar that shows only once `delay` seconds have passed, and clears itself when closed."""
    from tqdm import tqdm  # not at the top, since a browser has none and shows no bar

    is_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    stream = sys.stdout if is_notebook else sys.stderr  # a notebook paints stderr red, even once it is blank
    # Every bar takes the same line, because a notebook cannot move the cursor up to an outer one.
    return tqdm(total=total, desc=description, unit=unit, delay=delay, leave=False, position=0, file=stream)
