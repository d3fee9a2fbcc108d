"""What people click, as markup and actions. A panel needs no Jupyter: a host shows it."""

__all__: list[str] = []
