"""Arrays on their way out: NumPy's on the host, and an Array on the GPU."""

from __future__ import annotations

import contextlib
import math
import sys
from typing import Any

from . import _device, _native
from ._view import DLPACK_CPU, DLPACK_CUDA, DLPACK_KINDS, SCALARS, Shape, View, bring, dense_strides

_DLPACK_CODES = {kind: code for code, kind in DLPACK_KINDS.items()}


def _fit_strides(loan: _native.Loan, shape: Shape, is_grid: bool) -> Shape | None:
    """The strides that give the values this shape, in C order or as a grid. None if there are none."""
    axes = [
        (extent, stride) for extent, stride in zip(loan.extents, loan.strides, strict=True) if extent != 1
    ]
    step = axes[0][1] if axes else 1
    if 0 in loan.extents or [stride for _, stride in axes] == [
        step * math.prod(extent for extent, _ in axes[:axis]) for axis in range(len(axes))
    ]:
        return dense_strides(shape[::-1], step)[::-1] if is_grid else dense_strides(shape, step)
    wanted = shape if is_grid else shape[::-1]
    if [extent for extent in wanted if extent != 1] != [extent for extent, _ in axes]:
        return None
    strides = tuple(1 if extent == 1 else axes.pop(0)[1] for extent in wanted)
    return strides if is_grid else strides[::-1]


class Array:
    """An array on the GPU, as data sets and algorithms return them. On the host they return NumPy arrays.

    It has no arithmetic of its own. ``cupy.asarray``, ``torch.from_dlpack`` and ``jax.numpy.from_dlpack``
    take one without a copy, and keep its memory alive. ``numpy.asarray`` downloads it.
    """

    def __init__(
        self,
        handle: _native.Handle,
        place: _native.Place,
        shape: Shape,
        *,
        is_grid: bool = False,
        read_only: bool = False,
        type: str | None = None,
    ) -> None:
        """For the package's use. `shape` is that of the values, and one more axis holds any components."""
        # The streams on which others may be using it, by their handles. Holding a stream keeps it usable.
        self._borrowers: dict[int, Any] = {}
        loan = handle.lend(place, read_only) if handle.is_stored else None
        strides = None if loan is None else _fit_strides(loan, shape, is_grid)
        if loan is None or strides is None:
            # Writes to a copy would be lost, so it takes none.
            handle = handle.convert(place, handle.scalar, False)
            loan = handle.lend(place, True)
            strides = _fit_strides(loan, shape, is_grid) or ()
        self._handle, self._values, self._is_grid = handle, shape, is_grid
        if handle.components > 1:
            shape, strides = (*shape, handle.components), (*strides, loan.component_stride)
        name = type or SCALARS[handle.scalar]
        in_bytes = tuple(stride * int(name[1:]) for stride in strides)
        address = 0 if 0 in shape else loan.address
        self._view = View(address, name, shape, in_bytes, loan.read_only, place, loan)

    def __del__(self) -> None:
        # The memory is freed in the order of a stream, so the borrowers' queued work must count as a use.
        if not self._borrowers or sys.is_finalizing():
            return
        for number in self._borrowers:
            # A forked child has no GPU, and nothing to free there.
            with contextlib.suppress(_native.DeviceError):
                self._handle.lend(_native.Place("cuda", number), True)

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return self._view.shape

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(self.shape)

    @property
    def dtype(self) -> Any:
        """The type of its elements, as a ``numpy.dtype``."""
        import numpy as np

        return np.dtype(self._view.type)

    @property
    def device(self) -> _device.Device:
        """Where its memory is: ``"cuda"`` or ``"cpu"``."""
        return "cuda" if self._view.place.is_cuda else "cpu"

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<vtkmlike.Array {self.shape} of {self.dtype} on {self.device}>"

    def __reduce__(self) -> Any:
        raise TypeError("An Array cannot be pickled; pickle numpy.asarray of it.")

    def tolist(self) -> Any:
        """Download its elements, and return them as nested lists."""
        return self.__array__().tolist()

    def _copy(self, is_cuda: bool) -> Array:
        source, target = _device.home(self._view.place.is_cuda), _device.home(is_cuda)
        handle = bring(self._handle, source, target)
        if handle is self._handle:
            handle = handle.convert(source, handle.scalar, False)
        return Array(handle, target, self._values, is_grid=self._is_grid, type=self._view.type)

    def _order_before(self, number: int) -> None:
        """Makes later work on a stream wait for the values, and for the current stream's work on them."""
        current = _device.current_stream()
        own = _device.stream_number(current)
        for stream in dict.fromkeys((own, number)):
            self._handle.lend(_native.Place("cuda", stream), self._view.read_only)
        if number == own:
            self._borrowers[number] = current
        elif number == _device.LEGACY_STREAM:
            self._borrowers[number] = number

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        is_cuda = self._view.place.is_cuda
        if is_cuda and copy is False:
            raise ValueError("An array on the GPU cannot become one of NumPy without a copy.")
        array = (self._copy(False) if is_cuda or copy else self)._view.to_numpy()
        return array if dtype is None else array.astype(dtype, copy=False)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if not self._view.place.is_cuda:
            raise AttributeError("An array on the host has no CUDA array interface.")
        stream = _device.home(True).stream
        self._order_before(stream)
        return self._view.interface() | {"stream": stream}

    def __dlpack_device__(self) -> tuple[int, int]:
        return (DLPACK_CUDA, _native.get_gpu()) if self._view.place.is_cuda else (DLPACK_CPU, 0)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        own = self.__dlpack_device__()
        target = own if dl_device is None else (int(dl_device[0]), dl_device[1])
        if target not in (own, (DLPACK_CPU, 0)):
            raise BufferError(f"An array on the DLPack device {own} cannot be exported to {target}.")
        is_cuda = target[0] == DLPACK_CUDA
        if stream not in (None, -1) and not (is_cuda and isinstance(stream, int) and stream > 0):
            raise ValueError(f"DLPack has no stream {stream!r} for the device {target}.")
        is_versioned = max_version is not None and max_version[0] >= 1
        needs_copy = target != own or (self._view.read_only and not is_versioned)
        if needs_copy and copy is False:
            cause = "it is on another device" if target != own else "this DLPack cannot mark it read-only"
            raise BufferError(f"The array cannot be exported without a copy, since {cause}.")
        array = self._copy(is_cuda) if needs_copy or copy else self
        if is_cuda and stream != -1:
            array._order_before(stream or _device.LEGACY_STREAM)
        memory = array._view
        size = memory.itemsize
        return _native.to_capsule(
            memory.address,
            target,
            (_DLPACK_CODES[memory.type[0]], 8 * size),
            memory.shape,
            [stride // size for stride in memory.strides],
            is_versioned,
            memory.read_only,
            array is not self,
            array,
        )


def hand_out(handle: _native.Handle, is_cuda: bool, shape: Shape | None = None, **options: Any) -> Any:
    """The values as users get them. The options are those of an Array."""
    array = Array(handle, _device.home(is_cuda), (handle.count,) if shape is None else shape, **options)
    return array if is_cuda else array.__array__()
