"""Meshes, whose cells list their points."""

from __future__ import annotations

import enum
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from . import _device, _native
from ._array import hand_out
from ._dataset import DataSet, take_points
from ._view import SCALARS, View, bring, to_host, view

Self = TypeVar("Self", bound="Mesh")


class CellType(enum.IntEnum):
    """The shapes of cells, with VTK's numbers and order of points."""

    EMPTY_CELL = 0
    VERTEX = 1
    LINE = 3
    POLY_LINE = 4
    TRIANGLE = 5
    POLYGON = 7
    QUAD = 9
    TETRA = 10
    HEXAHEDRON = 12
    WEDGE = 13
    PYRAMID = 14


# The types of each of PolyData's lists of cells, in VTK's order.
POLY_TYPES = {
    "verts": (CellType.VERTEX,),
    "lines": (CellType.LINE, CellType.POLY_LINE),
    "faces": (CellType.TRIANGLE, CellType.QUAD, CellType.POLYGON),
}


class _Cells(NamedTuple):
    """NumPy arrays of some cells' types, numbers of points and point ids."""

    types: Any
    sizes: Any
    ids: Any


def _require_integers(memory: View, what: str) -> View:
    if memory.type[0] not in "iu" and 0 not in memory.shape:
        raise TypeError(f"{what} must be integers.")
    return memory.require_unmasked(what)


def _take_ids(memory: View, place: _native.Place) -> _native.Handle:
    """Side by side in 32 or 64 bits, and shared if they are so already."""
    handle = bring(_require_integers(memory, "Point ids").borrow(len(memory.shape)), memory.place, place)
    return handle.convert(place, SCALARS.index("i4" if memory.type == "i4" else "i8"), True)


def _take_types(types: Any) -> Any:
    import numpy as np

    _require_integers(view(types), "Cell types")
    types = to_host(types, "Cell types").ravel()
    if (unknown := types[~np.isin(types, list(CellType))]).size:
        raise ValueError(
            f"There is no cell type {unknown[0]} here; read a file, or use from_pyvista, to cut it."
        )
    return types.astype("u1")


def _unpad(padded: Any, what: str) -> tuple[Any, Any]:
    """The sizes and the ids of cells, from a list that has each one's size before its ids."""
    import numpy as np

    _require_integers(view(padded), what)
    rows = to_host(padded, what)
    if rows.ndim == 2 and min(rows.shape) > 1 and (rows[:, 0] != rows.shape[1] - 1).any():
        raise ValueError(
            f"Each row of the {what.lower()} must start with its number of points. For rows of ids, use "
            "PolyData.from_regular_faces, or UnstructuredGrid with a dictionary."
        )
    numbers = np.ascontiguousarray(rows.ravel(), "i8")
    starts = hand_out(_native.find_counts(_device.HOST, view(numbers).borrow(1)), False)
    return numbers[starts], np.delete(numbers, starts)


def _name_poly_types(what: str, sizes: Any) -> Any:
    import numpy as np

    if what == "faces":
        return np.select([sizes == 3, sizes == 4], [CellType.TRIANGLE, CellType.QUAD], CellType.POLYGON)
    if what == "lines":
        return np.where(sizes == 2, CellType.LINE, CellType.POLY_LINE)
    return np.full(len(sizes), CellType.VERTEX)


class Mesh(DataSet):
    """The base of `PolyData` and `UnstructuredGrid`, in which each cell lists the ids of its points.

    Point ids that are shared with another array must not change afterwards, since they are checked only once.
    `copy` gives a mesh its own.
    """

    def _start_regular(self: Self, points: Any, cell_type: int, ids: Any) -> Self:
        positions, cells = view(points), view(ids)
        if len(cells.shape) != 2 or cells.shape[1] == 0:
            raise ValueError(f"The cells need a row of point ids each, but have the shape {cells.shape}.")
        place = _device.home(positions.place.is_cuda or cells.place.is_cuda)
        handle = bring(take_points(positions), positions.place, place)
        shape = int(_take_types([cell_type])[0])
        mesh = _native.make_single_type_mesh(place, handle, shape, cells.shape[1], _take_ids(cells, place))
        return self._start(mesh, place.is_cuda)

    def _start_mixed(self: Self, points: Any, types: Any, offsets: Any, ids: Any) -> Self:
        positions, starts, cells = view(points), view(offsets), view(ids)
        place = _device.home(positions.place.is_cuda or cells.place.is_cuda)
        handle = bring(take_points(positions), positions.place, place)
        shapes = view(_take_types(types)).borrow(1)
        mesh = _native.make_mixed_mesh(
            place, handle, shapes, _take_ids(starts, place), _take_ids(cells, place)
        )
        return self._start(mesh, place.is_cuda)

    def _start_joined(self, points: Any, parts: list[_Cells]) -> None:
        import numpy as np

        none = np.empty(0, "i8")
        types, sizes, ids = (np.concatenate(column) for column in zip(*parts, (none,) * 3, strict=True))
        if len(types) > 0 and sizes[0] > 0 and (types == types[0]).all() and (sizes == sizes[0]).all():
            self._start_regular(points, types[0], ids.reshape(len(types), -1))
        else:
            self._start_mixed(points, types, np.concatenate([[0], np.cumsum(sizes)]), ids)

    @classmethod
    def from_arrays(
        cls: type[Self], points: Any, celltypes: Any, offset: Any, cell_connectivity: Any
    ) -> Self:
        """Make a mesh from VTK's arrays, of which it shares all but the types.

        `points` has the shape (n, 3). Cell i has the `CellType` ``celltypes[i]`` and the point ids
        ``cell_connectivity[offset[i]:offset[i + 1]]``.
        """
        if issubclass(cls, PolyData) and (_take_types(celltypes) >= CellType.TETRA).any():
            raise ValueError("A PolyData cannot have solid cells; make an UnstructuredGrid.")
        return object.__new__(cls)._start_mixed(points, celltypes, offset, cell_connectivity)

    def _structure(self) -> tuple[Any, ...]:
        return type(self).from_arrays, self.points, *self._list_on_host()

    def _list(self, part: int) -> Any:
        """The types, the offsets or the point ids of the cells, for a `part` of 0, 1 or 2."""
        arrays = self._native.list_cells(_device.home(self._is_cuda), part != 2)
        return hand_out(arrays[part], self._is_cuda, read_only=True)

    def _list_on_host(self) -> list[Any]:
        return [hand_out(each, False, read_only=True) for each in self._native.list_cells(_device.HOST, True)]

    @property
    def celltypes(self) -> Any:
        """Each cell's `CellType`, as an array of bytes. Like all arrays of cells, it is read-only."""
        return self._list(0)

    @property
    def offset(self) -> Any:
        """The index at which each cell starts in `cell_connectivity`, and then that array's length."""
        return self._list(1)

    @property
    def cell_connectivity(self) -> Any:
        """The point ids of all cells, one after another."""
        return self._list(2)

    def _pad(self, wanted: tuple[CellType, ...] | None = None) -> Any:
        """The cells of the wanted types, or all, with each one's number of points before its ids."""
        import numpy as np

        types, offsets, ids = self._list_on_host()
        sizes = np.diff(offsets)
        if wanted is not None:
            kept = np.isin(types, wanted)
            ids, sizes = ids[np.repeat(kept, sizes)], sizes[kept]
        padded = np.insert(ids.astype("i8"), np.cumsum(sizes) - sizes, sizes)
        padded.flags.writeable = False
        return padded

    @property
    def cells(self) -> Any:
        """All cells as one NumPy array, which has each cell's number of points followed by their ids."""
        return self._pad()

    @property
    def cells_dict(self) -> dict[CellType, Any]:
        """For each `CellType`, an array with a row of point ids for each cell of that type.

        Raises ValueError if the cells of a type differ in their numbers of points.
        """
        if (single := self._native.single_type) is not None and self.n_cells > 0:
            ids = self._native.list_cells(_device.home(self._is_cuda), False)[2]
            return {
                CellType(single[0]): hand_out(ids, self._is_cuda, (self.n_cells, single[1]), read_only=True)
            }
        import numpy as np

        types, offsets, numbers = self._list_on_host()
        cells = {}
        for cell_type in map(CellType, np.unique(types).tolist()):
            starts, sizes = offsets[:-1][types == cell_type], np.diff(offsets)[types == cell_type]
            if (sizes != sizes[0]).any():
                raise ValueError(f"The cells of the type {cell_type.name} differ in their numbers of points.")
            rows = view(numbers[starts[:, None] + np.arange(sizes[0])])
            handle = _take_ids(rows, _device.home(self._is_cuda))
            cells[cell_type] = hand_out(handle, self._is_cuda, rows.shape, read_only=True)
        return cells


class UnstructuredGrid(Mesh, kind="solids"):
    """A mesh with cells of any shapes, solids among them.

    ``UnstructuredGrid({CellType.TETRA: ids}, points)`` takes a row of point ids for each cell, and shares
    them if there is one type. ``UnstructuredGrid(cells, celltypes, points)`` takes one flat list in which
    each cell's number of points comes before its ids. `points` has the shape (n, 3), and is shared.
    """

    def __init__(self, cells: Any, celltypes: Any = None, points: Any = None) -> None:
        import numpy as np

        if not isinstance(cells, Mapping):
            types, (sizes, ids) = _take_types(celltypes), _unpad(cells, "Cells")
            if len(types) != len(sizes):
                raise ValueError(f"There are {len(sizes)} cells, but {len(types)} cell types.")
            self._start_joined(points, [_Cells(types, sizes, ids)])
            return
        if (celltypes is None) == (points is None):
            raise TypeError("With a dictionary of cells, the only other argument is the points.")
        points = celltypes if points is None else points
        if len(cells) == 1:
            self._start_regular(points, *next(iter(cells.items())))
            return
        parts = []
        for cell_type, given in cells.items():
            if len(_require_integers(view(given), "Point ids").shape) != 2:
                raise ValueError(f"The cells of the type {cell_type} need a row of point ids each.")
            rows = to_host(given, "Point ids").astype("i8")
            parts.append(
                _Cells(np.full(len(rows), cell_type), np.full(len(rows), rows.shape[1]), rows.ravel())
            )
        self._start_joined(points, parts)


class PolyData(Mesh, kind="surface"):
    """A mesh of vertices, lines and faces, such as a surface or a cloud of points.

    `points` has the shape (n, 3), and is shared. Each of `faces`, `lines` and `verts` is a flat list in which
    a cell's number of points comes before its ids, as in ``[3, 0, 1, 2]``. The cells are numbered vertices
    first and faces last. Without any of the lists, each point is a vertex. For an array of triangles, use
    `from_regular_faces`.
    """

    def __init__(self, points: Any, faces: Any = None, lines: Any = None, verts: Any = None) -> None:
        import numpy as np

        if faces is None and lines is None and verts is None:
            count = view(points).shape[:1] or (0,)
            self._start_regular(points, CellType.VERTEX, np.arange(count[0]).reshape(-1, 1))
            return
        parts = []
        for what, padded in zip(POLY_TYPES, (verts, lines, faces), strict=True):
            if padded is not None:
                sizes, ids = _unpad(padded, what)
                parts.append(_Cells(_name_poly_types(what, sizes), sizes, ids))
        self._start_joined(points, parts)

    @classmethod
    def from_regular_faces(cls, points: Any, faces: Any) -> PolyData:
        """Make a surface of points of the shape (n, 3) and a row of point ids for each face, sharing both."""
        types: dict[tuple[int, ...], CellType] = {(3,): CellType.TRIANGLE, (4,): CellType.QUAD}
        cell_type = types.get(view(faces).shape[1:], CellType.POLYGON)
        return object.__new__(cls)._start_regular(points, cell_type, faces)

    @property
    def faces(self) -> Any:
        """One NumPy array, which has each face's number of points followed by their ids."""
        return self._pad(POLY_TYPES["faces"])

    @property
    def lines(self) -> Any:
        """One NumPy array, which has each line's number of points followed by their ids."""
        return self._pad(POLY_TYPES["lines"])

    @property
    def verts(self) -> Any:
        """One NumPy array, which has each vertex's number of points followed by their ids."""
        return self._pad(POLY_TYPES["verts"])

    @property
    def regular_faces(self) -> Any:
        """An array with a row of point ids for each face. Raises ValueError if the faces differ in size."""
        rows = [ids for cell_type, ids in self.cells_dict.items() if cell_type in POLY_TYPES["faces"]]
        if len(rows) > 1:
            raise ValueError("The faces differ in type; triangulate them, or use faces.")
        if rows:
            return rows[0]
        import numpy as np

        none = _take_ids(view(np.empty(0, "i4")), _device.home(self._is_cuda))
        return hand_out(none, self._is_cuda, (0, 3), read_only=True)

    @property
    def is_closed(self) -> bool:
        """Whether there are faces, and each of their edges meets another that runs the opposite way."""
        return self._measure()[2] is not None

    @property
    def volume(self) -> float:
        """The volume that the faces enclose. Raises ValueError if the surface is not closed."""
        area, _, enclosed = self._measure()
        if enclosed is None and area > 0:
            raise ValueError(
                "The surface has holes, or faces that wind against the others, so it has no volume."
            )
        return abs(enclosed or 0.0)
