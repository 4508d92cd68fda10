"""Where calls run: the choice of a device, and of a CUDA stream."""

from __future__ import annotations

import contextlib
import contextvars
import sys
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from . import _native

Device = Literal["cpu", "cuda", "tbb", "openmp", "serial"]
"""The name of a device. ``"cpu"`` stands for the fastest of the last three, which run on the host."""

# CUDA's handles for its two default streams.
LEGACY_STREAM = 1
PER_THREAD_STREAM = 2

_HOSTS = {name: _native.Place(name, 0) for name in ("cpu", "tbb", "openmp", "serial")}
HOST = _HOSTS["cpu"]

_chosen_device: contextvars.ContextVar[Device | None] = contextvars.ContextVar("device", default=None)
_chosen_stream: contextvars.ContextVar[Any] = contextvars.ContextVar("stream", default=None)


def _require_name(name: object) -> None:
    if name != "cuda" and not (isinstance(name, str) and name in _HOSTS):
        raise ValueError(f"There is no device {name!r}; use 'cpu', 'cuda', 'tbb', 'openmp' or 'serial'.")


def require_available(name: Device) -> None:
    if problem := _native.find_problem(name):
        raise _native.DeviceError(f"The device {name!r} is not available: {problem}.")


def stream_number(stream: Any) -> int:
    """The handle of a stream that is given as a number, or as an object of CuPy, PyTorch or cuda.core."""
    if hasattr(stream, "cuda_stream"):
        stream = stream.cuda_stream
    elif hasattr(stream, "ptr"):
        stream = stream.ptr
    elif hasattr(stream, "__cuda_stream__"):
        stream = stream.__cuda_stream__()[1]
    if not isinstance(stream, int) or stream < 0:
        raise TypeError(f"{stream!r} is not a CUDA stream.")
    return stream or LEGACY_STREAM


def current_stream() -> Any:
    """The stream of the innermost `device` block, or else PyTorch's if not its default, or else CuPy's."""
    if (chosen := _chosen_stream.get()) is not None:
        return chosen
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    if torch and torch.cuda.is_initialized() and (current := torch.cuda.current_stream()).cuda_stream:
        return current
    return cupy.cuda.get_current_stream() if cupy else LEGACY_STREAM


def home(is_cuda: bool) -> _native.Place:
    """The place of data that are on the GPU, or on the host."""
    return _native.Place("cuda", stream_number(current_stream())) if is_cuda else HOST


def choose(name: Device | None, is_cuda: bool) -> _native.Place:
    """The place of a call: by its argument, or else by the innermost block, or else by its data."""
    if name is None and (name := _chosen_device.get()) is None:
        return home(is_cuda)
    _require_name(name)
    return home(True) if name == "cuda" else _HOSTS[name]


@contextlib.contextmanager
def device(name: Device, *, stream: Any = None) -> Iterator[None]:
    """Choose the device for this thread's calls within a ``with`` block, unless a call names another.

    `name` is ``"cuda"``, ``"cpu"``, ``"tbb"``, ``"openmp"`` or ``"serial"``. Data that are elsewhere are
    copied for each call, and the results stay where they were made. On CUDA the work goes on `stream`, which
    is a handle or a stream of CuPy or PyTorch; by default it is their current one. Raises `DeviceError` if
    the device cannot run here.
    """
    _require_name(name)
    if stream is not None:
        stream_number(stream)
        if name != "cuda":
            raise ValueError(f"The device {name!r} has no streams.")
    require_available(name)
    outer_device = _chosen_device.set(name)
    outer_stream = _chosen_stream.set(_chosen_stream.get() if stream is None else stream)
    try:
        yield
    finally:
        _chosen_stream.reset(outer_stream)
        _chosen_device.reset(outer_device)


def devices() -> list[Device]:
    """Return the names of the devices that can run here, fastest first. It starts CUDA if there is a GPU."""
    names: list[Device] = ["cuda", "tbb", "openmp", "serial"]
    return [name for name in names if not _native.find_problem(name)]


def synchronize() -> None:
    """Wait for this thread's work on the GPU, and raise the first error that the work met."""
    _native.synchronize(home(True))


def set_num_threads(count: int) -> None:
    """Set how many threads the host's devices use, for the whole process. 0 restores one for each core."""
    _native.set_num_threads(count)


def get_num_threads() -> int:
    """Return how many threads the device ``"cpu"`` uses."""
    return _native.get_num_threads()


class MemoryUsage(NamedTuple):
    """The package's use of one kind of memory, in bytes. Arrays that it borrows do not count."""

    held: int
    """What its arrays hold now."""
    peak: int
    """The most that they have held."""
    pooled: int
    """What has been freed and is kept for reuse; see `release_memory`."""
    uploaded: int
    """What has been copied to the GPU since the process began."""
    downloaded: int
    """What has been copied from the GPU since the process began."""


def memory_usage(name: Device = "cpu") -> MemoryUsage:
    """Return the package's use of the host's memory, or with ``"cuda"`` of the GPU's."""
    _require_name(name)
    return MemoryUsage(*_native.memory_usage(name))


def release_memory() -> None:
    """Give the memory that is pooled for reuse back to the system, on the host and on the GPU."""
    _native.release_memory()
