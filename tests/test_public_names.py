"""What the notebooks and the manual use is public, so that later releases must keep it."""

import ast
import doctest
import importlib
import pkgutil
import re
from collections import defaultdict
from types import ModuleType

import nbformat
import pytest

import onelib
from tests.harness.kernels import ROOT
from tests.test_docs import EXAMPLE, NOTEBOOKS, PAGES, by_name


def code_of(path):
    if path.suffix == ".ipynb":
        return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code")
    blocks = EXAMPLE.findall(path.read_text(encoding="utf-8"))
    return "\n".join(code if language == "python" else doctest.script_from_examples(code) for language, code in blocks)


def names_used(code):
    """Each module of ours, with a name that the code takes from it."""
    nodes, modules = list(ast.walk(ast.parse(code))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("onelib"):
            module = __import__(node.module, fromlist=[alias.name for alias in node.names])
            for alias in node.names:
                if isinstance(found := getattr(module, alias.name), ModuleType):
                    modules[alias.asname or alias.name] = found
                else:
                    yield module, alias.name
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            yield modules[node.value.id], node.attr


def private_names(code):
    return {
        f"{module.__name__}.{name}" for module, name in names_used(code) if name not in getattr(module, "__all__", ())
    }


@by_name(NOTEBOOKS + [page for page in PAGES if EXAMPLE.search(page.read_text(encoding="utf-8"))])
def test_only_public_names_are_taught(path):
    assert private_names(code_of(path)) == set()


def test_a_private_name_is_noticed():
    code = "from onelib.oneup import book\nfrom onelib.core.checks import quote\nbook.lookup, book.DATA"
    assert private_names(code) == {"onelib.oneup.book.DATA", "onelib.core.checks.quote"}


@pytest.mark.parametrize(
    "name", [found.name for found in pkgutil.walk_packages(onelib.__path__, "onelib.") if found.ispkg]
)
def test_each_package_says_what_it_offers(name):
    package = importlib.import_module(name)
    assert [offered for offered in getattr(package, "__all__", ()) if not hasattr(package, offered)] == []


def test_no_two_unrelated_classes_share_a_name():
    homes = defaultdict(list)
    for path in sorted((ROOT / "onelib").rglob("*.py")):
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text(encoding="utf-8"), re.MULTILINE):
            homes[name].append(path.relative_to(ROOT / "onelib").parts)
    # Each game has its own of these, and a widget is named after what it shows.
    twins = {"Move", "OwnComponent", "Rules", "Stage", "State", "StateFields"}
    shared = {name for name, paths in homes.items() if sum(parts[0] != "widgets" for parts in paths) > 1}
    assert shared == twins
