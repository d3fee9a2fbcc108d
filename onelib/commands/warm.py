"""Doing now all the work that would otherwise slow a first use."""


def warm() -> None:
    from onelib.doubleup import warming as doubleup
    from onelib.oneup import warming as oneup

    print("Compiling ONE UP's searches and building its distance tables", flush=True)
    oneup.warm()
    print("Compiling Double Up's simulator and adviser", flush=True)
    doubleup.warm()
    import matplotlib.font_manager  # noqa: F401  (the first import builds matplotlib's list of fonts)
