"""Playing many games: batches, the simple bots, and their compiled twins."""

__all__: list[str] = []
