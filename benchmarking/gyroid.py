"""The volume that the benchmarks work on."""

import math
from typing import Any


def make_gyroid(xp: Any, size: int, order: str) -> Any:
    """Four periods along each axis of a cube, as floats that are indexed [x, y, z].

    `xp` is NumPy or CuPy, and `order` is "C", or "F" for x to vary fastest.
    """
    axes = xp.ix_(*[xp.linspace(0, 8 * math.pi, size, dtype="f4")] * 3)
    x, y, z = axes if order == "C" else reversed(axes)
    field = xp.sin(x) * xp.cos(y) + xp.sin(y) * xp.cos(z) + xp.sin(z) * xp.cos(x)
    return field if order == "C" else field.T
