"""The harness can fail: errors planted where widgets swallow them must fail a real pytest run."""

import subprocess
import sys

import nbformat

from tests.harness.kernels import ROOT

BUTTON = "b = w.Button(); b.on_click(lambda _: 1 / DIVISOR); b.click()"
PLANTED = {
    "on_click": BUTTON,
    "output": "with w.Output():\n    1 / DIVISOR",
    "interact": "w.interact(lambda x: x / DIVISOR, x=1);",
    "interactive_output": "w.interactive_output(lambda x: x / DIVISOR, {'x': w.IntSlider()})",
}


def write_notebook(path, divisor, cells):
    sources = [f"import ipywidgets as w\nDIVISOR = {divisor}", *cells]
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources]), path)


def test_planted_errors_fail_and_the_same_code_without_them_passes(tmp_path):
    for name, cell in PLANTED.items():
        write_notebook(tmp_path / f"{name}.ipynb", 0, [cell])
    write_notebook(tmp_path / "sound.ipynb", 1, PLANTED.values())
    (tmp_path / "test_plain.py").write_text(
        "import ipywidgets as w\n"
        f"def test_planted():\n    DIVISOR = 0; {BUTTON}\n"
        f"def test_sound():\n    DIVISOR = 1; {BUTTON}\n",
        encoding="utf-8",
    )
    options = ["-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "-n0", "-rA", "-p", "no:cacheprovider"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options, tmp_path],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        encoding="utf-8",
    )
    verdicts = [line.split()[:2] for line in run.stdout.splitlines() if line.startswith(("PASSED ", "FAILED "))]
    assert {name.removesuffix("::").split("::")[-1]: verdict for verdict, name in verdicts} == {
        **{f"{name}.ipynb": "FAILED" for name in PLANTED},
        "sound.ipynb": "PASSED",
        "test_planted": "FAILED",
        "test_sound": "PASSED",
    }, run.stdout
