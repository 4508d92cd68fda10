"""Mesh filters, files and pictures for NumPy, CuPy, PyTorch and JAX arrays, on the host's threads or the GPU.

Start with `wrap`, which makes a data set of an array without a copy, or with `read`. The filters are
methods of every `DataSet`, and `Worklet` runs your own kernels:

    import vtkmlike as vl

    surface = vl.wrap(array).contour([0.3])  # runs where the array lives
    surface.save("surface.stl")
"""

from . import _native
from ._algorithms import argmax, argmin, argsort, reduce, scan, select, sort, unique
from ._array import Array
from ._calls import DataWarning
from ._dataset import Bounds, DataSet
from ._device import (
    Device,
    MemoryUsage,
    device,
    devices,
    get_num_threads,
    memory_usage,
    release_memory,
    set_num_threads,
    synchronize,
)
from ._fields import Fields
from ._files import Blocks, Series, SeriesWriter, read, read_blocks, read_series
from ._filters import render, render_frames
from ._grids import Grid, ImageData, RectilinearGrid, StructuredGrid, wrap
from ._meshes import CellType, Mesh, PolyData, UnstructuredGrid
from ._native import DeviceError
from ._pictures import Layer, Picture
from ._pyvista import from_pyvista
from ._worklets import CompileError, Worklet

__version__ = _native.version

__all__ = [
    "Array",
    "Blocks",
    "Bounds",
    "CellType",
    "CompileError",
    "DataSet",
    "DataWarning",
    "Device",
    "DeviceError",
    "Fields",
    "Grid",
    "ImageData",
    "Layer",
    "MemoryUsage",
    "Mesh",
    "Picture",
    "PolyData",
    "RectilinearGrid",
    "Series",
    "SeriesWriter",
    "StructuredGrid",
    "UnstructuredGrid",
    "Worklet",
    "argmax",
    "argmin",
    "argsort",
    "device",
    "devices",
    "from_pyvista",
    "get_num_threads",
    "memory_usage",
    "read",
    "read_blocks",
    "read_series",
    "reduce",
    "release_memory",
    "render",
    "render_frames",
    "scan",
    "select",
    "set_num_threads",
    "sort",
    "synchronize",
    "unique",
    "wrap",
]
