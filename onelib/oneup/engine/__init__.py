"""The rules of ONE UP, to read beside the rulebook. Start at state.py."""
