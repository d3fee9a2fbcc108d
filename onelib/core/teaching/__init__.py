"""What both games teach with: exercises, reviews and a search of the rulings."""

__all__: list[str] = []
