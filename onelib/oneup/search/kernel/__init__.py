"""Compiled search for ONE UP, on bit masks. Nothing here is public; the readable engine stays the authority."""

__all__: list[str] = []
