"""The panels of Double Up."""

__all__: list[str] = []
