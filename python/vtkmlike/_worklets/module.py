"""One compiled variant of a worklet, and the loading of its kernels."""

import ctypes
import functools
from ctypes import byref, c_char_p, c_int, c_void_p

from .. import _device, _native
from .compiler import load_module
from .nvrtc import Nvrtc, find_nvrtc
from .source import Kernel, Variant, write_for_gpu, write_for_host
from .text import Text


class _KernelEntry(ctypes.Structure):
    """As in python/cuda/NamedKernel.h."""

    _fields_ = (
        ("name", c_char_p),
        ("arguments", c_char_p),
        ("sizes", c_char_p),
        ("next", c_void_p),
        ("handle", c_void_p),
    )

    def describe(self) -> Kernel:
        def within_brackets(spelled: bytes) -> str:
            return spelled.partition(b"<")[2].rpartition(b">")[0].decode()

        name = f"vtkmlike::kernels::{self.name.decode()}<{within_brackets(self.arguments)}>"
        return Kernel(name, within_brackets(self.sizes))


class Module:
    """The host's code for one variant, which is compiled at once. Its kernels wait for a GPU's first use."""

    def __init__(self, text: Text, variant: Variant) -> None:
        self._text = text
        self._variant = variant
        self._has_kernels = False
        self._library = load_module(text, write_for_host(text, variant))
        #: The address of its RunJob.
        self.entry = ctypes.cast(self._library.vtkmlike_run, c_void_p).value or 0

    def compile_kernels(self, nvrtc: Nvrtc, gpu: int) -> tuple[list[str], bytes]:
        kernels = [entry.describe() for entry in self._list_entries()]
        source = write_for_gpu(self._text, self._variant, kernels)
        return nvrtc.compile(self._text, source, [kernel.name for kernel in kernels], gpu)

    def load_kernels(self) -> None:
        """Makes the module ready for the GPU, if it is not yet."""
        if self._has_kernels:
            return
        _device.require_available("cuda")
        gpu = _native.get_gpu()
        version, major, minor = c_int(), c_int(), c_int()
        _call_driver("cuDriverGetVersion", byref(version))
        # CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR and _MINOR.
        _call_driver("cuDeviceGetAttribute", byref(major), 75, gpu)
        _call_driver("cuDeviceGetAttribute", byref(minor), 76, gpu)
        symbols, code = self.compile_kernels(
            find_nvrtc(version.value // 1000), 10 * major.value + minor.value
        )

        # Unlike a CUmodule, a CUlibrary belongs to no context. The driver keeps its own copy of the code.
        library = c_void_p()
        _call_driver("cuLibraryLoadData", byref(library), code, None, None, 0, None, None, 0)
        for entry, symbol in zip(self._list_entries(), symbols, strict=True):
            handle = c_void_p()
            _call_driver("cuLibraryGetKernel", byref(handle), library, symbol.encode())
            entry.handle = handle
        self._has_kernels = True

    def _list_entries(self) -> list[_KernelEntry]:
        entries = []
        address = c_void_p.in_dll(self._library, "vtkmlike_kernels").value
        while address:
            entries.append(_KernelEntry.from_address(address))
            address = entries[-1].next
        return entries


@functools.cache
def _open_driver() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def _call_driver(name: str, *arguments: object) -> None:
    if status := getattr(_open_driver(), name)(*arguments):
        cause = c_char_p()
        _open_driver().cuGetErrorString(status, byref(cause))
        raise _native.DeviceError(f"Loading a worklet: {name}: {(cause.value or b'unknown error').decode()}")
