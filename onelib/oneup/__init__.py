"""ONE UP: slide any bearing to get four in a row, in turns that grow by one move a round."""

from onelib.core.lazy import lazy_names

__all__, __getattr__, __dir__ = lazy_names(__name__)
