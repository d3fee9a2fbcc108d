"""Telling whether a notebook's stored outputs came from the code that it holds now."""

import hashlib
import json


def code_digest(notebook):
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return hashlib.sha256(json.dumps(code).encode()).hexdigest()
