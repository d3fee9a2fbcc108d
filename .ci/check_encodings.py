"""Find text that is read or written in the machine's own encoding, which on Windows is not UTF-8.

Ruff's rule for this sees only what it can tell is a Path, so it passes `(folder / name).read_text()`.
"""

import ast
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
FOLDERS = (".ci", "figures", "onelib", "tests")
ENCODING_ARGUMENT = {"read_text": 0, "write_text": 1}


def lacks_encoding(call):
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    if "encoding" in keywords or None in keywords:
        return False
    name = getattr(call.func, "attr", "")
    if name in ENCODING_ARGUMENT:
        return len(call.args) <= ENCODING_ARGUMENT[name]
    if name == "open" and call.args:
        return getattr(call.args[0], "value", None) in ("r", "w", "a", "x")
    return name in ("run", "check_output", "Popen") and "text" in keywords


def faults():
    for path in sorted(path for folder in FOLDERS for path in (CHECKOUT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and lacks_encoding(node):
                yield path, node


if __name__ == "__main__":
    found = [f'{path.relative_to(CHECKOUT)}:{call.lineno}: give encoding="utf-8"' for path, call in faults()]
    sys.exit("\n".join(found) or 0)
