"""Refresh the notebooks' stored outputs, the rules pages and every picture in figures/.

python figures/refresh.py            everything (the screenshot needs `chromium` on PATH)
python figures/refresh.py 02 rules   only these: notebook numbers, "rules" or "screenshot"

The kernels keep no progress, so nobody's bets or games are read, changed or stored in an output.
"""

import base64
import os
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
FIGURES = ROOT / "figures"
sys.path.insert(0, str(ROOT))

from onelib.core.files import write_whole  # noqa: E402
from tests.harness.kernels import strict_kernel_environment  # noqa: E402
from tests.harness.stored import code_digest  # noqa: E402

# A stored widget has no kernel behind it, and an untrusted notebook shows no SVG: the PNG stands in for both.
# A result that waits for a bet has a fold, in Markdown, with the PNG inside.
REPLACED_BY_PNG = ("application/vnd.jupyter.widget-view+json", "image/svg+xml", "text/html")


def refresh_notebook(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            store_widget_state=False,
            record_timing=False,
            coalesce_streams=True,
            timeout=900,
        )
        client.execute(cwd=folder, env=os.environ | strict_kernel_environment(folder))
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            keep_readable_outputs(cell)
            save_tagged_figure(cell)
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
        "onelib": {"outputs_from_code": code_digest(notebook)},
    }
    write_whole(path, f"{nbformat.writes(nbformat.from_dict(notebook))}\n".encode())


def keep_readable_outputs(cell: nbformat.NotebookNode) -> None:
    # Progress bars redraw with carriage returns. Warnings stay, so that a test can object to them.
    for output in cell.outputs:
        if output.output_type == "stream":
            output.text = re.sub(r".*\r", "", output.text)
    cell.outputs = [output for output in cell.outputs if output.get("text") != ""]
    for output in cell.outputs:
        if output.get("data", {}).keys() & {"image/png", "text/markdown"}:
            for kind in REPLACED_BY_PNG:
                output.data.pop(kind, None)


def save_tagged_figure(cell: nbformat.NotebookNode) -> None:
    for tag in cell.metadata.get("tags", []):
        if tag.startswith("figure:"):
            pictures = [picture for output in cell.outputs for picture in pictures_in(output.get("data", {}))]
            write_whole(FIGURES / f"{tag.removeprefix('figure:')}.png", base64.b64decode(pictures[0]))


def pictures_in(data: dict[str, str]) -> list[str]:
    folded = re.findall(r"data:image/png;base64,([^\"]+)", data.get("text/markdown", ""))
    return [data["image/png"]] if "image/png" in data else folded


def refresh_rules() -> None:
    from figures import rules_pages

    for name, text in rules_pages.pages().items():
        write_whole(ROOT / "docs" / name, text.encode())
    for name, picture in rules_pages.pictures().items():
        write_whole(FIGURES / name, picture)


def refresh_screenshot() -> None:
    from tests.browser.screenshot import take_screenshot

    take_screenshot(FIGURES / "jupyterlab.png")


def main(wanted: list[str]) -> None:
    notebooks = {path.name[:2]: path for path in sorted((ROOT / "notebooks").glob("*.ipynb"))}
    others = {"rules": refresh_rules, "screenshot": refresh_screenshot}
    if unknown := [name for name in wanted if name not in notebooks | others]:
        sys.exit(f"There is nothing called {', '.join(unknown)}. Choose from {', '.join(notebooks | others)}.")
    for name in wanted or notebooks | others:
        print(f"Refreshing {name}", flush=True)
        if name in notebooks:
            refresh_notebook(notebooks[name])
        else:
            others[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
