"""Structured grids, whose points and cells are numbered with x fastest."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any

from . import _native
from ._array import hand_out
from ._dataset import DataSet, take_points
from ._fields import CELLS, POINTS
from ._view import Shape, to_host, view

Vector = tuple[float, float, float]

_IDENTITY = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


def _take_dimensions(dimensions: Sequence[int]) -> Shape:
    extents = tuple(operator.index(extent) for extent in dimensions)
    if not 1 <= len(extents) <= 3 or min(extents) < 0 or math.prod(max(1, each) for each in extents) >= 2**63:
        raise ValueError(f"A grid needs one to three counts of points, with a product below 2^63: {extents}.")
    return extents + (1,) * (3 - len(extents))


def _take_vector(name: str, numbers: Sequence[float], missing: float) -> Vector:
    if not isinstance(numbers, Iterable) or isinstance(numbers, str):
        raise TypeError(f"{name} needs a number for each axis, but is {numbers!r}.")
    vector = [float(number) for number in numbers]
    if not 1 <= len(vector) <= 3 or not all(map(math.isfinite, vector)):
        raise ValueError(f"{name} needs one to three finite numbers, but is {numbers!r}.")
    x, y, z = vector + [missing] * (3 - len(vector))
    return x, y, z


def _are_floats(origin: float, spacing: float, count: int) -> bool:
    """Whether 32 bits hold each position along an axis exactly."""
    unit = max(origin.as_integer_ratio()[1], spacing.as_integer_ratio()[1])
    return unit < 2**100 and (abs(origin) + abs(spacing) * count) * unit <= 2**24


class Grid(DataSet):
    """The base of the structured grids, whose points and cells are numbered with x changing fastest."""

    @property
    def dimensions(self) -> tuple[int, int, int]:
        """The number of points along each axis."""
        return self._native.dimensions

    def _grid_shape(self, association: int) -> Shape | None:
        if association == CELLS:
            if self.dimensions == (1, 1, 1):
                return (self.n_cells,) * 3
            return tuple(extent - 1 if extent > 1 else extent for extent in self.dimensions)
        return self.dimensions if association == POINTS else None


class ImageData(Grid, kind="image"):
    """A grid of evenly spaced points, such as a scan. `wrap` makes one of an array.

    `dimensions` counts the points along one to three axes. Point (i, j, k) is at ``origin + direction_matrix
    @ (spacing * (i, j, k))``, and the matrix is by default the identity.
    """

    def __init__(
        self,
        dimensions: Sequence[int] = (0, 0, 0),
        spacing: Sequence[float] = (1.0, 1.0, 1.0),
        origin: Sequence[float] = (0.0, 0.0, 0.0),
        direction_matrix: Any = None,
    ) -> None:
        size = _take_dimensions(dimensions)
        steps, start = _take_vector("spacing", spacing, 1), _take_vector("origin", origin, 0)
        if 0 in steps:
            raise ValueError(f"spacing cannot be 0 along an axis, but is {steps}.")
        rows = _IDENTITY
        if direction_matrix is not None:
            import numpy as np

            matrix = to_host(direction_matrix, "direction_matrix")
            if matrix.shape != (3, 3) or not np.isfinite(matrix).all() or np.linalg.matrix_rank(matrix) < 3:
                raise ValueError("direction_matrix must be an invertible matrix of 3 x 3 finite numbers.")
            rows = matrix.astype(float).tolist()
        are_floats = all(map(_are_floats, start, steps, size))
        self._start(_native.make_image(size, start, steps, rows, are_floats), False)

    @property
    def origin(self) -> Vector:
        """The position of the first point."""
        return self._native.placement[0]

    @property
    def spacing(self) -> Vector:
        """The distance between points along each axis. It is negative where a file's axis runs backwards."""
        return self._native.placement[1]

    @property
    def direction_matrix(self) -> Any:
        """A 3 x 3 array whose columns are the directions in which i, j and k rise."""
        import numpy as np

        return np.array(self._native.placement[2])

    def _structure(self) -> tuple[Any, ...]:
        return ImageData, self.dimensions, self.spacing, self.origin, self.direction_matrix


class RectilinearGrid(Grid, kind="rectilinear"):
    """A grid with a point for each combination of some positions along x, y and z.

    Each of the three is a row of numbers that ascend or descend, and is copied.
    """

    def __init__(self, x: Any, y: Any = (0.0,), z: Any = (0.0,)) -> None:
        import numpy as np

        axes = []
        for name, given in zip("xyz", (x, y, z), strict=True):
            axis = to_host(given, name).astype(float)
            steps = np.diff(axis.ravel())
            if axis.ndim != 1 or not np.isfinite(axis).all() or not ((steps > 0).all() or (steps < 0).all()):
                raise ValueError(f"{name} must be one row of finite positions that ascend or descend.")
            axes.append(axis.tolist())
        self._start(_native.make_rectilinear(*axes), False)

    def _axis(self, index: int) -> Any:
        return hand_out(self._native.axis(index), self._is_cuda, read_only=True)

    @property
    def x(self) -> Any:
        """The positions along x, as a read-only array."""
        return self._axis(0)

    @property
    def y(self) -> Any:
        """The positions along y, as a read-only array."""
        return self._axis(1)

    @property
    def z(self) -> Any:
        """The positions along z, as a read-only array."""
        return self._axis(2)

    def _structure(self) -> tuple[Any, ...]:
        return RectilinearGrid, self.x, self.y, self.z


class StructuredGrid(Grid, kind="structured"):
    """A grid whose points may be anywhere, such as a curvilinear one.

    ``StructuredGrid(points)`` shares an array of the shape (i, j, k, 3), or (i, j, 3), or with `dimensions`
    one of a row for each point. ``StructuredGrid(x, y, z)`` copies three arrays of the grid's shape.
    """

    def __init__(self, x: Any, y: Any = None, z: Any = None, dimensions: Sequence[int] | None = None) -> None:
        if (y is None) != (z is None):
            raise TypeError("A StructuredGrid takes one array of points, or x, y and z.")
        memory = view(x)
        is_cuda = memory.place.is_cuda
        if y is not None:
            import numpy as np

            memory = view(np.stack([to_host(part, "The points").T for part in (x, y, z)], axis=-1))
            axes = len(memory.shape) - 1
            memory = view(memory.to_numpy().transpose(*reversed(range(axes)), axes))
        size = _take_dimensions(memory.shape[:-1] if dimensions is None else dimensions)
        points = take_points(memory, len(memory.shape) - 1 if dimensions is None else 1)
        if points.count != math.prod(size):
            raise ValueError(f"A grid of {size} needs {math.prod(size)} points, but got {points.count}.")
        self._start(_native.make_structured(size, points), memory.place.is_cuda)
        if is_cuda:
            self._make_room(view(x).place)

    def _structure(self) -> tuple[Any, ...]:
        points, is_grid = self._export(self._native.points, POINTS)
        return StructuredGrid, points, None, None, None if is_grid else self.dimensions


def wrap(
    data: Any,
    *,
    spacing: Sequence[float] | None = None,
    origin: Sequence[float] | None = None,
    name: str = "values",
) -> DataSet:
    """Make a data set that shares the memory of an array, or of a PyVista or VTK object.

    An array becomes the point field `name` of an `ImageData`, with ``data[i, j, k]`` at ``origin + spacing *
    (i, j, k)``. The spacing is by default 1, and the origin 0. A fourth axis holds components, and an array
    of two axes is a flat image.

    As in PyVista, an array of the shape (n, 3) is instead a cloud of points, unless it is given a spacing or
    an origin.
    """
    is_placed = spacing is not None or origin is not None
    if isinstance(data, DataSet) or hasattr(data, "GetDataObjectType"):
        from ._pyvista import from_pyvista

        if is_placed:
            raise TypeError("Only an array takes a spacing or an origin.")
        return data if isinstance(data, DataSet) else from_pyvista(data)
    memory = view(data)
    if len(memory.shape) == 2 and memory.shape[1] == 3 and not is_placed:
        from ._meshes import PolyData

        return PolyData(data)
    if not 2 <= len(memory.shape) <= 4:
        raise ValueError(f"wrap needs an array of two to four axes, but this has the shape {memory.shape}.")
    image = ImageData(
        memory.shape[:3], (1,) if spacing is None else spacing, (0,) if origin is None else origin
    )
    image.point_data._put(name, memory)
    return image
