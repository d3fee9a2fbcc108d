"""The board and the card table, to click. Games, courses, referees and the coach all use them."""

__all__: list[str] = []
