"""The panels of ONE UP."""

__all__: list[str] = []
