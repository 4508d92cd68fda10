"""Check the cutting of every curved cell, prism and polyhedron, on files that VTK writes.

The cells fill the unit cube, square or segment. VTK says where each node lies in its cell.

Usage: against_vtk_cells.py PROBE
"""

import importlib
import itertools
import math
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from vtk_samples import make_array, vtk

PROBE = sys.argv.pop(1)
np: Any = importlib.import_module("numpy")
to_numpy: Any = importlib.import_module("vtkmodules.util.numpy_support").vtk_to_numpy

# How each shape fills a cube, whose corners' bits are their steps along the axes. 8 is its centre.
FILLS = {
    "Line": ["01"],
    "Triangle": ["013", "203"],
    "Quad": ["0132"],
    "Tetra": ["0137", "3207", "6702", "0647", "4507", "0517"],
    "Hexahedron": ["01324576"],
    "Wedge": ["013457", "203647"],
    "Pyramid": ["01328", "46758", "04518", "23768", "02648", "15738"],
}
DIMENSIONS = {"Line": 1, "Triangle": 2, "Quad": 2}


class Kind(NamedTuple):
    shape: str
    name: str
    size: int = 0
    degrees: tuple[int, int, int] | None = None


def list_kinds() -> Iterator[Kind]:
    fixed = {
        "Line": "QuadraticEdge CubicLine",
        "Triangle": "QuadraticTriangle BiQuadraticTriangle",
        "Quad": "QuadraticQuad BiQuadraticQuad QuadraticLinearQuad",
        "Tetra": "QuadraticTetra",
        "Hexahedron": "QuadraticHexahedron TriQuadraticHexahedron BiQuadraticQuadraticHexahedron",
        "Wedge": "QuadraticWedge QuadraticLinearWedge BiQuadraticQuadraticWedge",
        "Pyramid": "QuadraticPyramid TriQuadraticPyramid",
    }
    yield from (Kind(shape, name) for shape, names in fixed.items() for name in names.split())
    for n in [2, 3, 4, 6, 8]:
        yield Kind("Line", "LagrangeCurve", n)
        yield Kind("Triangle", "LagrangeTriangle", math.comb(n + 1, 2))
        yield Kind("Quad", "LagrangeQuadrilateral", n**2)
        yield Kind("Tetra", "LagrangeTetra", math.comb(n + 2, 3))
        if n < 8:
            yield Kind("Hexahedron", "LagrangeHexahedron", n**3)
            yield Kind("Wedge", "LagrangeWedge", n * math.comb(n + 1, 2))
    yield Kind("Triangle", "LagrangeTriangle", 7)
    yield Kind("Tetra", "LagrangeTetra", 15)
    yield Kind("Wedge", "LagrangeWedge", 21)
    yield Kind("Quad", "LagrangeQuadrilateral", 8, (3, 1, 0))
    yield Kind("Hexahedron", "LagrangeHexahedron", 24, (2, 1, 3))
    yield Kind("Wedge", "LagrangeWedge", 30, (3, 3, 2))


def weigh_nodes(kind: Kind) -> tuple[int, Any]:
    """The cell's type, and each node's weights of the corners."""
    cell = getattr(vtk, f"vtk{kind.name}")()
    if kind.size:
        cell.GetPointIds().SetNumberOfIds(kind.size)
        cell.GetPoints().SetNumberOfPoints(kind.size)
        if kind.degrees:
            cell.SetOrder(*kind.degrees[: cell.GetCellDimension()], *[kind.size] * (kind.shape == "Wedge"))
        elif hasattr(cell, "SetUniformOrderFromNumPoints"):
            cell.SetUniformOrderFromNumPoints(kind.size)
        cell.Initialize()
    count = cell.GetNumberOfPoints()
    places = np.reshape(cell.GetParametricCoords()[: 3 * count], (count, 3))
    if kind.name == "CubicLine":
        places = (places + 1) / 2
    if kind.name == "TriQuadraticPyramid":
        height = 2 * places[:, 2:] - 1
        places = np.hstack([(places[:, :2] - height / 2) / np.maximum(1 - height, 1e-9), height])
    linear = getattr(vtk, f"vtk{kind.shape}")()
    weights = np.zeros((count, linear.GetNumberOfPoints()))
    for place, row in zip(places, weights, strict=True):
        linear.InterpolateFunctions(place, row)
    return cell.GetCellType(), weights


def bend(p: Any) -> Any:
    x, y, z = p.T
    return np.stack([x + 0.1 * y * y, y + 0.1 * x * x * (1 + z), z + 0.15 * x * y + 0.1 * y * y * z], axis=1)


def polynomial(p: Any) -> Any:
    return 1 + p[:, 0] ** 2 + p[:, 1] ** 2 + p[:, 0] * p[:, 2]


def make_grid(cells: list[tuple[int, Any]], place: Callable[[Any], Any] = lambda p: p) -> Any:
    """A cell has its points' positions; a polyhedron has those of each face."""
    numbers: dict[tuple[int, ...], int] = {}
    positions: list[Any] = []

    def number(points: Any) -> list[int]:
        keys = [tuple(key) for key in np.rint(np.array(points) * 50400).astype(int).tolist()]
        for key, point in zip(keys, points, strict=True):
            if numbers.setdefault(key, len(numbers)) == len(positions):
                positions.append(point)
        return [numbers[key] for key in keys]

    grid = vtk.vtkUnstructuredGrid()
    for kind, points in cells:
        if kind == vtk.VTK_POLYHEDRON:
            stream = vtk.vtkIdList()
            for item in [len(points), *(i for face in points for i in [len(face), *number(face)])]:
                stream.InsertNextId(item)
            grid.InsertNextCell(kind, stream)
        else:
            grid.InsertNextCell(kind, len(points), number(points))
    placed = place(np.array(positions, dtype=float))
    grid.SetPoints(vtk.vtkPoints())
    grid.GetPoints().SetData(make_array("Double", "Points", 3, placed.ravel().tolist()))
    grid.GetPointData().AddArray(make_array("Double", "f", 1, polynomial(placed).tolist()))
    grid.GetCellData().AddArray(make_array("Int", "number", 1, list(range(len(cells)))))
    return grid


def make_block(kind: Kind, n: int, place: Callable[[Any], Any] = lambda p: p) -> Any:
    number, weights = weigh_nodes(kind)
    dimension = DIMENSIONS.get(kind.shape, 3)
    corners = np.array([[c % 2, c // 2 % 2, c // 4] for c in range(8)] + [[0.5] * 3])
    cubes = itertools.product(*(range(n if axis < dimension else 1) for axis in range(3)))
    fills = [corners[[*map(int, fill)]] for fill in FILLS[kind.shape]]
    grid = make_grid([(number, weights @ (fill + cube) / n) for cube in cubes for fill in fills], place)
    if kind.degrees:
        degrees = make_array("Double", "HigherOrderDegrees", 3, [*kind.degrees] * grid.GetNumberOfCells())
        grid.GetCellData().SetHigherOrderDegrees(degrees)
    return grid


def run(algorithm: Any, data: Any) -> Any:
    algorithm.SetInputData(data)
    algorithm.Update()
    return algorithm.GetOutput()


def outer_area(data: Any) -> float:
    return float(integrate(run(vtk.vtkDataSetSurfaceFilter(), data))[0])


def sample(cell: Any) -> tuple[Any, Any, Any]:
    """For each Gauss point of a linear cell: its share, and the corners' weights and their slopes."""
    dimension, count = cell.GetCellDimension(), cell.GetNumberOfPoints()
    # A simplex is a square or cube whose first axes shrink along the later ones.
    tapered = {vtk.VTK_TRIANGLE: 2, vtk.VTK_WEDGE: 2, vtk.VTK_TETRA: 3}.get(cell.GetCellType(), 0)
    roots, shares = np.polynomial.legendre.leggauss(3)
    rows = []
    for picks in itertools.product(range(3), repeat=dimension):
        place = np.pad((roots[[*picks]] + 1) / 2, (0, 3 - dimension))
        share = np.prod(shares[[*picks]] / 2)
        for axis in range(1, tapered):
            place[:axis] *= 1 - place[axis]
            share *= (1 - place[axis]) ** axis
        weights, slopes = np.zeros(count), np.zeros(dimension * count)
        cell.InterpolateFunctions(place, weights)
        cell.InterpolateDerivs(place, slopes)
        rows.append((share, weights, slopes.reshape(dimension, count)))
    first, second, third = map(np.array, zip(*rows, strict=True))
    return first, second, third


def integrate_parts(data: Any) -> Any:
    """Each linear cell's measure and its integral of the field. Inside-out solids are negative."""
    types = np.array([data.GetCellType(cell) for cell in range(data.GetNumberOfCells())])
    starts, ids = (
        to_numpy(data.GetCells().GetOffsetsArray()),
        to_numpy(data.GetCells().GetConnectivityArray()),
    )
    points, values = to_numpy(data.GetPoints().GetData()), to_numpy(data.GetPointData().GetArray("f"))
    sums = np.zeros((len(types), 2))
    for kind in set(types.tolist()):
        cells = np.flatnonzero(types == kind)
        shares, weights, slopes = sample(data.GetCell(cells[0]))
        corners = ids[starts[cells, None] + np.arange(weights.shape[1])]
        ways = np.einsum("gdn,cnx->cgdx", slopes, points[corners])
        is_solid = ways.shape[2] == 3
        sizes = shares * (
            np.linalg.det(ways) if is_solid else np.linalg.det(ways @ ways.swapaxes(2, 3)) ** 0.5
        )
        sums[cells] = np.stack([sizes, sizes * (values[corners] @ weights.T)], axis=1).sum(axis=2)
    return sums


def integrate(data: Any) -> Any:
    """The whole's measure and the integral of the field, as VTK finds them."""
    sums = run(vtk.vtkIntegrateAttributes(), data)
    size = next(filter(None, map(sums.GetCellData().GetArray, ["Volume", "Area", "Length"])))
    return np.array([size.GetValue(0), sums.GetPointData().GetArray("f").GetValue(0)])


def integrate_bent(dimension: int) -> Any:
    """The same for the bent cube itself, by Gauss's rule."""
    roots, weights = np.polynomial.legendre.leggauss(8)
    picks = np.array([*itertools.product(range(8), repeat=dimension)])
    points = np.pad((roots[picks] + 1) / 2, [(0, 0), (0, 3 - dimension)])
    slopes = np.stack([bend(points + 1e-9j * way).imag / 1e-9 for way in np.eye(3)[:dimension]], axis=1)
    shares = np.sqrt(np.linalg.det(slopes @ slopes.transpose(0, 2, 1))) * np.prod(weights[picks] / 2, axis=1)
    return np.array([shares.sum(), shares @ polynomial(bend(points))])


def extrude(outline: Any, z: float) -> list[Any]:
    return [[(x, y, height) for x, y in outline] for height in [z, z + 1]]


class Cells(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def save(self, grid: Any, name: str = "in.vtu", version: int = 51) -> Path:
        is_xml = name.endswith(".vtu")
        writer = vtk.vtkXMLUnstructuredGridWriter() if is_xml else vtk.vtkUnstructuredGridWriter()
        if not is_xml:
            writer.SetFileVersion(version)
            writer.SetFileTypeToBinary()
            # This writer leaves out an array that has the role of the degrees.
            grid.GetCellData().SetActiveAttribute(-1, vtk.vtkDataSetAttributes.HIGHERORDERDEGREES)
        writer.SetFileName(str(self.folder / name))
        writer.SetInputData(grid)
        writer.Write()
        return self.folder / name

    def load(self, path: Path) -> Any:
        is_xml = path.suffix == ".vtu"
        reader = vtk.vtkXMLUnstructuredGridReader() if is_xml else vtk.vtkUnstructuredGridReader()
        reader.SetFileName(str(path))
        reader.Update()
        return reader.GetOutput()

    def cut(self, path: Path) -> Any:
        out = self.folder / "out.vtu"
        done = subprocess.run([PROBE, path, "binary", out], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return self.load(out)

    def assert_tiled(self, grid: Any, got: Any, sizes: Any, area: float | None) -> None:
        """`sizes` are the uncut cells', and `area` is that of the outer surface, if they are solids."""
        count = grid.GetNumberOfPoints()
        for arrays in [
            [d.GetPoints().GetData() for d in [got, grid]],
            [d.GetPointData().GetArray("f") for d in [got, grid]],
        ]:
            np.testing.assert_array_equal(to_numpy(arrays[0])[:count], to_numpy(arrays[1]))
        used = set(to_numpy(got.GetCells().GetConnectivityArray()).tolist())
        self.assertEqual(used, set(range(got.GetNumberOfPoints())))
        sources = to_numpy(got.GetCellData().GetArray("vtkOriginalCellIds"))
        np.testing.assert_array_equal(sources, to_numpy(got.GetCellData().GetArray("number")))
        parts = integrate_parts(got)[:, 0]
        self.assertGreater(parts.min(), 1e-6)
        np.testing.assert_allclose(np.bincount(sources, parts), sizes, rtol=1e-6)
        if area:
            self.assertAlmostEqual(outer_area(got), area, places=6)

    def test_straight_cells_are_tiled(self) -> None:
        for kind in list_kinds():
            grid = make_block(kind, 2 if kind.size < 50 else 1)
            for name in ["in.vtu", "in.vtk"]:
                with self.subTest(kind=kind, file=name):
                    got = self.cut(self.save(grid, name))
                    area = None if kind.shape in DIMENSIONS else 6
                    self.assert_tiled(grid, got, 1 / grid.GetNumberOfCells(), area)
                    self.assertEqual(got.GetNumberOfPoints(), grid.GetNumberOfPoints())

    def test_integrals_converge(self) -> None:
        for kind in [kind for kind in list_kinds() if kind.size < 70]:
            with self.subTest(kind=kind):
                exact = integrate_bent(DIMENSIONS.get(kind.shape, 3))
                errors = []
                for n in [1, 3]:
                    grid = make_block(kind, n, bend)
                    got = self.cut(self.save(grid))
                    ours = integrate_parts(got).sum(axis=0)
                    errors.append(abs(ours / exact - 1).max())
                    # VTK integrates curved lines wrongly unless it cuts them first.
                    theirs = run(vtk.vtkDataSetTriangleFilter(), grid) if kind.shape == "Line" else grid
                    np.testing.assert_allclose(ours, integrate(theirs), rtol=0.15 / n**2)
                self.assertLess(errors[1], errors[0] / 7)
                if kind.shape not in DIMENSIONS:
                    self.assertAlmostEqual(outer_area(got), outer_area(grid), delta=0.005)

    def test_thin_curved_shells_are_not_folded(self) -> None:
        def roll(p: Any) -> Any:
            angle, radius = p[:, 1], 1 + 0.003 * p[:, 0]
            return np.stack([radius * np.cos(angle), radius * np.sin(angle), p[:, 2]], axis=1)

        def cup(p: Any) -> Any:
            ways = np.stack([np.ones(len(p)), p[:, 1] - 0.3, p[:, 2] - 0.4], axis=1)
            return ways * ((1 + 0.2 * p[:, 0]) / np.linalg.norm(ways, axis=1))[:, None]

        for name, place in itertools.product(["Quadratic", "BiQuadraticQuadratic"], [roll, cup]):
            with self.subTest(name=name, place=place.__name__):
                grid = make_block(Kind("Hexahedron", f"{name}Hexahedron"), 3, place)
                got = self.cut(self.save(grid))
                self.assertGreater(integrate_parts(got)[:, 0].min(), 0)
                full = make_block(Kind("Hexahedron", "TriQuadraticHexahedron"), 3, place)
                self.assertAlmostEqual(outer_area(got), outer_area(full), delta=0.01)

    def test_old_hexahedra_are_read_as_vtk_reads_them(self) -> None:
        for kind in [kind for kind in list_kinds() if kind.name == "LagrangeHexahedron" and kind.size > 8]:
            grid = make_block(kind, 1)
            # Reading swaps two edges, so what VTK reads from a mislabelled file is in the old order.
            for name, new, old in [("in.vtu", rb'version="2.', b'version="1.'), ("in.vtk", b" 5.1", b" 5.0")]:
                with self.subTest(kind=kind, file=name):
                    data = grid
                    for _ in range(2):
                        path = self.save(data, name)
                        path.write_bytes(path.read_bytes().replace(new, old, 1))
                        data = self.load(path)
                        data.GetCellData().ShallowCopy(grid.GetCellData())
                    ids = [to_numpy(d.GetCells().GetConnectivityArray()) for d in [data, grid]]
                    np.testing.assert_array_equal(*ids)
                    self.assert_tiled(grid, self.cut(path), 1, 6)

    def test_a_million_ids(self) -> None:
        grid = make_block(Kind("Hexahedron", "LagrangeHexahedron", 12**3), 5)
        got = self.cut(self.save(grid))
        self.assertEqual(got.GetNumberOfCells(), 55**3)
        self.assertAlmostEqual(outer_area(got), 6)

    def test_quadratic_polygon(self) -> None:
        corners = [(0, 0), (2, 0), (2, 2), (1, 2), (0, 2)]
        middles = [(1, -1), (2, 1), (1.5, 2), (0.5, 2), (0.5, 1)]
        grid = make_grid([(vtk.VTK_QUADRATIC_POLYGON, extrude([*corners, *middles], 0)[0])])
        got = self.cut(self.save(grid))
        self.assertEqual((got.GetNumberOfCells(), got.GetCellType(0)), (1, vtk.VTK_POLYGON))
        outline = to_numpy(got.GetCell(0).GetPoints().GetData())[:, :2]
        np.testing.assert_array_equal(outline, np.hstack([corners, middles]).reshape(-1, 2))

    def test_prisms_and_polyhedra_meet(self) -> None:
        # A rectangle of 5 by 3, in two layers. The polyhedron is a U round a hexahedron.
        outlines = [
            [(0, 0), (3, 0), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)],
            [(1, 1), (2, 1), (2, 3), (1, 3)],
            [(3, 0), (5, 0), (5, 1), (4.5, 1.5), (3.5, 1.5), (3, 1)],
            [(3, 1), (3.5, 1.5), (4.5, 1.5), (5, 3), (3, 3)],
            [(5, 1), (5, 3), (4.5, 1.5)],
        ]
        types = {3: vtk.VTK_WEDGE, 4: vtk.VTK_HEXAHEDRON, 5: 15, 6: 16}
        cells: list[tuple[int, Any]] = []
        for z, outline in itertools.product([0, 1], outlines):
            low, high = extrude(outline, z)
            sides = [[low[i - 1], low[i], high[i], high[i - 1]] for i in range(len(low))]
            if len(low) in types and (z == 0 or len(low) != 6):
                cells.append((types[len(low)], low + high))
            else:
                cells.append((vtk.VTK_POLYHEDRON, [low[::-1], high, *sides]))
        grid = make_grid(cells)
        for name, version in [("in.vtu", 0), ("in.vtk", 51), ("in.vtk", 42)]:
            with self.subTest(file=name, version=version):
                got = self.cut(self.save(grid, name, version))
                self.assert_tiled(grid, got, [7, 2, 2.75, 2.75, 0.5] * 2, 62)


if __name__ == "__main__":
    unittest.main()
