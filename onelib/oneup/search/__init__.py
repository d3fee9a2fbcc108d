"""Planning turns, proving wins and reading the opening book."""

__all__: list[str] = []
