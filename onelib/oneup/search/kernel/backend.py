"""What the kernel runs on: numba where it is installed, and otherwise plain Python, as in a browser.

The same source serves both, if it takes its arrays and whole-number types from here and indexes them as `a[i][j]`.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from onelib.core import rng
from onelib.core.compiling import IS_COMPILED

F = TypeVar("F", bound=Callable[..., Any])

Array = Any  # numpy's, or nested lists
Dimensions = int | tuple[int, ...]

if TYPE_CHECKING or IS_COMPILED:
    import numpy as np
    from numba import types
    from numba.core import cgutils
    from numba.extending import intrinsic

    from onelib.core import jit

    compiled, mix, derive, below = jit.compiled, jit.mix, jit.derive, jit.below
    # For functions that allocate nothing: counting references to their arrays would take most of their time.
    lean = memoised = jit.compiled_with(_nrt=False, error_model="numpy")
    unsigned, signed = cast(Any, np.uint64), cast(Any, np.int64)

    def _lowest(context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], cgutils.false_bit)

    def _count(context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])

    lowest = cast(Any, intrinsic(_lowest))  # the index of a mask's lowest bit
    count = cast(Any, intrinsic(_count))  # how many bits a mask has

    @compiled
    def zeros(shape: Dimensions) -> Array:
        return np.zeros(shape, np.int64)

    @compiled
    def unfilled(shape: Dimensions) -> Array:
        return np.empty(shape, np.int64)

    def array(rows: Any, kind: str = "i8", times: int | None = None) -> Array:
        """An array of these numbers or rows; with `times`, of so many copies of this one row."""
        return np.array(rows, kind) if times is None else np.tile(np.array(rows, kind), (times, 1))

    def listed(numbers: Array) -> list[Any]:
        return cast(list[Any], numbers.tolist())

    def largest(numbers: Array, most: int) -> list[int]:
        """Where the largest few different numbers first come, largest first."""
        return listed(np.unique(numbers, return_index=True)[1][::-1][:most])

    def record(fields: Mapping[str, tuple[str, Dimensions]]) -> Any:
        """Zeroed fields, each with a numpy type and a shape. Compiled code passes them on as one pointer."""
        return np.zeros(1, np.dtype([(name, *field) for name, field in fields.items()], align=True))[0]

else:

    def compiled(function):
        return function

    lean, memoised = compiled, lru_cache(2**16)
    mix, derive = memoised(rng.mix), rng.derive
    unsigned, signed, count, listed = rng.MASK.__and__, int, int.bit_count, list

    def below(states, which, n):
        states[which] = (states[which] + rng.GAMMA) & rng.MASK
        return (rng.mix(states[which]) >> 32) * n >> 32

    def lowest(mask):
        return (mask & -mask).bit_length() - 1

    def zeros(shape):
        first, *rest = (shape,) if isinstance(shape, int) else shape
        return [zeros(rest) for _ in range(first)] if rest else [0] * first

    unfilled = zeros

    def array(rows, kind="i8", times=None):
        return list(rows) if times is None else [list(rows) for _ in range(times)]

    def largest(numbers, most):
        return [numbers.index(number) for number in sorted(set(numbers), reverse=True)[:most]]

    class record:
        def __init__(self, fields):
            for name, (_, shape) in fields.items():
                setattr(self, name, zeros(shape) if shape else 0)

        __getitem__, __setitem__ = object.__getattribute__, object.__setattr__


def or_plainly(twin: Callable[..., Any]) -> Callable[[F], F]:
    """`lean`, for a function so hot that plain Python has a quicker way to the same result."""

    def decorate(function: F) -> F:
        return lean(function) if IS_COMPILED else cast(F, twin)

    return decorate
