"""The manual's page of public names. `python -m tests.interface.reference` writes it."""

import inspect
import re
from importlib import import_module
from pathlib import Path

from onelib import cli
from tests.interface.surface import arguments, is_made_by_users, public_modules

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"

_OPENING = """# Every public name

Later releases keep these names working, with their arguments, and with those attributes and methods that the README,
this manual or a notebook shows. Everything else is internal, a widget's handlers included.
[The changelog](changelog.md) has the exceptions.
`help()` says more about each, and [the library by example](library.md) shows them in use.
`python -m tests.interface.reference` writes this page from the code.
"""


def page():
    """Each thing is described once, under the shortest path that reaches it."""
    sections, homes, longer = [_OPENING], {}, []
    for module in sorted(public_modules(), key=lambda module: (module.__name__.count("."), module.__name__)):
        rows, again, modules, constants = [], [], [], []
        for name in module.__all__:
            thing = getattr(module, name)
            if inspect.ismodule(thing):
                modules.append(name)
            elif not (callable(thing) and str(getattr(thing, "__module__", "")).startswith("onelib")):
                constants.append(name)
            elif homes.setdefault(thing, module) is module:
                rows.append(f"| `{_call(name, thing)}` | {_summary(thing)} |")
            else:
                again.append(name)
        if not rows:
            longer.append(f"| `{module.__name__}` | {_listed([*modules, *constants, *again])} |")
            continue
        lists = {"Modules": modules, "Constants": constants, "Also, as described above": again}
        parts = ["\n".join(["| Name | What it is |", "|---|---|", *rows])]
        parts += [f"{title}: {_listed(names)}." for title, names in lists.items() if names]
        sections.append("\n\n".join([f"## {module.__name__}", *parts]) + "\n")
    sections.append("\n".join(["## Longer paths, and limits\n\n| Module | Names |", "|---|---|", *longer, ""]))
    commands = (f"| `onelib {name}` | {import_module(f'onelib.commands.{name}').SUMMARY} |" for name in cli.COMMANDS)
    table = "\n".join(["| Command | Does |", "|---|---|", *commands])
    return "\n".join([*sections, f"## The command line\n\n{table}\n\n`--help` lists the flags of each.\n"])


def _listed(names):
    return ", ".join(f"`{name}`" for name in names)


def _call(name, thing):
    if not is_made_by_users(thing):
        return name
    return f"{name}({', '.join(argument.partition('=')[0] for argument in arguments(thing) or ())})"


def _summary(thing):
    opening = " ".join((inspect.getdoc(thing) or "").split("\n\n")[0].split())
    return re.split(r"(?<=[.?])\s+(?=[A-Z`])", opening)[0].replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
