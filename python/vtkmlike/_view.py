"""Arrays on their way in: other libraries' memory, described in one way and then borrowed.

NumPy is imported only when it is needed, here and in the other modules, since importing it starts threads.
"""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import _device, _native

# In the order of the library's ScalarType.
SCALARS = ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8")
# DLPack's numbers for kinds of numbers, and for devices.
DLPACK_KINDS = {0: "i", 1: "u", 2: "f", 5: "c", 6: "b"}
DLPACK_CPU, DLPACK_CUDA, DLPACK_PINNED, DLPACK_MANAGED = 1, 2, 3, 13

BYTE_ORDER = "<" if sys.byteorder == "little" else ">"

Shape = tuple[int, ...]


def dense_strides(shape: Sequence[int], step: int) -> Shape:
    """The strides of an array in C order whose elements are `step` apart."""
    return tuple(step * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _join_axes(shape: Sequence[int], strides: Sequence[int]) -> list[tuple[int, int]]:
    """The fewest pairs of an extent and a stride that visit the same places in C order."""
    if 0 in shape:
        return [(0, 0)]
    axes: list[tuple[int, int]] = []
    for extent, stride in zip(shape, strides, strict=True):
        if axes and axes[-1][1] == extent * stride:
            axes[-1] = (axes[-1][0] * extent, stride)
        elif extent != 1:
            axes.append((extent, stride))
    return axes or [(1, 0)]


class View(NamedTuple):
    """Numbers in another library's memory. The strides count bytes."""

    address: int
    # Such as "f4", in the machine's byte order.
    type: str
    shape: Shape
    strides: Shape
    read_only: bool
    place: _native.Place
    owner: object
    # If any entry is masked, a NumPy array that says which.
    mask: Any = None

    @property
    def itemsize(self) -> int:
        return int(self.type[1:])

    def borrow(self, axes: int, *, is_grid: bool = False) -> _native.Handle:
        """The same memory as an array of the library, which keeps the owner alive.

        The first `axes` axes count its values, and the others hold each value's components. The values are in
        C order, or for a grid with the first axis fastest.
        """
        outer = list(zip(self.shape[:axes], self.strides[:axes], strict=True))
        if not is_grid:
            outer = _join_axes(self.shape[:axes], self.strides[:axes])[::-1]
        inner = _join_axes(self.shape[axes:], self.strides[axes:])
        if len(outer) > 3 or len(inner) > 1:
            if self.place.is_cuda:
                raise ValueError(f"The strides {self.strides} are too irregular; make the array contiguous.")
            return _view_numpy(self.to_numpy().copy()).borrow(axes, is_grid=is_grid)
        size = self.itemsize
        extents, strides = zip(*outer, *inner, strict=True)
        scalar = SCALARS.index("u1" if self.type == "b1" else self.type)
        steps = [stride // size for stride in strides]
        return _native.borrow(self.place, self.address, scalar, extents, steps, self.read_only, self.owner)

    def to_numpy(self) -> Any:
        """A NumPy array over the same memory, which must be the host's."""
        import numpy as np

        return np.asarray(_HostMemory(self))

    def interface(self) -> dict[str, Any]:
        """What the array interfaces of NumPy and of CUDA have in common."""
        order = "|" if self.type[1:] == "1" else BYTE_ORDER
        return {
            "version": 3,
            "shape": self.shape,
            "strides": self.strides,
            "typestr": order + self.type,
            "data": (self.address, self.read_only),
        }

    def require_unmasked(self, what: str) -> View:
        if self.mask is not None:
            raise ValueError(f"{what} cannot have masked entries; fill them or leave them out.")
        return self


class _HostMemory:
    """The base of a NumPy array over a view. It keeps the view's owner."""

    def __init__(self, memory: View) -> None:
        self.owner = memory.owner
        self.__array_interface__ = memory.interface()
        if 0 in memory.shape:
            # NumPy refuses the null pointer that an empty array may have.
            self.__array_interface__.update(data=(id(self), memory.read_only), strides=None)


def _refuse_type(name: object) -> TypeError:
    return TypeError(f"An array of {name} cannot be used; convert it to float32, float64 or integers.")


def _view_numpy(array: Any) -> View:
    mask = None
    if (masked := sys.modules.get("numpy.ma")) and isinstance(array, masked.MaskedArray):
        if array.dtype.names is None and masked.is_masked(array):
            mask = masked.getmaskarray(array)
        array = array.data
    dtype = array.dtype
    if dtype.kind not in "biuf" or dtype.itemsize > 8:
        raise _refuse_type(dtype)
    if dtype.kind == "f" and dtype.itemsize == 2:
        array = array.astype("f4")
    elif not dtype.isnative or not array.flags.aligned:
        array = array.astype(dtype.newbyteorder("="))
    address, read_only = array.__array_interface__["data"]
    return View(
        address, array.dtype.str[1:], array.shape, array.strides, read_only, _device.HOST, array, mask
    )


def _require_usable(memory: View) -> View:
    """Refuses an array on the GPU whose type or strides the library cannot read, since none is converted."""
    if memory.type not in SCALARS and memory.type != "b1":
        raise _refuse_type({"f2": "float16"}.get(memory.type, f"the type {memory.type!r}") + " on the GPU")
    if any(stride % memory.itemsize for stride in memory.strides):
        raise ValueError(f"The strides {memory.strides} are not whole numbers of items; copy the array.")
    return memory


def _view_dlpack(array: Any) -> View:
    kind = array.__dlpack_device__()[0]
    if kind not in (DLPACK_CPU, DLPACK_CUDA, DLPACK_PINNED, DLPACK_MANAGED):
        raise BufferError(f"The array is on a device of the DLPack type {int(kind)}, not the host or CUDA.")
    place = _device.home(kind in (DLPACK_CUDA, DLPACK_MANAGED))
    options = {}
    if place.is_cuda:
        # PyTorch refuses the per-thread stream, which follows the legacy one anyway.
        is_per_thread = place.stream == _device.PER_THREAD_STREAM
        options["stream"] = _device.LEGACY_STREAM if is_per_thread else place.stream
    try:
        capsule = array.__dlpack__(max_version=(1, 0), **options)
    except TypeError:
        capsule = array.__dlpack__(**options)
    address, (code, bits, lanes), shape, strides, read_only, owner = _native.from_capsule(capsule)
    if code not in DLPACK_KINDS or lanes != 1 or bits % 8:
        raise _refuse_type(getattr(array, "dtype", f"the DLPack type {code}"))
    strides = dense_strides(shape, bits // 8) if strides is None else strides
    memory = View(
        address, f"{DLPACK_KINDS[code]}{bits // 8}", tuple(shape), tuple(strides), read_only, place, owner
    )
    return _require_usable(memory) if place.is_cuda else _view_numpy(memory.to_numpy())


def _view_cuda_interface(array: Any) -> View:
    interface = array.__cuda_array_interface__
    if interface.get("mask") is not None:
        raise ValueError(
            "An array on the GPU cannot have a mask; mark its entries in a field 'vtkGhostType'."
        )
    order, name = interface["typestr"][0], interface["typestr"][1:]
    if order not in ("|", "=", BYTE_ORDER) or not name[1:].isdigit():
        raise _refuse_type(f"the type {interface['typestr']!r} on the GPU")
    shape = tuple(interface["shape"])
    strides = tuple(interface.get("strides") or dense_strides(shape, int(name[1:])))
    # The library orders each use of the memory after the work on the stream where it was borrowed.
    stream = interface.get("stream")
    place = _device.home(True) if stream is None else _native.Place("cuda", _device.stream_number(stream))
    address, read_only = interface["data"]
    return _require_usable(View(address, name, shape, strides, bool(read_only), place, array))


def view(array: Any) -> View:
    """Describes any array. On the host, one of a type or alignment that the library lacks is converted."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(array, numpy.ndarray):
        return _view_numpy(array)
    if hasattr(array, "__dlpack_device__"):
        return _view_dlpack(array)
    if hasattr(array, "__cuda_array_interface__"):
        return _view_cuda_interface(array)
    if array is None or isinstance(array, str | os.PathLike):
        hint = "" if array is None else "; a file is opened by vtkmlike.read"
        raise TypeError(f"An array is needed, not {array!r}{hint}.")
    import numpy as np

    return _view_numpy(np.asanyarray(memoryview(array) if isinstance(array, bytes) else _keep_masks(array)))


def _keep_masks(items: Any) -> Any:
    """Stacks nested lists that hold masked arrays, whose masks NumPy would drop. Anything else stays."""
    masked = sys.modules.get("numpy.ma")
    if masked is None or not isinstance(items, list | tuple):
        return items
    if not any(issubclass(kind, list | tuple | masked.MaskedArray) for kind in set(map(type, items))):
        return items
    parts = [_keep_masks(item) for item in items]
    return masked.stack(parts) if any(isinstance(part, masked.MaskedArray) for part in parts) else items


def bring(handle: _native.Handle, source: _native.Place, target: _native.Place) -> _native.Handle:
    """The values in the target's memory: themselves, or a copy."""
    return handle if source.is_cuda == target.is_cuda else handle.move(source, target)


def to_host(array: Any, what: str) -> Any:
    """Any array as one of NumPy, which is a copy if it was on the GPU."""
    from ._array import hand_out

    memory = view(array).require_unmasked(what)
    if not memory.place.is_cuda:
        return memory.to_numpy()
    return hand_out(bring(memory.borrow(len(memory.shape)), memory.place, _device.HOST), False, memory.shape)
