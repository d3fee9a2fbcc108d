"""Pictures and words for Double Up."""

__all__: list[str] = []
