"""Conversion to and from PyVista, which is imported only here."""

from __future__ import annotations

import os
from typing import Any

from . import _calls, _files
from ._dataset import DataSet
from ._fields import ROLES
from ._grids import ImageData, RectilinearGrid, StructuredGrid
from ._meshes import POLY_TYPES, CellType, Mesh, PolyData, UnstructuredGrid

# The roles that VTK's point and cell data know are our first seven, in the order of its numbers for them.
_ATTRIBUTES = tuple(ROLES)[:7]


def _through_file(mesh: Any) -> DataSet:
    """Converts by way of a file, whose reader cuts the cells that have no `CellType`, and joins blocks."""
    import tempfile

    import pyvista as pv

    extension = (
        "vtm" if isinstance(mesh, pv.MultiBlock) else "vtp" if isinstance(mesh, pv.PolyData) else "vtu"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, f"mesh.{extension}")
        mesh.save(path)
        return _files.read(path, device="cpu")


def _take_structure(mesh: Any) -> DataSet | None:
    """The object's points and cells without its fields, or None if it has cells that must be cut."""
    import numpy as np
    import pyvista as pv

    if isinstance(mesh, pv.ImageData):
        first = mesh.GetPoint(0) if mesh.n_points else mesh.origin
        return ImageData(mesh.dimensions, mesh.spacing, first, mesh.direction_matrix)
    if isinstance(mesh, pv.RectilinearGrid):
        return RectilinearGrid(mesh.x, mesh.y, mesh.z)
    if isinstance(mesh, pv.StructuredGrid):
        return StructuredGrid(mesh.points, dimensions=mesh.dimensions)
    if isinstance(mesh, pv.PointSet):
        return PolyData(mesh.points, verts=[])
    if isinstance(mesh, pv.PolyData):
        if mesh.n_strips > 0 or len(mesh.verts) != 2 * mesh.n_verts:
            return None
        return PolyData(mesh.points, mesh.faces, mesh.lines, mesh.verts)
    if isinstance(mesh, pv.UnstructuredGrid) and np.isin(mesh.celltypes, list(CellType)).all():
        return UnstructuredGrid(mesh.cells, mesh.celltypes, mesh.points)
    return None


def from_pyvista(mesh: Any) -> DataSet:
    """Convert a PyVista or VTK object to a data set, which shares its points and fields and copies its cells.

    Cells of a type that `CellType` lacks are cut into linear ones, and blocks are joined, as when a file is
    read. Nothing is shared then.
    """
    import pyvista as pv

    mesh = pv.wrap(mesh)
    if isinstance(mesh, pv.ExplicitStructuredGrid):
        mesh = mesh.cast_to_unstructured_grid()
    if not isinstance(mesh, pv.DataSet | pv.MultiBlock):
        raise TypeError(f"A {type(mesh).__name__} is not a data set.")
    data = _take_structure(mesh)
    if data is None:
        data = _through_file(mesh)
    else:
        _take_fields(mesh, data)
    if isinstance(mesh, pv.DataSet):
        _choose_active(mesh, data)
    return data


def _choose_active(mesh: Any, data: DataSet) -> None:
    """VTK has an active array of the points and another of the cells. PyVista knows which of them counts."""
    for role, active in ("scalars", mesh.active_scalars_info), ("vectors", mesh.active_vectors_info):
        of_points, of_cells = data.point_data.find_role(role), data.cell_data.find_role(role)
        if of_points is None or of_cells is None:
            continue
        if active.association.name == "CELL":
            data.point_data.set_role(of_points, role, False)
        else:
            data.cell_data.set_role(of_cells, role, False)


def _take_fields(mesh: Any, data: DataSet) -> None:
    import numpy as np

    skipped = []
    pairs = (mesh.point_data, data.point_data), (mesh.cell_data, data.cell_data)
    for theirs, ours in (*pairs, (mesh.field_data, data.field_data)):
        for name in theirs:
            values = theirs[name]
            if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
                ours[name] = values
            else:
                skipped.append(f"The array {name!r} is left out, since it does not hold real numbers.")
    data.set_active_scalars(None)
    for theirs, ours in pairs:
        for number, role in enumerate(_ATTRIBUTES):
            array = theirs.VTKObject.GetAbstractAttribute(number)
            if array is not None and array.GetName() in ours:
                ours.set_role(array.GetName(), role)
    _calls.warn(skipped)


def _writable(array: Any) -> Any:
    """VTK knows no read-only arrays."""
    return array if array.flags.writeable else array.copy()


def _make_structure(data: DataSet) -> Any:
    import pyvista as pv

    if isinstance(data, ImageData):
        # VTK wants a positive spacing, so the matrix takes its signs.
        signs = [-1 if step < 0 else 1 for step in data.spacing]
        return pv.ImageData(
            dimensions=data.dimensions,
            spacing=[abs(step) for step in data.spacing],
            origin=data.origin,
            direction_matrix=data.direction_matrix * signs,
        )
    if isinstance(data, RectilinearGrid):
        return pv.RectilinearGrid(data.x.copy(), data.y.copy(), data.z.copy())
    points = _writable(data.points)
    if isinstance(data, StructuredGrid):
        grid = pv.StructuredGrid()
        grid.points, grid.dimensions = points, data.dimensions
        return grid
    assert isinstance(data, Mesh)
    if isinstance(data, PolyData) and CellType.EMPTY_CELL not in data.celltypes:
        mesh = pv.PolyData()
        mesh.points = points
        for what in POLY_TYPES:
            if len(cells := getattr(data, what)) > 0:
                setattr(mesh, what, cells.copy())
        return mesh
    return pv.UnstructuredGrid(data.cells.copy(), data.celltypes.copy(), points)


def to_pyvista(data: DataSet) -> Any:
    import numpy as np
    import pyvista as pv

    mesh = _make_structure(data)
    order: Any = slice(None)
    if isinstance(data, PolyData) and isinstance(mesh, pv.PolyData):
        # VTK numbers the vertices first, then the lines, and then the faces.
        lists = np.searchsorted([CellType.LINE, CellType.TRIANGLE], data.celltypes, side="right")
        if (np.diff(lists) < 0).any():
            order = np.argsort(lists, kind="stable")
    for name, values in data.field_data.items():
        mesh.field_data[name] = _writable(values)
    for theirs, ours, rows in (
        (mesh.point_data, data.point_data, slice(None)),
        (mesh.cell_data, data.cell_data, order),
    ):
        for name, values in ours.items():
            if len(values) > 0:
                theirs.set_array(_writable(values[rows]), name)
        for number, role in enumerate(_ATTRIBUTES):
            if (active := ours.find_role(role)) is not None:
                theirs.VTKObject.SetActiveAttribute(active, number)
    return mesh
