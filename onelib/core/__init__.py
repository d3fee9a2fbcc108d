"""What both games share. Nothing here knows either game."""

__all__: list[str] = []
