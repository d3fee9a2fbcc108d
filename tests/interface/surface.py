"""What users are shown, as data: each name in an `__all__` with its arguments, those of its members that the README,
the manual or a notebook mentions, and the command line's flags.

`python -m tests.interface.surface` adds today's new names to released.json. It never changes an entry.
"""

import argparse
import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

import nbformat

import onelib
from onelib import cli
from onelib.panels.base import Panel
from tests.harness.kernels import ROOT

RELEASED = Path(__file__).with_name("released.json")


def public_modules():
    """The modules that offer something in an `__all__`."""
    root = Path(onelib.__file__).parent
    for name in ["onelib", *(found.name for found in pkgutil.walk_packages(onelib.__path__, "onelib."))]:
        path = root.joinpath(*name.split(".")[1:])
        source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if re.search(r"^__all__\b.* = ", source.read_text(encoding="utf-8"), re.MULTILINE):
            yield importlib.import_module(name)


def arguments(thing):
    """Each argument as a signature writes it, without its type. None for what is not a function or class of ours."""
    if not (callable(thing) and str(getattr(thing, "__module__", "")).startswith("onelib")):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:  # an exception with no __init__ of its own
        return None
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    written = [re.sub(r"<function (\w+) at \w+>", r"\1", str(parameter))[:80] for parameter in bare]
    named_only = [parameter.kind == parameter.KEYWORD_ONLY for parameter in bare]
    if any(named_only):
        written.insert(named_only.index(True), "*")
    return written


def is_made_by_users(thing):
    """Functions, widgets and a few classes. The other classes are results, whose constructors are internal."""
    is_widget = getattr(thing, "__module__", "").startswith("onelib.widgets")
    return not inspect.isclass(thing) or is_widget or thing.__name__ in ("Match", "Rng", "Rules", "Chart")


def mentioned(root=ROOT):
    """Every word that stands after a dot or opens a piece of code, in what is written for users."""
    pages = [root / "README.md", *(page for page in root.glob("docs/*.md") if page.stem != "architecture")]
    texts = [page.read_text(encoding="utf-8") for page in pages]
    texts += [cell.source for path in root.glob("notebooks/*.ipynb") for cell in nbformat.read(path, 4).cells]
    return set(re.findall(r"[.`](\w+)", "\n".join(texts)))


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("onelib")]
    names = {name for base in ours for name in vars(base)}
    names |= {field.name for field in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else set()
    return {name for name in names if not name.startswith(("_", "do_"))} - (set(dir(Panel)) if Panel in ours else set())


def surface(shown):
    """Of a class's members, it has only those whose names are in `shown`."""
    found = {}
    for module in public_modules():
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{module.__name__}.{name}"] = arguments(thing) if is_made_by_users(thing) else None
            for member in shown.intersection(members(thing)) if inspect.isclass(thing) else ():
                found[f"{module.__name__}.{name}.{member}"] = arguments(getattr(thing, member, None))
    (commands,) = (action for action in cli._parser()._actions if isinstance(action, argparse._SubParsersAction))
    for command, parser in commands.choices.items():
        for action in parser._actions:
            found |= {f"onelib {command} {flag}": None for flag in action.option_strings or [action.dest]}
    return found


def still_takes(old, new):
    """Whether every call that fitted the `old` arguments fits the `new` ones, with the same defaults."""
    if old is None or new is None:
        return old is None
    by_place = old[: old.index("*")] if "*" in old else old

    def is_kept(was, now):
        return now == was or now.startswith(f"{was}=")

    added = [now for now in new if not any(is_kept(was, now) for was in old)]
    return (
        len(new) >= len(by_place)
        and all(map(is_kept, by_place, new))
        and all(was == "*" or any(is_kept(was, now) for now in new) for was in old)
        and all("=" in now or now.startswith("*") for now in added)
    )


def released():
    return json.loads(RELEASED.read_text(encoding="utf-8"))


if __name__ == "__main__":
    entries = surface(mentioned()) | (released() if RELEASED.exists() else {})
    lines = [f"{json.dumps(name)}: {json.dumps(entries[name])}" for name in sorted(entries)]
    RELEASED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
