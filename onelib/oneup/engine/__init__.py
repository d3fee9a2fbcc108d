"""The rules of ONE UP, to read beside the rulebook. Start at state.py."""

__all__: list[str] = []
