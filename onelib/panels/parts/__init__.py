"""Pieces that the panels of both games are built from."""

__all__: list[str] = []
