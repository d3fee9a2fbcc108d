"""What to play and what went wrong: exact with the tables, and estimated without them."""

__all__: list[str] = []
