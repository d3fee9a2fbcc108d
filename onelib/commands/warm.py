"""`onelib warm`: doing now all the work that would otherwise slow a first use."""

import argparse

from onelib.core import caches, compiling

SUMMARY = "compile the fast code and build the tables now, rather than on first use"


def add_arguments(_: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(_: argparse.Namespace) -> int:
    warm()
    return 0


def warm() -> None:
    from onelib.doubleup import warming as doubleup
    from onelib.oneup import warming as oneup

    with caches.sharing() as unshared:
        print("Compiling ONE UP's searches and building its distance tables", flush=True)
        oneup.warm()
        print("Compiling Double Up's simulator and adviser", flush=True)
        doubleup.warm()
        compiling.mark_compiled()
    if unshared:
        print(f"This account cannot write to {caches.PACKAGE}, so the work will not serve other accounts.")
    import matplotlib.font_manager  # noqa: F401  (the first import builds matplotlib's list of fonts)
