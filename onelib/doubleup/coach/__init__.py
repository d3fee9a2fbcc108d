"""Reviews and puzzles. They need only the standard library, and use the compiled simulator where there is one."""

__all__: list[str] = []
