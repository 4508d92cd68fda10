"""What all data sets have."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeVar

from . import _calls, _device, _native
from ._array import hand_out
from ._device import Device
from ._fields import ASSOCIATION_NAMES, CELLS, POINTS, WHOLE, Fields, with_values
from ._filters import Filters
from ._view import SCALARS, Shape, View, bring, view

if TYPE_CHECKING:
    from ._files import Compression

Self = TypeVar("Self", bound="DataSet")
Preference = Literal["point", "cell", "field"]

# The cell types of solids have the highest numbers, from that of the tetrahedron on.
_FIRST_SOLID = 10
# An operation may read a C-order volume in place, with its axes exchanged, if its result does not depend on
# how the points and cells are numbered. That holds for all that give a surface or figures, and for these two.
_CUTS = ("clip", "threshold")


class Bounds(NamedTuple):
    """A box along the axes, as the minimum and the maximum of x, of y and of z."""

    x_min: float
    x_max: float
    y_min: float
    y_max: float
    z_min: float
    z_max: float


def take_points(memory: View, axes: int = 1) -> _native.Handle:
    """The points of an array whose last axis holds x, y and z. Integers become doubles."""
    memory.require_unmasked("The points")
    if len(memory.shape) != axes + 1 or memory.shape[-1] != 3:
        raise ValueError(f"The points need the shape {(*'ijk'[:axes], 3)}, but have {memory.shape}.")
    handle = memory.borrow(axes, is_grid=axes > 1)
    return handle if memory.type[0] == "f" else handle.convert(memory.place, SCALARS.index("f8"), False)


def _map_arrays(data: _native.DataSet, change: Callable[[_native.Handle], _native.Handle]) -> _native.DataSet:
    """Changes the arrays that Python may write. The cells, and coordinates that are computed, stay."""
    for field in data.fields:
        data = data.with_field(with_values(field, change(field.values)))
    return data.with_points(change(data.points)) if data.points.is_stored else data


class DataSet(Filters):
    """Points, the cells between them, and fields: named arrays with a value for each point or cell.

    It is the base of the grids and meshes. To get one, call `wrap` or `read`, or construct an `ImageData`,
    `RectilinearGrid`, `StructuredGrid`, `PolyData` or `UnstructuredGrid`.

    ``data[name]`` gives a field, looking first among the points' and then among the cells'. Assigning to it
    replaces that field, or adds one to the points or the cells, whichever the array's shape fits.

    The arrays are all on the host, where they come out as NumPy arrays, or all on the GPU, where they come
    out as an `Array`. The filters are among its methods. Each of them leaves the data set as it is, and
    returns a new one that may share arrays with it.
    """

    _kinds: ClassVar[dict[str, type[DataSet]]] = {}

    notes: dict[str, Any]
    """What the filter that made it chose or measured, such as the ``"field"`` that it used."""

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind is not None:
            DataSet._kinds[kind] = cls

    def __init__(self) -> None:
        raise TypeError("Make one of the kinds of DataSet, such as ImageData or PolyData, or call wrap.")

    def _start(self: Self, native: _native.DataSet, is_cuda: bool) -> Self:
        # The compiled data set never changes, so only those who replace it need the lock.
        self._native, self._is_cuda, self._lock = native, is_cuda, threading.RLock()
        self.notes = {}
        return self

    @staticmethod
    def _adopt(native: _native.DataSet, is_cuda: bool) -> DataSet:
        """An object of the class that suits the data."""
        kind = native.kind
        if kind == "mesh":
            place = _device.home(is_cuda)
            single = native.single_type
            highest = single[0] if single else native.list_cells(place, False)[0].ranges(place)[0][1]
            kind = "solids" if highest >= _FIRST_SOLID else "surface"
        return object.__new__(DataSet._kinds[kind])._start(native, is_cuda)

    def _in(self, place: _native.Place) -> _native.DataSet:
        """The compiled data set, with copies of its arrays if they are not in that place's memory."""
        with self._lock:
            native, is_cuda = self._native, self._is_cuda
        if place.is_cuda == is_cuda:
            return native
        home = _device.home(is_cuda)
        return _map_arrays(native, lambda handle: handle.move(home, place))

    def _make_room(self, place: _native.Place) -> _native.Place:
        """Returns where a new array from `place` must be to join the data set.

        If that array is on the GPU, the data set moves there.
        """
        if place.is_cuda and not self._is_cuda:
            self._native, self._is_cuda = self._in(_device.home(True)), True
        return _device.home(self._is_cuda)

    def _grid_shape(self, association: int) -> Shape | None:
        return None

    def _apply(
        self,
        name: str,
        gives: str,
        options: Sequence[_calls.Option],
        device: Device | None,
        times: Sequence[float] = (),
        read: Callable[[int], DataSet] | None = None,
    ) -> Any:
        """Runs an operation of the library's table. For one on a series, this is the first step."""
        others = {option.name: option.value for option in options if option.kind == "data set"}
        for option, other in others.items():
            if not isinstance(other, DataSet):
                raise TypeError(f"{option.replace('-', '_')} must be a DataSet, not {type(other).__name__}.")
        place = _device.choose(device, self._is_cuda or any(other._is_cuda for other in others.values()))
        given = _calls.encode_all(option for option in options if option.name not in others)
        given.update((option, other._in(place)) for option, other in others.items())
        native = self._in(place)
        if read is None and (gives != "mesh" or name in _CUTS):
            native = native.in_memory_order()
        warnings: list[str] = []
        native, notes = _native.run(
            place,
            warnings,
            name,
            native,
            given,
            times,
            lambda step: (read(step) if read else self)._in(place),
        )
        _calls.warn(warnings)
        if gives == "figures":
            return notes
        result = DataSet._adopt(native, place.is_cuda)
        result.notes = notes
        return result

    @property
    def device(self) -> Device:
        """Where its arrays are: ``"cpu"`` or ``"cuda"``."""
        return "cuda" if self._is_cuda else "cpu"

    def to(self: Self, device: Device) -> Self:
        """Return the same data on a device, such as ``"cuda"`` or ``"cpu"``.

        The arrays are shared if they are there already, and otherwise copied. Raises `DeviceError` if the
        device cannot run here.
        """
        place = _device.choose(device, self._is_cuda)
        _device.require_available(device)
        moved = object.__new__(type(self))._start(self._in(place), place.is_cuda)
        moved.notes = dict(self.notes)
        return moved

    def copy(self: Self, deep: bool = True) -> Self:
        """Return a data set with copies of all the arrays, or with ``deep=False`` one that shares them."""
        copy = self.to(self.device)
        if deep:
            place = _device.home(copy._is_cuda)
            native = copy._native.with_own_cells(place)
            copy._native = _map_arrays(native, lambda handle: handle.convert(place, handle.scalar, False))
        return copy

    def __copy__(self: Self) -> Self:
        return self.copy(False)

    def __deepcopy__(self: Self, memo: object) -> Self:
        return self.copy()

    def _structure(self) -> tuple[Any, ...]:
        """A function, and the arguments with which it makes the same points and cells."""
        raise NotImplementedError

    def _export(self, values: _native.Handle, association: int) -> tuple[Any, bool]:
        """Host values to pickle, and whether they have a grid's shape.

        Those in C order stay so, since the order decides how filters number and cut their results.
        """
        if (shape := self._grid_shape(association)) is not None and values.is_stored:
            grid = hand_out(values, False, shape, is_grid=True)
            if grid.flags.c_contiguous:
                return grid, True
        return hand_out(values, False), False

    def __reduce__(self) -> tuple[Any, ...]:
        host = self.to("cpu")
        fields = [
            (
                field.name,
                field.association,
                *host._export(field.values, field.association),
                field.roles,
                field.component_names,
            )
            for field in host._native.fields
        ]
        make, *arguments = host._structure()
        return make, tuple(arguments), (fields, self.notes)

    def __setstate__(self, state: tuple[list[Any], dict[str, Any]]) -> None:
        fields, self.notes = state
        for name, association, values, is_grid, roles, component_names in fields:
            handle = view(values).borrow(3 if is_grid else 1, is_grid=is_grid)
            field = _native.Field(name, association, handle, roles, component_names)
            self._native = self._native.with_field(field)

    @property
    def n_points(self) -> int:
        """The number of points."""
        return self._native.n_points

    @property
    def n_cells(self) -> int:
        """The number of cells."""
        return self._native.n_cells

    @property
    def points(self) -> Any:
        """The positions of the points, as an array of the shape (n_points, 3).

        It can be written or replaced, except in an `ImageData` or a `RectilinearGrid`, whose points are
        computed.
        """
        return hand_out(self._native.points, self._is_cuda)

    @points.setter
    def points(self, points: Any) -> None:
        if self._native.kind in ("image", "rectilinear"):
            raise AttributeError(f"The points of a {type(self).__name__} follow from its axes.")
        memory = view(points)
        if memory.shape != (self.n_points, 3):
            raise ValueError(f"The points need the shape {(self.n_points, 3)}, but have {memory.shape}.")
        with self._lock:
            handle = bring(take_points(memory), memory.place, self._make_room(memory.place))
            self._native = self._native.with_points(handle)

    @property
    def bounds(self) -> Bounds:
        """The box round all points. Without any points, each minimum is above its maximum."""
        x, y, z = self._native.points.ranges(_device.home(self._is_cuda))
        return Bounds(*x, *y, *z)

    @property
    def center(self) -> tuple[float, float, float]:
        """The centre of the bounds."""
        x0, x1, y0, y1, z0, z1 = self.bounds
        return (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2

    @property
    def length(self) -> float:
        """The length of the diagonal of the bounds."""
        bounds = self.bounds
        return math.dist(bounds[::2], bounds[1::2]) if self.n_points else 0.0

    def _measure(self) -> tuple[float, float, float | None]:
        return self._native.measure(_device.home(self._is_cuda))

    @property
    def area(self) -> float:
        """The total area of the flat cells, without ghosts. It is added up on the host."""
        return self._measure()[0]

    @property
    def volume(self) -> float:
        """The total volume of the solid cells, without ghosts. It is added up on the host."""
        return self._measure()[1]

    @property
    def point_data(self) -> Fields:
        """The fields that have a value for each point, as a dictionary of arrays."""
        return Fields(self, POINTS)

    @property
    def cell_data(self) -> Fields:
        """The fields that have a value for each cell, as a dictionary of arrays."""
        return Fields(self, CELLS)

    @property
    def field_data(self) -> Fields:
        """The arrays that belong to the whole data set, such as ``"TimeValue"``, as a dictionary."""
        return Fields(self, WHOLE)

    @property
    def array_names(self) -> list[str]:
        """The names in `point_data`, `cell_data` and `field_data`, in that order."""
        return [*self.point_data, *self.cell_data, *self.field_data]

    def _find(self, name: str, preference: Preference = "point") -> Fields:
        kinds = {"point": self.point_data, "cell": self.cell_data, "field": self.field_data}
        if preference not in kinds:
            raise ValueError(f"preference must be one of {list(kinds)}, but is {preference!r}.")
        for fields in (kinds[preference], *kinds.values()):
            if name in fields:
                return fields
        raise KeyError(f"There is no array {name!r}; the arrays are {self.array_names}.")

    def __getitem__(self, name: str) -> Any:
        return self._find(name)[name]

    # Otherwise Python would iterate by asking for the arrays 0, 1 and so on.
    __iter__ = None

    def __contains__(self, name: object) -> bool:
        return name in self.array_names

    def __setitem__(self, name: str, values: Any) -> None:
        """Replaces the array of that name if the shape fits it, or else adds point or cell data."""
        memory = view(values)
        for fields in (*([self._find(name)] if name in self else []), self.point_data, self.cell_data):
            if fields._fits(name, memory.shape):
                fields._put(name, memory)
                return
        grid = self._grid_shape(POINTS)
        raise ValueError(
            f"{name!r} has the shape {memory.shape}, but there are {self.n_points} points"
            f"{f', in a grid of {grid}' if grid else ''}. Nor does it fit the {self.n_cells} cells."
        )

    def _activate(self, role: str, name: str | None, preference: Preference) -> None:
        with self._lock:
            chosen = None if name is None else self._find(name, preference)
            if chosen is not None and name is not None:
                if chosen._association == WHOLE:
                    raise ValueError(f"{name!r} is field data, but only point or cell data can be active.")
                if role == "vectors" and chosen._find(name).values.components == 1:
                    raise ValueError(f"{name!r} has one component, so it cannot be the active vectors.")
            for fields in (self.point_data, self.cell_data):
                if (old := fields.find_role(role)) is not None:
                    fields.set_role(old, role, False)
            if chosen is not None and name is not None:
                chosen.set_role(name, role)

    @property
    def active_scalars_name(self) -> str | None:
        """The name of the scalar field that filters use if none is named, or None.

        At first it is the first field of one component that was added.
        """
        return self.point_data.find_role("scalars") or self.cell_data.find_role("scalars")

    @property
    def active_vectors_name(self) -> str | None:
        """The name of the vector field that filters use if none is named, or None."""
        return self.point_data.find_role("vectors") or self.cell_data.find_role("vectors")

    @property
    def active_scalars(self) -> Any:
        """The values of the field that `active_scalars_name` names, or None."""
        for fields in (self.point_data, self.cell_data):
            if (name := fields.find_role("scalars")) is not None:
                return fields[name]
        return None

    def set_active_scalars(self, name: str | None, preference: Preference = "point") -> None:
        """Choose the scalar field that filters use if none is named. With None, no field is active.

        `preference` is ``"point"`` or ``"cell"``, and decides if both have a field of that name.
        """
        self._activate("scalars", name, preference)

    def set_active_vectors(self, name: str | None, preference: Preference = "point") -> None:
        """Choose the vector field that filters use if none is named, as `set_active_scalars` does."""
        self._activate("vectors", name, preference)

    def get_data_range(
        self, name: str | None = None, preference: Preference = "point"
    ) -> tuple[float, float]:
        """Return the least and the greatest finite number in a field, by default the active scalars.

        All components count, and ghosts do not. Without a finite number, both are NaN. `preference` is
        ``"point"``, ``"cell"`` or ``"field"``, and decides if several arrays have the name.
        """
        if name is None:
            if (name := self.active_scalars_name) is None:
                raise ValueError(f"There are no active scalars; name one of {self.array_names}.")
            preference = "point" if self.point_data.find_role("scalars") else "cell"
        field = self._find(name, preference)._find(name)
        low, high = self._native.find_range(_device.home(self._is_cuda), field)
        return (low, high) if low <= high else (math.nan, math.nan)

    def save(self, path: _calls.Path, *, binary: bool = True, compression: Compression | None = None) -> None:
        """Write a ``.vtk``, ``.vti``, ``.vtr``, ``.vts``, ``.vtu``, ``.vtp``, ``.stl`` or ``.ply`` file.

        With ``binary=False`` the numbers are written as text. `compression` is ``"zlib"``, ``"lz4"`` or
        ``"lzma"``, and applies to binary XML files only.

        Raises OSError if the format cannot hold the cells or the file cannot be written, and then leaves any
        old file as it was. A field that the format cannot hold is left out with a `DataWarning`.
        """
        from ._files import write

        write(self, path, binary, compression)

    def to_pyvista(self) -> Any:
        """Return the same data as a PyVista object on the host, which shares the writable fields."""
        from ._pyvista import to_pyvista

        return to_pyvista(self.to("cpu"))

    def __repr__(self) -> str:
        lines = [f"{type(self).__name__} on {self.device}: {self.n_points:,} points, {self.n_cells:,} cells"]
        for field in self._native.fields:
            kind, values = ASSOCIATION_NAMES[field.association], field.values
            name = SCALARS[values.scalar]
            number = {"i": "int", "u": "uint", "f": "float"}[name[0]] + str(8 * int(name[1:]))
            count = f"{values.components} x " if values.components > 1 else ""
            lines.append(f"  {kind}_data[{field.name!r}]: {count}{number}")
        return "\n".join(lines)
