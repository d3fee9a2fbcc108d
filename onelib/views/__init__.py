"""Pure functions from states and results to SVG and matplotlib figures."""

__all__: list[str] = []
