"""Check that VTK reads what several ranks write as it does what one process writes, and the reverse.

Usage: opened_by_vtk.py MPIEXEC VTKMLIKE
"""

import importlib
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from launch import report, write_ball

try:
    vtk: Any = importlib.import_module("vtk")
except ImportError:
    print("This Python has no VTK.")
    sys.exit(77)

KINDS = {
    "vti": "ImageData",
    "vtr": "RectilinearGrid",
    "vts": "StructuredGrid",
    "vtu": "UnstructuredGrid",
    "vtp": "PolyData",
}


def load(path: Path) -> Any:
    reader = getattr(vtk, "vtkXML" + "P" * (len(path.suffix) - 4) + KINDS[path.suffix[-3:]] + "Reader")()
    complaints = vtk.vtkStringOutputWindow()
    vtk.vtkOutputWindow.SetInstance(complaints)
    reader.SetFileName(str(path))
    reader.Update()
    if complaints.GetOutput():
        raise AssertionError(complaints.GetOutput())
    return reader.GetOutput()


def list_cells(data: Any) -> list[Any]:
    """Each cell as the positions and values of its points, sorted."""
    fields = data.GetPointData()
    arrays = [fields.GetArray(i) for i in range(fields.GetNumberOfArrays())]
    arrays = [array for array in arrays if array.GetName() != "vtkGhostType"]
    points = [(data.GetPoint(i), [a.GetTuple(i) for a in arrays]) for i in range(data.GetNumberOfPoints())]
    ids = vtk.vtkIdList()
    cells = []
    for cell in range(data.GetNumberOfCells()):
        data.GetCellPoints(cell, ids)
        cells.append([points[ids.GetId(i)] for i in range(ids.GetNumberOfIds())])
    return sorted(cells)


class OpenedByVtk(unittest.TestCase):
    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        self.ball = write_ball(self.folder)

    def compare(self, action: str, source: Path, kind: str, *options: str) -> Any:
        report(4, action, source, self.folder / f"all.p{kind}", *options, "--device", "serial")
        report(0, action, source, self.folder / f"one.{kind}", *options, "--device", "serial")
        data = load(self.folder / f"all.p{kind}")
        self.assertGreater(data.GetNumberOfCells(), 0)
        self.assertTrue(list_cells(data) == list_cells(load(self.folder / f"one.{kind}")), kind)
        return data

    def test_grids_and_solids(self) -> None:
        self.compare("gradient", self.ball, "vti")
        self.compare("convert", self.ball, "vtr", "--compress")
        self.compare("convert", self.ball, "vts", "--ascii")
        self.compare("threshold", self.ball, "vtu", "--max", "4")

    def test_a_contour_has_no_seam(self) -> None:
        merged = vtk.vtkCleanPolyData()
        merged.SetInputData(self.compare("contour", self.ball, "vtp", "--value", "6"))
        edges = vtk.vtkFeatureEdges()
        edges.SetInputConnection(merged.GetOutputPort())
        edges.FeatureEdgesOff()
        edges.Update()
        self.assertEqual(edges.GetOutput().GetNumberOfCells(), 0)

    def test_pieces_that_vtk_wrote(self) -> None:
        source = vtk.vtkRTAnalyticSource()
        writer = vtk.vtkXMLPImageDataWriter()
        writer.SetInputConnection(source.GetOutputPort())
        writer.SetFileName(str(self.folder / "wavelet.pvti"))
        writer.SetNumberOfPieces(6)
        writer.SetEndPiece(5)
        writer.SetGhostLevel(1)
        writer.Write()
        data = self.compare("contour", self.folder / "wavelet.pvti", "vtp", "--value=150", "--field=RTData")
        self.assertEqual(data.GetCellData().GetArray("vtkGhostType").GetRange(), (0, 0))


if __name__ == "__main__":
    unittest.main()
