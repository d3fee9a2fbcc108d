"""Tasks, reviews and progress, for any game."""
