"""The engine and the simple bots again, compiled with numba for `simulate` and the adviser.

The readable engine is the authority. Each module here is the twin of the one with the same name in the package
above: it deals the same cards and makes the same choices from the same seeds, and the tests compare the two.
"""

__all__: list[str] = []
