"""Data sets made with VTK's Python package, and the files that VTK writes of them in each of its modes."""

import importlib
import itertools
import math
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

try:
    vtk: Any = importlib.import_module("vtk")
except ImportError:
    print("This needs VTK's Python package: pip install vtk")
    sys.exit(77)

INTEGERS = {
    "SignedChar": (-(2**7), 2**7),
    "UnsignedChar": (0, 2**8),
    "Short": (-(2**15), 2**15),
    "UnsignedShort": (0, 2**16),
    "Int": (-(2**31), 2**31),
    "UnsignedInt": (0, 2**32),
    "LongLong": (-(2**63), 2**63),
    "UnsignedLongLong": (0, 2**64),
}
KINDS = [*INTEGERS, "Float", "Double"]
XML_KINDS = {
    "vti": "ImageData",
    "vtr": "RectilinearGrid",
    "vts": "StructuredGrid",
    "vtu": "UnstructuredGrid",
    "vtp": "PolyData",
}
DICE = random.Random(6)


def make_array(kind: str, name: str, components: int, values: list[Any]) -> Any:
    array = getattr(vtk, f"vtk{kind}Array")()
    array.SetName(name)
    array.SetNumberOfComponents(components)
    for value in values:
        array.InsertNextValue(value)
    return array


def random_array(kind: str, name: str, components: int, count: int) -> Any:
    """The reals have few digits, since VTK rounds them in text."""
    low, high = INTEGERS.get(kind, (-999, 999))
    values: list[Any] = [low, high - 1, *(DICE.randrange(low, high) for _ in range(components * count))]
    values = values if kind in INTEGERS else [value / 8 for value in values]
    return make_array(kind, name, components, values[: components * count])


def add_fields(data: Any, kinds: list[str]) -> Any:
    owners = [(data.GetPointData(), data.GetNumberOfPoints()), (data.GetCellData(), data.GetNumberOfCells())]
    for fields, count in [*owners, (data.GetFieldData(), 2)]:
        for index, kind in enumerate(kinds):
            fields.AddArray(random_array(kind, f"a {kind}", 1 + index % 3, count))
    return data


def random_points(count: int, kind: str = "Float") -> Any:
    points = vtk.vtkPoints()
    points.SetData(random_array(kind, "Points", 3, count))
    return points


def make_image(extent: list[int], angle: float = 0) -> Any:
    image = vtk.vtkImageData()
    image.SetExtent(extent)
    image.SetOrigin(1.5, -2, 0.125)
    image.SetSpacing(0.5, -0.25, 3)
    cos, sin = math.cos(angle), math.sin(angle)
    image.SetDirectionMatrix(cos, 0 - sin, 0, sin, cos, 0, 0, 0, 1)
    return image


def make_rectilinear() -> Any:
    grid = vtk.vtkRectilinearGrid()
    grid.SetExtent(1, 3, 0, 1, -1, 1)
    grid.SetXCoordinates(make_array("Float", "x", 1, [0, 1, 3]))
    grid.SetYCoordinates(make_array("Double", "y", 1, [0.1, -7]))
    grid.SetZCoordinates(make_array("Float", "z", 1, [2, 4, 8]))
    return grid


def make_curvilinear() -> Any:
    grid = vtk.vtkStructuredGrid()
    grid.SetDimensions(2, 3, 3)
    grid.SetPoints(random_points(18, "Double"))
    return grid


def make_mesh(mesh: Any, sizes: dict[int, int]) -> Any:
    """`sizes` has the number of points for each type of cell."""
    mesh.SetPoints(random_points(12))
    mesh.Allocate(32)
    for kind, size in sizes.items():
        for _ in range(2):
            mesh.InsertNextCell(kind, size, DICE.sample(range(12), size))
    return mesh


def make_samples(kinds: list[str]) -> dict[str, Any]:
    """By the name of the XML file that holds each."""
    flat = {1: 1, 3: 2, 4: 4, 5: 3, 7: 6, 9: 4}
    samples = {
        "image.vti": make_image([2, 4, -1, 1, 0, 2]),
        "flat.vti": make_image([3, 3, 0, 2, 0, 2]),
        "turned.vti": make_image([1, 3, 0, 1, 0, 2], angle=0.5),
        "axes.vtr": make_rectilinear(),
        "curved.vts": make_curvilinear(),
        "mesh.vtu": make_mesh(vtk.vtkUnstructuredGrid(), {10: 4, 11: 8, 12: 8, 13: 6, 14: 5, 8: 4, **flat}),
        "surface.vtp": make_mesh(vtk.vtkPolyData(), flat),
    }
    return {name: add_fields(data, kinds) for name, data in samples.items()}


def save(writer: Any, data: Any, path: Path) -> Path:
    writer.SetFileName(str(path))
    writer.SetInputData(data)
    assert writer.Write() == 1
    return path


def save_in_every_mode(name: str, data: Any, folder: Path) -> Iterator[Path]:
    modes = ["Ascii", "Binary", "Appended", "Raw"]
    for index, choice in enumerate(itertools.product(modes, ["None", "ZLib"], [32, 64], ["Little", "Big"])):
        mode, compressor, width, order = choice
        if mode != "Ascii" or index == 0:
            writer = getattr(vtk, f"vtkXML{XML_KINDS[name[-3:]]}Writer")()
            getattr(writer, f"SetDataModeTo{mode.replace('Raw', 'Appended')}")()
            getattr(writer, f"SetCompressorTypeTo{compressor}")()
            getattr(writer, f"SetByteOrderTo{order}Endian")()
            writer.SetEncodeAppendedData(mode != "Raw")
            writer.SetHeaderType(width)
            writer.SetBlockSize(72)
            yield save(writer, data, folder / f"{mode}-{compressor}-{width}-{order}-{name}")
    for form, version in itertools.product(["ASCII", "Binary"], [42, 51]):
        kind = XML_KINDS[name[-3:]].replace("ImageData", "StructuredPoints")
        writer = getattr(vtk, f"vtk{kind}Writer")()
        getattr(writer, f"SetFileTypeTo{form}")()
        writer.SetFileVersion(version)
        yield save(writer, data, folder / f"{form}-{version}-{name}.vtk")
