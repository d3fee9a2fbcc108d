"""Pictures and words for ONE UP."""

__all__: list[str] = []
