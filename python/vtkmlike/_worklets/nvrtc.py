"""Finds NVRTC, and compiles kernels with it. It needs no GPU."""

import ctypes
import functools
import importlib.util
import json
import os
import sys
from collections.abc import Iterator, Sequence
from ctypes import byref, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path

from . import cache
from .compiler import DEFINITIONS, HEADERS, explain, hash_headers
from .text import CompileError, Text

_OLDEST = (12, 6)

# With -default-device, the author's functions need no annotation.
_OPTIONS = ("-std=c++20", "--fmad=false", "-default-device", "-w", *DEFINITIONS)

#: python/cuda/Standard.h stands in for these.
_EMPTY_HEADERS = (
    *("cassert", "cmath", "cstddef", "cstdint", "initializer_list"),
    *("iosfwd", "type_traits", "utility", "vector"),
)


def _to_array(texts: Sequence[str]) -> "ctypes.Array[c_char_p]":
    return (c_char_p * len(texts))(*map(os.fsencode, texts))


class Nvrtc:
    def __init__(self, library: ctypes.CDLL) -> None:
        self._library = library
        library.nvrtcGetErrorString.restype = c_char_p
        major, minor, count = c_int(), c_int(), c_int()
        self._call("nvrtcVersion", byref(major), byref(minor))
        self.version = (major.value, minor.value)
        self._call("nvrtcGetNumSupportedArchs", byref(count))
        self._architectures = (c_int * count.value)()
        self._call("nvrtcGetSupportedArchs", self._architectures)

    def compile(self, text: Text, source: str, names: Sequence[str], gpu: int) -> tuple[list[str], bytes]:
        """The symbols of the named kernels, and their code for the compute capability `gpu` / 10."""
        # For a GPU that is newer than NVRTC, the driver finishes the work.
        known = max((each for each in self._architectures if each <= gpu), default=gpu)
        options = [*_OPTIONS, f"-arch=sm_{gpu}" if known == gpu else f"-arch=compute_{known}"]

        def build() -> bytes:
            symbols, code = self._build(text, source, names, options, "CUBIN" if known == gpu else "PTX")
            return json.dumps(symbols).encode() + b"\n" + code

        key = [source, names, hash_headers(), self.version, options]
        with cache.open_entry(key, ".gpu", build) as (_, contents):
            symbols, _, code = contents.partition(b"\n")
        return json.loads(symbols), code

    def _build(
        self, text: Text, source: str, names: Sequence[str], options: list[str], product: str
    ) -> tuple[list[str], bytes]:
        program = c_void_p()
        count = len(_EMPTY_HEADERS)
        headers = (count, _to_array([""] * count), _to_array(_EMPTY_HEADERS))
        self._call(
            "nvrtcCreateProgram", byref(program), source.encode(errors="replace"), b"worklet.cu", *headers
        )
        try:
            for name in names:
                self._call("nvrtcAddNameExpression", program, name.encode())
            options = [*options, f"-I{HEADERS}"]
            if self._library.nvrtcCompileProgram(program, len(options), _to_array(options)) != 0:
                raise explain(text, "NVRTC", self._fetch(program, "ProgramLog").decode(errors="replace")[:-1])
            symbols = []
            for name in names:
                symbol = c_char_p()
                self._call("nvrtcGetLoweredName", program, name.encode(), byref(symbol))
                symbols.append((symbol.value or b"").decode())
            return symbols, self._fetch(program, product)
        finally:
            self._library.nvrtcDestroyProgram(byref(program))

    def _fetch(self, program: c_void_p, what: str) -> bytes:
        size = c_size_t()
        self._call(f"nvrtcGet{what}Size", program, byref(size))
        contents = ctypes.create_string_buffer(size.value)
        self._call(f"nvrtcGet{what}", program, contents)
        return contents.raw

    def _call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._library, name)(*arguments):
            raise CompileError(f"{name} failed: {self._library.nvrtcGetErrorString(status).decode()}")


@functools.cache
def find_nvrtc(newest: int) -> Nvrtc:
    """One whose code runs on a driver for the major version `newest` of CUDA."""
    for major in range(newest, _OLDEST[0] - 1, -1):
        for folder in _list_folders(major):
            try:
                # NVRTC opens this by its bare name, which the loader may not find by itself.
                for builtins in Path(folder).glob(f"libnvrtc-builtins.so.{major}.*") if folder else ():
                    ctypes.CDLL(str(builtins))
                found = Nvrtc(ctypes.CDLL(os.path.join(folder, f"libnvrtc.so.{major}")))
            except OSError:
                continue
            if found.version >= _OLDEST:
                return found
    package = "nvidia-cuda-nvrtc-cu12" if newest == 12 else f"'nvidia-cuda-nvrtc=={newest}.*'"
    raise CompileError(
        f"Worklets on the GPU need NVRTC, from version {_OLDEST[0]}.{_OLDEST[1]} to {newest}, but none was "
        f"found. `pip install {package}` brings it."
    )


def _list_folders(major: int) -> Iterator[str]:
    """Python's packages, the loader's own search, and then toolkits."""
    packages = importlib.util.find_spec("nvidia")
    for root in (packages and packages.submodule_search_locations) or ():
        yield from (f"{root}/cu{major}/lib", f"{root}/cuda_nvrtc/lib")
    yield from ("", f"{sys.prefix}/lib")
    for root in (os.environ.get("CUDA_HOME", ""), os.environ.get("CUDA_PATH", ""), "/usr/local/cuda"):
        if os.path.isabs(root):
            yield f"{root}/lib64"
