"""Exchange series and blocks with VTK, or with PyVista.

Usage: series_in_vtk.py VTKMLIKE Vtk|PyVista
"""

import importlib
import json
import sys
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness import Case, Formula, field

try:
    vtk: Any = importlib.import_module("vtk")
    pyvista: Any = importlib.import_module("pyvista") if sys.argv[2] == "PyVista" else None
except ImportError as error:
    print(f"This needs the Python package {error.name}.")
    sys.exit(77)

TIMES = [-1e-7, 0.1 + 0.2, 1e20]
NAME = "R&D <größe>"
JOBS = [
    ("convert", ".pvd"),
    ("convert --compress", ".vtr.pvd"),
    ("convert", ".vts.series"),
    ("contour --value 0.3", ".pvd"),
    ("contour --value 0.3 --ascii", ".vtp.series"),
    ("clip --value 0.3", ".vtk.series"),
]


def saddle(twist: float) -> Formula:
    return lambda x, y, z: x + twist * y * z


class Written(Case):
    def write_each(self) -> list[tuple[Path, list[tuple[int, float]]]]:
        """Gives the series of each job, and for each step the cells and the sum of "f" of that job alone."""
        for step in range(len(TIMES)):
            self.write_cube({"f": saddle(step)})
            (self.folder / "cube.vtk").rename(self.folder / f"{step}.vtk")
        files = [{"name": f"{step}.vtk", "time": time} for step, time in enumerate(TIMES)]
        (self.folder / "in.vtk.series").write_text(json.dumps({"files": files}))
        written: list[tuple[Path, list[tuple[int, float]]]] = []
        for job, ending in JOBS:
            self.facts(f"{job} in.vtk.series '{NAME}{len(written)}{ending}'")
            alone = [self.facts(f"{job} {file['name']} alone.vtk") for file in files]
            figures = [(facts["cells"], field(facts, "f")["sum"]) for facts in alone]
            written.append((self.folder / f"{NAME}{len(written)}{ending}", figures))
        return written

    def assert_step(self, data: Any, time: float, figures: tuple[int, float]) -> None:
        values = data.GetPointData().GetArray("f")
        total = sum(values.GetValue(i) for i in range(values.GetNumberOfTuples()))
        self.assert_near([data.GetNumberOfCells(), total], figures)
        self.assertEqual(data.GetFieldData().GetArray("TimeValue").GetValue(0), time)


class PyVista(Written):
    def test_it_opens_each_series(self) -> None:
        for path, figures in self.write_each():
            reader = pyvista.get_reader(path)
            self.assertEqual(reader.time_values, TIMES)
            for time, expected in zip(TIMES, figures, strict=True):
                reader.set_active_time_value(time)
                data = reader.read()
                self.assert_step(data[0] if path.suffix == ".pvd" else data, time, expected)


class Vtk(Written):
    def test_it_opens_each_step(self) -> None:
        """VTK has no reader for the indexes, which are ParaView's."""
        for path, figures in self.write_each():
            if path.suffix == ".pvd":
                names = [entry.attrib["file"] for entry in ElementTree.parse(path).iter("DataSet")]
            else:
                names = [entry["name"] for entry in json.loads(path.read_text())["files"]]
            for name, time, expected in zip(names, TIMES, figures, strict=True):
                is_legacy = name.endswith(".vtk")
                reader = vtk.vtkDataSetReader() if is_legacy else vtk.vtkXMLGenericDataObjectReader()
                reader.SetFileName(str(self.folder / name))
                reader.Update()
                self.assert_step(reader.GetOutput(), time, expected)

    def save(self, data: Any, writer: Any, name: str) -> None:
        time = vtk.vtkDoubleArray()
        time.SetName("TimeValue")
        time.InsertNextValue(2.5)
        data.GetFieldData().AddArray(time)
        writer.SetInputData(data)
        writer.SetFileName(str(self.folder / name))
        self.assertTrue(writer.Write())

    def test_its_blocks_are_read(self) -> None:
        image, plane = vtk.vtkImageData(), vtk.vtkPlaneSource()
        image.SetDimensions(3, 3, 3)
        plane.Update()
        pieces = vtk.vtkMultiPieceDataSet()
        pieces.SetPiece(1, plane.GetOutput())
        inner, outer = vtk.vtkMultiBlockDataSet(), vtk.vtkMultiBlockDataSet()
        inner.SetBlock(0, pieces)
        outer.SetBlock(0, image)
        outer.SetBlock(2, inner)
        collection = vtk.vtkPartitionedDataSetCollection()
        collection.SetPartition(0, 0, image)
        collection.SetPartition(2, 0, plane.GetOutput())
        for data, writer, name, blocks in [
            (outer, vtk.vtkXMLMultiBlockDataWriter(), "a.vtm", ["0", f"{NAME}/0/1"]),
            (collection, vtk.vtkXMLPartitionedDataSetCollectionWriter(), "b.vtpc", ["0/0", f"{NAME}/0"]),
        ]:
            data.GetMetaData(2).Set(vtk.vtkCompositeDataSet.NAME(), NAME)
            self.save(data, writer, name)
            facts = self.facts(f"info {name}")
            self.assertEqual([facts["blocks"], facts["volume"], facts["area"]], [blocks, 8, 1])
            self.assertEqual(field(facts, "TimeValue")["sum"], 2.5)


if __name__ == "__main__":
    Case.command, Case.device = str(Path(sys.argv.pop(1)).resolve()), "serial"
    unittest.main()
