"""The coach: a review of a game, a ladder of puzzles, and advice at a real table."""

__all__: list[str] = []
