"""A data set's fields, as dictionaries of arrays."""

from __future__ import annotations

import math
from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._array import hand_out
from ._view import Shape, View, bring, view

if TYPE_CHECKING:
    from ._dataset import DataSet

# The numbers of the library's Field::Association.
WHOLE, POINTS, CELLS = 1, 2, 3
ASSOCIATION_NAMES = {WHOLE: "field", POINTS: "point", CELLS: "cell"}

# A bit for each of the library's Field::Role, in its order.
ROLES = {
    name: 1 << bit
    for bit, name in enumerate(
        (
            "scalars",
            "vectors",
            "normals",
            "texture_coordinates",
            "tensors",
            "global_ids",
            "pedigree_ids",
            "colors",
            "labels",
            "ghosts",
        )
    )
}

GHOSTS_NAME = "vtkGhostType"
# VTK's ghost marks for a hidden point and a hidden cell.
HIDDEN_BITS = {POINTS: 2, CELLS: 32}


def with_values(field: _native.Field, values: _native.Handle) -> _native.Field:
    return _native.Field(field.name, field.association, values, field.roles, field.component_names)


def _squeeze(shape: Shape) -> Shape:
    return tuple(extent for extent in shape if extent != 1)


class Fields(MutableMapping[str, Any]):
    """A dictionary of a data set's arrays, which is its `point_data`, `cell_data` or `field_data`.

    An array that is put in is shared, not copied. It has a row for each point or cell; for a grid it may
    instead have the grid's shape, with x along the first axis. Further axes hold components. An array that
    comes out has a row for each point or cell, with x changing fastest; `grid` gives it in the grid's shape.
    """

    def __init__(self, data: DataSet, association: int) -> None:
        """For the package's use."""
        self._data = data
        self._association = association
        self._kind = ASSOCIATION_NAMES[association]

    def _list(self) -> dict[str, _native.Field]:
        return {
            each.name: each for each in self._data._native.fields if each.association == self._association
        }

    def _find(self, name: str) -> _native.Field:
        fields = self._list()
        if name not in fields:
            raise KeyError(f"There is no {name!r} in the {self._kind} data, which has {list(fields)}.")
        return fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._list())

    def __len__(self) -> int:
        return len(self._list())

    def __contains__(self, name: object) -> bool:
        return name in self._list()

    def __repr__(self) -> str:
        return f"<{self._kind} data {list(self)}>"

    def __getitem__(self, name: str) -> Any:
        return hand_out(self._find(name).values, self._data._is_cuda)

    def __delitem__(self, name: str) -> None:
        with self._data._lock:
            self._data._native = self._data._native.without_field(self._find(name))

    def __setitem__(self, name: str, values: Any) -> None:
        self._put(name, view(values))

    def _count_axes(self, name: str, shape: Shape) -> tuple[int, bool]:
        """How many of an array's first axes count points or cells, and whether those are a grid's."""
        if self._association == WHOLE:
            return min(len(shape), 1), False
        count = self._data.n_points if self._association == POINTS else self._data.n_cells
        grid = self._data._grid_shape(self._association)
        for axes in (3, 2):
            first = shape[:axes]
            is_like_grid = grid is not None and first in (grid, _squeeze(grid), grid[:2])
            if is_like_grid and len(first) == axes and math.prod(first) == count:
                return axes, True
        if shape[:1] == (count,):
            return 1, False
        also = f", in a grid of {grid}" if grid else ""
        raise ValueError(f"{name!r} has the shape {shape}, but there are {count} {self._kind}s{also}.")

    def _fits(self, name: str, shape: Shape) -> bool:
        """Field data have no count of their own, so they fit the length of the array that is there."""
        if self._association == WHOLE:
            return (shape or (1,))[0] == self._find(name).values.count
        try:
            self._count_axes(name, shape)
        except ValueError:
            return False
        return True

    def _put(self, name: str, memory: View) -> None:
        if not isinstance(name, str):
            raise TypeError(f"A field's name must be a string, not {name!r}.")
        if self._association == WHOLE:
            memory.require_unmasked("Field data")
        axes, is_grid = self._count_axes(name, memory.shape)
        handle = memory.borrow(axes, is_grid=is_grid)
        data = self._data
        with data._lock:
            handle = bring(handle, memory.place, data._make_room(memory.place))
            old = self._list().get(name)
            if old is not None and old.values.components == handle.components:
                field = with_values(old, handle)
            else:
                is_first = self._association != WHOLE and name != GHOSTS_NAME and not data.active_scalars_name
                roles = ROLES["scalars"] if is_first and handle.components == 1 else 0
                field = _native.Field(name, self._association, handle, roles, [])
            data._native = data._native.with_field(field)
            if memory.mask is not None:
                self._hide(memory.mask.any(axis=tuple(range(axes, memory.mask.ndim))), is_grid)

    def _hide(self, mask: Any, is_grid: bool) -> None:
        import numpy as np

        marks = mask.astype("u1") * np.uint8(HIDDEN_BITS[self._association])
        name = self.find_role("ghosts")
        if name is not None:
            marks |= np.asarray(self[name]).astype("u1").reshape(marks.shape, order="F" if is_grid else "C")
        self[name or GHOSTS_NAME] = marks

    def grid(self, name: str) -> Any:
        """Return a grid's field in the grid's shape, with x along the first axis. It is never a copy."""
        shape = self._data._grid_shape(self._association)
        if shape is None:
            raise TypeError(f"The {self._kind} data of this {type(self._data).__name__} do not form a grid.")
        return hand_out(self._find(name).values, self._data._is_cuda, shape, is_grid=True)

    def get_roles(self, name: str) -> set[str]:
        """Return a field's roles, which tell filters and viewers what it means; see `set_role`."""
        return {role for role, bit in ROLES.items() if self._find(name).roles & bit}

    def find_role(self, role: str) -> str | None:
        """Return the name of the first field that has a role, or None."""
        return next((name for name, field in self._list().items() if field.roles & _bit_of(role)), None)

    def set_role(self, name: str, role: str, value: bool = True) -> None:
        """Give a field a role, or with ``value=False`` take it away.

        The roles are ``"scalars"`` and ``"vectors"``, which filters use if no field is named; ``"labels"``,
        ``"global_ids"`` and ``"pedigree_ids"``, which they never blend; and ``"normals"``,
        ``"texture_coordinates"``, ``"tensors"``, ``"colors"`` and ``"ghosts"``.
        """
        with self._data._lock:
            old = self._find(name)
            roles = old.roles | _bit_of(role) if value else old.roles & ~_bit_of(role)
            field = _native.Field(name, old.association, old.values, roles, old.component_names)
            self._data._native = self._data._native.with_field(field)


def _bit_of(role: str) -> int:
    if role not in ROLES:
        raise ValueError(f"There is no role {role!r}; the roles are {list(ROLES)}.")
    return ROLES[role]
