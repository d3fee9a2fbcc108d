"""Screenshots of a whole notebook in real JupyterLab, for looking at: python -m tests.browser.look 01 FOLDER"""

import argparse
import tempfile
from pathlib import Path

from tests.browser.lab import Lab, chromium

SCROLLER = "document.querySelector('.jp-NotebookPanel .jp-WindowedPanel-outer')"


def photograph(page, folder, name):
    """Save the notebook a screen at a time, top to bottom."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    page.wait_for_timeout(1500)
    end = "[...document.querySelectorAll('.jp-Notebook .jp-Cell')].at(-1).getBoundingClientRect().bottom"
    page.evaluate(f"{SCROLLER}.scrollTop = 0")
    length, screen = int(page.evaluate(end)), page.evaluate(f"{SCROLLER}.clientHeight")
    for number, top in enumerate(range(0, length, screen - 40)):
        page.evaluate(f"{SCROLLER}.scrollTop = {top}")
        page.wait_for_timeout(300)
        page.screenshot(path=(path := Path(folder, f"{name}-{number:02}.png")))
        print(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number")
    parser.add_argument("folder")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--stored", action="store_true", help="show the stored outputs; run nothing")
    parser.add_argument("--width", type=int, default=1100)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, chromium() as browser, Lab(browser, work).running() as lab:
        page = lab.open(args.number, run=not args.stored, dark=args.dark, width=args.width, height=1600)
        photograph(page, args.folder, f"{args.number}-{'dark' if args.dark else 'light'}-{args.width}")
        lab.close_pages()


if __name__ == "__main__":
    main()
