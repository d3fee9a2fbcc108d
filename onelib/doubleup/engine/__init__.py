"""The rules of Double Up, to read beside the rulebook. Start at state.py."""
