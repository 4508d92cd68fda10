"""The libraries whose arrays a worklet can make, and the memory that arrays share."""

import functools
import math
import operator
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .. import _device, _native
from .._array import Array
from .._view import SCALARS, Shape, View
from .text import DTYPES


class Library(NamedTuple):
    """How to inspect and make the arrays of NumPy, CuPy or PyTorch.

    CuPy and PyTorch free memory in the order of their stream, so a kernel on that stream need not keep its
    arrays alive.
    """

    #: Gives all that a call asks of an array, except for its address.
    get_layout: Callable[[Any], object]
    get_address: Callable[[Any], int]
    #: Gives a function that makes an array of a shape and a dtype, beside a sample.
    get_maker: Callable[[Shape, str, Any], Callable[[], Any]]
    permute: Callable[[Any, Shape], Any]
    get_stream: Callable[[], int] | None = None


#: The `get_layout` for each class of array that has been met.
LAYOUTS: dict[type, Callable[[Any], object]] = {}

_get_gpu = functools.cache(_native.get_gpu)


@functools.cache
def get_numpy() -> Library:
    import numpy as np

    LAYOUTS[np.ndarray] = operator.attrgetter("__class__", "shape", "strides", "dtype", "flags.writeable")
    return Library(
        LAYOUTS[np.ndarray],
        _native.get_buffer_address,
        lambda shape, dtype, _: functools.partial(np.empty, shape, np.dtype(dtype)),
        np.transpose,
    )


@functools.cache
def _get_cupy() -> Library:
    cupy = sys.modules["cupy"]
    get_current_stream, get_current_gpu = cupy.cuda.get_current_stream, cupy.cuda.runtime.getDevice

    def get_stream() -> int:
        # The stream and any new array would be another GPU's.
        if get_current_gpu() != _get_gpu():
            raise ValueError(
                f"CuPy's current GPU is {get_current_gpu()}, but vtkmlike uses GPU {_get_gpu()}."
            )
        stream: int = get_current_stream().ptr
        return stream

    LAYOUTS[cupy.ndarray] = operator.attrgetter("__class__", "shape", "strides", "dtype", "data.device_id")
    return Library(
        LAYOUTS[cupy.ndarray],
        operator.attrgetter("data.ptr"),
        lambda shape, dtype, _: functools.partial(cupy.ndarray, shape, cupy.dtype(dtype)),
        cupy.transpose,
        get_stream,
    )


@functools.cache
def _get_torch() -> Library:
    torch = sys.modules["torch"]
    LAYOUTS[torch.Tensor] = lambda t: (t.shape, t.stride(), t.dtype, t.device, t.requires_grad, t.is_neg())
    return Library(
        LAYOUTS[torch.Tensor],
        torch.Tensor.data_ptr,
        lambda shape, dtype, like: functools.partial(
            torch.empty, shape, dtype=getattr(torch, dtype), device=like.device
        ),
        torch.permute,
        lambda: torch.cuda.current_stream(_get_gpu()).cuda_stream,
    )


def find_library(array: Any) -> Library | None:
    for module, name, get in (
        ("numpy", "ndarray", get_numpy),
        ("cupy", "ndarray", _get_cupy),
        ("torch", "Tensor", _get_torch),
    ):
        if isinstance(array, getattr(sys.modules.get(module), name, ())):
            return get()
    return None


def get_maker(
    sample: Any, place: _native.Place, shape: Shape, type: str, order: Sequence[int]
) -> Callable[[], Any]:
    """A function that makes an array in a place, of the library of a sample there if that can be done.

    `order` lists the axes from the fastest to the slowest. An Array is in C or Fortran order all the same.
    """
    library = find_library(sample) or (None if place.is_cuda else get_numpy())
    if library is None:
        scalar, is_grid = get_scalar(type), list(order) == sorted(order)
        return lambda: Array(
            _native.allocate(scalar, math.prod(shape)), place, shape, is_grid=is_grid, type=type
        )
    slowest = list(order)[::-1]
    if slowest == sorted(slowest):
        return library.get_maker(shape, DTYPES[type], sample)
    make = library.get_maker(tuple(shape[axis] for axis in slowest), DTYPES[type], sample)
    axes, permute = tuple(map(slowest.index, range(len(shape)))), library.permute
    return lambda: permute(make(), axes)


def get_scalar(type: str) -> int:
    """The library's ScalarType."""
    return SCALARS.index("u1" if type == "b1" else type)


def get_span(memory: View) -> tuple[int, int]:
    """The bytes from an array's address to its lowest value, and to the end of its highest."""
    if 0 in memory.shape:
        return 0, 0
    reaches = [(extent - 1) * stride for extent, stride in zip(memory.shape, memory.strides, strict=True)]
    return sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches) + int(
        memory.type[1:]
    )


def overlaps_itself(memory: View) -> bool:
    covered = memory.itemsize
    for stride, extent in sorted(zip(map(abs, memory.strides), memory.shape, strict=True)):
        if extent > 1 and stride < covered:
            return 0 not in memory.shape
        covered += (extent - 1) * stride
    return False


def share_memory(first: View, second: View) -> bool:
    """Whether they have a byte in common, or it would take long to tell."""
    import numpy as np

    starts, ends = zip(
        *([each.address + end for end in get_span(each)] for each in (first, second)), strict=True
    )
    if first.place.is_cuda != second.place.is_cuda or max(starts) >= min(ends):
        return False
    # NumPy looks only at the addresses, which may therefore be a GPU's.
    try:
        return bool(np.shares_memory(first.to_numpy(), second.to_numpy(), max_work=100_000))
    except RuntimeError:
        return True


class Visit:
    """An array's copy in the other memory space, for one call."""

    def __init__(self, memory: View, place: _native.Place, is_written: bool) -> None:
        low, high = get_span(memory)
        size = memory.itemsize
        whole = memory._replace(address=memory.address + low, shape=((high - low) // size,), strides=(size,))
        self._handle = whole.borrow(1)
        self._loan = self._handle.lend(place, not is_written)
        self._is_written, self._was_on_gpu = is_written, memory.place.is_cuda
        self.address = self._loan.address - low

    def end(self) -> None:
        if self._is_written:
            self._handle.lend(_device.home(self._was_on_gpu), True)
