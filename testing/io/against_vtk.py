"""Check that the library reads what VTK writes, and that VTK reads what it writes.

Usage: against_vtk.py PROBE
"""

import importlib
import itertools
import math
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from vtk_samples import (
    KINDS,
    XML_KINDS,
    add_fields,
    make_array,
    make_image,
    make_mesh,
    make_samples,
    random_array,
    save,
    save_in_every_mode,
    vtk,
)

PROBE = sys.argv.pop(1)
VERSION = (vtk.vtkVersion.GetVTKMajorVersion(), vtk.vtkVersion.GetVTKMinorVersion())
NAMES = ["two words", "q\"uo'te", "a<b>c", "R&D &amp;", "größe 温度", "100%20", "tab\there", "<AppendedData"]
# The order of points in which a pixel is a quad, and a voxel a hexahedron.
RENAMED = {8: (9, [0, 1, 3, 2]), 11: (12, [0, 1, 3, 2, 4, 5, 7, 6])}


def load(path: Path) -> Any:
    suffix = path.suffix[1:]
    readers = {"vtk": "DataSet", "stl": "STL", "ply": "PLY", "obj": "OBJ", "mha": "MetaImage"}
    kind = readers.get(suffix) or "XML" + "P" * (len(suffix) - 3) + XML_KINDS[suffix[-3:]]
    reader = getattr(vtk, f"vtk{kind}Reader")()
    complaints = vtk.vtkStringOutputWindow()
    vtk.vtkOutputWindow.SetInstance(complaints)
    reader.SetFileName(str(path))
    reader.Update()
    assert not complaints.GetOutput(), complaints.GetOutput()
    return reader.GetOutput()


def cells_of(data: Any) -> list[tuple[int, list[int]]]:
    cells = []
    for index in range(data.GetNumberOfCells()):
        cell = data.GetCell(index)
        kind, order = RENAMED.get(cell.GetCellType(), (cell.GetCellType(), range(cell.GetNumberOfPoints())))
        cells.append((kind, [cell.GetPointId(corner) for corner in order]))
    return cells


def is_left_handed(data: Any) -> bool:
    """Whether it is a structured volume whose middle cell is inside out."""
    if (
        not hasattr(data, "GetExtent")
        or data.GetNumberOfCells() == 0
        or data.GetCell(0).GetCellDimension() < 3
    ):
        return False
    extent = data.GetExtent()
    x, y, z = (extent[2 * axis + 1] - extent[2 * axis] for axis in range(3))
    corners = [data.GetPoint(point) for point in cells_of(data)[x // 2 + x * (y // 2 + y * (z // 2))][1]]
    slopes = [0.0] * 24
    vtk.vtkHexahedron.InterpolationDerivs([0.5] * 3, slopes)
    ways = [
        [sum(slopes[8 * way + i] * corners[i][axis] for i in range(8)) for axis in range(3)]
        for way in range(3)
    ]
    return bool(vtk.vtkMath.Determinant3x3(*ways) < 0)


def points_of(data: Any) -> list[float]:
    return [number for index in range(data.GetNumberOfPoints()) for number in data.GetPoint(index)]


def values_of(array: Any) -> list[str]:
    """As text, so that NaN equals itself. VTK gives the Int8 of a legacy file to Python as letters."""
    get = (
        (lambda index: array.GetVariantValue(index).ToInt()) if array.IsA("vtkCharArray") else array.GetValue
    )
    return [repr(get(index)) for index in range(array.GetNumberOfValues())]


def fields_of(data: Any) -> dict[tuple[int, str], Any]:
    fields = {}
    for owner, arrays in enumerate([data.GetPointData(), data.GetCellData(), data.GetFieldData()]):
        for array in map(arrays.GetArray, range(arrays.GetNumberOfArrays())):
            kind = (array.GetDataTypeSize(), array.GetDataTypeMin(), array.GetNumberOfComponents())
            fields[owner, array.GetName()] = (kind, values_of(array))
    return fields


class AgainstVtk(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def convert(self, source: Path, name: str, form: str = "binary") -> Any:
        done = subprocess.run(
            [PROBE, source, form, self.folder / name], capture_output=True, encoding="utf-8"
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return load(self.folder / name)

    def save_xml(self, data: Any, name: str) -> Path:
        return save(getattr(vtk, f"vtkXML{XML_KINDS[name[-3:]]}Writer")(), data, self.folder / name)

    def assert_same(self, got: Any, want: Any) -> None:
        for got_number, wanted_number in zip(points_of(got), points_of(want), strict=True):
            self.assertAlmostEqual(got_number, wanted_number, places=12)
        cells = cells_of(want)
        if got.IsA("vtkUnstructuredGrid") and is_left_handed(want):
            cells = [(kind, [points[i] for i in (0, 3, 2, 1, 4, 7, 6, 5)]) for kind, points in cells]
        self.assertEqual(cells_of(got), cells)
        self.assertEqual(fields_of(got), fields_of(want))

    def test_we_read_every_mode(self) -> None:
        for name, data in make_samples(KINDS).items():
            for path in save_in_every_mode(name, data, self.folder):
                # VTK leaves an image's direction out of a legacy file.
                want = load(path) if path.name.endswith("turned.vti.vtk") else data
                with self.subTest(path.name):
                    self.assert_same(self.convert(path, "out.vtu"), want)

    def test_vtk_reads_every_format(self) -> None:
        for name, data in make_samples(KINDS).items():
            source = self.save_xml(data, name)
            wider = {"vti": ["vtr", "vts"], "vtr": ["vts"]}.get(name[-3:], [])
            for suffix in {name[-3:], "vtu", "vtk", *wider} - ({"vtr"} if name == "turned.vti" else set()):
                for form in ["binary", "ascii", "zlib"]:
                    with self.subTest(name=name, suffix=suffix, form=form):
                        self.assert_same(self.convert(source, f"out.{suffix}", form), data)

    def test_names(self) -> None:
        mesh = make_mesh(vtk.vtkPolyData(), {5: 3})
        for name in [*NAMES, "METADATA"]:
            mesh.GetPointData().AddArray(random_array("Short", name, 1, 12))
            mesh.GetCellData().AddArray(random_array("Float", name, 3, 2))
            mesh.GetFieldData().AddArray(random_array("Int", name, 2, 1))
        # VTK's XML writers do not escape names, but its legacy writer does.
        source = save(vtk.vtkPolyDataWriter(), mesh, self.folder / "in.vtk")
        source.write_text(source.read_text().replace("\nMETADATA ", "\n%4DETADATA "))
        for form in ["binary", "ascii", "zlib"]:
            for name in ["out.vtp", "out.vtu", "out.vtk"]:
                with self.subTest(name=name, form=form):
                    self.assert_same(self.convert(source, name, form), mesh)
            self.assertEqual(points_of(self.convert(source, "out.ply", form)), points_of(mesh))

    def test_extreme_reals(self) -> None:
        image = make_image([0, 7, 0, 0, 0, 0])
        common = [math.nan, math.inf, -math.inf, -0.0, 1 / 3]
        image.GetPointData().AddArray(make_array("Float", "f", 1, [*common, 1e-45, 1e-40, 3.4028234e38]))
        image.GetPointData().AddArray(make_array("Double", "d", 1, [*common, 5e-324, 1e-310, 1.7e308]))
        for name in ["out.vti", "out.vtk"]:
            for form in ["binary", "ascii"]:
                with self.subTest(name=name, form=form):
                    if (name, form) == ("out.vtk", "ascii") and VERSION < (9, 7):
                        self.skipTest("This VTK reads no nan or inf from legacy text.")
                    self.assert_same(self.convert(self.save_xml(image, "in.vti"), name, form), image)

    def test_data_without_points(self) -> None:
        source = self.save_xml(vtk.vtkPolyData(), "in.vtp")
        for name in ["out.vtp", "out.vtu", "out.vtk", "out.ply"]:
            with self.subTest(name):
                self.assertEqual(self.convert(source, name).GetNumberOfPoints(), 0)

    def test_strings_bits_and_attributes(self) -> None:
        image = make_image([0, 2, 0, 2, 0, 0])
        fields = image.GetPointData()
        words = vtk.vtkStringArray()
        words.SetName("words")
        for length in [0, 1, 63, 64, 20000, 2, 0, 70000, 3]:
            words.InsertNextValue("x y\n"[: min(length, 4)] + "z" * (length - 4))
        fields.AddArray(words)
        fields.AddArray(make_array("Bit", "bits", 1, [1, 0, 0, 1, 1, 1, 0, 1, 1]))
        fields.SetScalars(random_array("UnsignedChar", "colours", 3, 9))
        for role, components in {"Vectors": 3, "Normals": 3, "TCoords": 2, "Tensors": 6}.items():
            getattr(fields, f"Set{role}")(random_array("Float", role, components, 9))
        fields.GetVectors().SetComponentName(1, "only this")
        fields.GetVectors().GetRange(-1)
        fields.SetGlobalIds(make_array("IdType", "global", 1, [*range(9)]))
        fields.SetPedigreeIds(make_array("IdType", "pedigree", 1, [*range(-9, 0)]))
        names = set(map(fields.GetArrayName, range(fields.GetNumberOfArrays()))) - {"words"}
        for path in save_in_every_mode("in.vti", image, self.folder):
            with self.subTest(path.name):
                got = self.convert(path, "out.vti").GetPointData()
                self.assertEqual(got.GetNumberOfArrays(), len(names))
                for name in names:
                    self.assertEqual(values_of(got.GetArray(name)), values_of(fields.GetArray(name)), name)

    def test_roles_time_and_extent(self) -> None:
        image = make_image([3, 5, -1, 1, 0, 0])
        fields = image.GetPointData()
        fields.AddArray(random_array("Float", "idle", 1, 9))
        fields.SetScalars(random_array("UnsignedChar", "paint", 3, 9))
        roles = {"Vectors": 3, "Normals": 3, "TCoords": 2, "Tensors": 6}
        for role, components in roles.items():
            getattr(fields, f"Set{role}")(random_array("Float", role, components, 9))
        fields.GetVectors().SetComponentName(1, "only this")
        fields.SetGlobalIds(make_array("IdType", "GlobalIds", 1, [*range(9)]))
        fields.SetPedigreeIds(make_array("IdType", "PedigreeIds", 1, [*range(9)]))
        image.GetFieldData().AddArray(make_array("Double", "TimeValue", 1, [2.5]))
        source = self.save_xml(image, "in.vti")
        self.convert(source, "grid.vts")
        conversions = [(source, "out.vti"), (source, "out.vtk"), (self.folder / "grid.vts", "grid.vtk")]
        for form in ["binary", "ascii"]:
            for path, name in conversions:
                with self.subTest(name=name, form=form):
                    got = self.convert(path, name, form)
                    self.assert_same(got, image)
                    self.assertEqual(got.GetPointData().GetScalars().GetName(), "paint")
                    for role in [*roles, "GlobalIds", "PedigreeIds"]:
                        self.assertEqual(getattr(got.GetPointData(), f"Get{role}")().GetName(), role)
                    self.assertEqual(got.GetPointData().GetVectors().GetComponentName(1), "only this")
                    if name != "out.vtk":
                        self.assertEqual(got.GetExtent(), image.GetExtent())
            surface = self.convert(source, "out.ply", form).GetPointData()
            for role in ["Scalars", "Normals", "TCoords"]:
                self.assertEqual(*(values_of(getattr(each, f"Get{role}")()) for each in [surface, fields]))

    def test_itk_reads_legacy_images(self) -> None:
        try:
            itk = importlib.import_module("SimpleITK")
        except ImportError:
            self.skipTest("This Python has no SimpleITK.")
        for kind, components in [
            ("Float", 3),
            ("Short", 2),
            ("UnsignedChar", 3),
            ("SignedChar", 1),
            ("Double", 6),
        ]:
            image = make_image([1, 2, 0, 2, 0, 1])
            image.SetSpacing(0.5, 2, 3)
            values = make_array(kind, "original vectors", components, [*range(12 * components)])
            image.GetPointData().AddArray(values)
            image.GetFieldData().AddArray(make_array("Double", "TimeValue", 1, [2.5]))
            for form in ["binary", "ascii"]:
                with self.subTest(kind=kind, form=form):
                    self.assert_same(self.convert(self.save_xml(image, "in.vti"), "out.vtk", form), image)
                    got = itk.ReadImage(str(self.folder / "out.vtk"))
                    self.assertEqual((got.GetOrigin(), got.GetSpacing()), (image.GetPoint(0), (0.5, 2, 3)))
                    last = got.GetPixel(1, 2, 1)
                    self.assertEqual(last if components > 1 else (last,), values.GetTuple(11))

    def test_lz4_and_lzma(self) -> None:
        image = add_fields(make_image([0, 5, 0, 4, 0, 3]), KINDS)
        for compressor, level, is_encoded in itertools.product(["LZ4", "LZMA"], [1, 9], [False, True]):
            with self.subTest(compressor=compressor, level=level, is_encoded=is_encoded):
                writer = vtk.vtkXMLImageDataWriter()
                getattr(writer, f"SetCompressorTypeTo{compressor}")()
                writer.SetCompressionLevel(level)
                writer.SetEncodeAppendedData(is_encoded)
                writer.SetBlockSize(1024)
                source = save(writer, image, self.folder / "in.vti")
                self.assert_same(self.convert(source, "out.vti", compressor.lower()), image)
                self.assertIn(f"vtk{compressor}Data".encode(), (self.folder / "out.vti").read_bytes())

    def test_we_read_surfaces(self) -> None:
        sphere = vtk.vtkTexturedSphereSource()
        sphere.Update()
        mesh = sphere.GetOutput()
        mesh.GetPointData().AddArray(random_array("UnsignedChar", "paint", 3, mesh.GetNumberOfPoints()))
        mesh.GetCellData().AddArray(random_array("UnsignedChar", "paint", 3, mesh.GetNumberOfCells()))
        for form, order in [("ASCII", "Big"), ("Binary", "Big"), ("Binary", "Little")]:
            writer = vtk.vtkPLYWriter()
            getattr(writer, f"SetFileTypeTo{form}")()
            getattr(writer, f"SetDataByteOrderTo{order}Endian")()
            writer.SetArrayName("paint")
            path = save(writer, mesh, self.folder / "in.ply")
            self.assert_same(self.convert(path, "out.vtp"), load(path))

        path = save(vtk.vtkOBJWriter(), mesh, self.folder / "in.obj")
        got = self.convert(path, "out.vtp")
        self.assertEqual((points_of(got), cells_of(got)), (points_of(mesh), cells_of(mesh)))
        for role in ["Normals", "TCoords"]:
            arrays = (getattr(data.GetPointData(), f"Get{role}")() for data in [got, mesh])
            self.assertEqual(*([*map(float, values_of(array))] for array in arrays))

        # This sphere has no triangle with two corners in one place, which VTK would drop.
        sphere = vtk.vtkSphereSource()
        sphere.Update()
        for form in ["ASCII", "Binary"]:
            writer = vtk.vtkSTLWriter()
            getattr(writer, f"SetFileTypeTo{form}")()
            path = save(writer, sphere.GetOutput(), self.folder / "in.stl")
            self.assert_same(self.convert(path, "out.vtp"), load(path))

    def test_we_read_vtks_nifti(self) -> None:
        for index, kind in enumerate(KINDS):
            image = vtk.vtkImageData()
            image.SetDimensions(3, 4, 2)
            image.SetSpacing(0.5, 2, 3)
            image.GetPointData().SetScalars(random_array(kind, "scalars", 1 + index % 4, 24))
            writer = vtk.vtkNIFTIImageWriter()
            writer.SetNIFTIVersion(1 + index % 2)
            name = ["a.nii", "b.nii.gz", "c.hdr", "d.img", "e.img.gz"][index % 5]
            writer.SetFileName(str(self.folder / name))
            writer.SetInputData(image)
            writer.Write()
            with self.subTest(kind=kind, name=name):
                self.assert_same(self.convert(self.folder / name, "out.vti"), image)

    def test_nifti_has_itks_places_and_values(self) -> None:
        try:
            itk = importlib.import_module("SimpleITK")
        except ImportError:
            self.skipTest("This Python has no SimpleITK.")
        indices = [(x, y, z) for z in range(2) for y in range(4) for x in range(3)]
        for name, mirror in [("a.nii", 1), ("b.nii.gz", -1), ("c.hdr", -1)]:
            image = itk.Image(3, 4, 2, itk.sitkInt16)
            image.SetOrigin((10, -20, 30))
            image.SetSpacing((0.5, 2, 3))
            turn = itk.VersorTransform((1, 2, 3), 0.7).GetMatrix()
            image.SetDirection([entry * (mirror if at % 3 == 2 else 1) for at, entry in enumerate(turn)])
            for value, index in enumerate(indices):
                image[index] = value - 5
            path = self.folder / name
            itk.WriteImage(image, str(path))
            if name == "a.nii":
                data = path.read_bytes()
                path.write_bytes(data[:112] + struct.pack("<2f", 0.25, -1024) + data[120:])
            want = itk.ReadImage(str(path))
            got = self.convert(path, "out.vti")
            for point, index in enumerate(indices):
                # ITK turns every image into left-posterior-superior space.
                left, back, up = want.TransformIndexToPhysicalPoint(index)
                self.assertLess(math.dist(got.GetPoint(point), (-left, -back, up)), 1e-5)
                self.assertEqual(got.GetPointData().GetScalars().GetValue(point), want[index])

    def test_we_read_pieces(self) -> None:
        sources = {"vti": vtk.vtkRTAnalyticSource(), "vtp": vtk.vtkSphereSource()}
        sources["vti"].SetWholeExtent(-2, 3, 0, 4, 1, 6)
        for suffix, step in {"vts": "ImageDataToPointSet", "vtu": "DataSetTriangleFilter"}.items():
            sources[suffix] = getattr(vtk, f"vtk{step}")()
            sources[suffix].SetInputConnection(sources["vti"].GetOutputPort())
        for suffix, source in sources.items():
            for prefix in ["", "P"]:
                path = self.folder / f"in.{prefix.lower()}{suffix}"
                writer = getattr(vtk, f"vtkXML{prefix}{XML_KINDS[suffix]}Writer")()
                writer.SetInputConnection(source.GetOutputPort())
                writer.SetFileName(str(path))
                writer.SetNumberOfPieces(3)
                if prefix:
                    writer.SetEndPiece(2)
                self.assertEqual(writer.Write(), 1)
                with self.subTest(path.name):
                    self.assert_same(self.convert(path, f"out.{suffix}"), load(path))

    def test_vtk_reads_pieces(self) -> None:
        image = vtk.vtkImageData()
        image.SetDimensions(2, 2, 2)
        image.GetCellData().AddArray(make_array("Int", "c", 1, [7]))
        whole = self.convert(self.save_xml(image, "in.vti"), "out.pvti", "pieces")
        self.assertEqual((whole.GetExtent(), whole.GetBounds()), ((2, 3, 0, 1, 0, 2), (0, 1, 0, 1, 0, 2)))
        self.assertEqual(values_of(whole.GetCellData().GetArray("c")), ["7", "7"])
        mesh = add_fields(make_mesh(vtk.vtkPolyData(), {5: 3}), KINDS)
        for name in ["out.pvtp", "out.pvtu"]:
            whole = self.convert(self.save_xml(mesh, "in.vtp"), name, "pieces")
            self.assertEqual(points_of(whole), 2 * points_of(mesh))
            for key, (kind, values) in fields_of(mesh).items():
                self.assertEqual(fields_of(whole)[key], (kind, values if key[0] == 2 else 2 * values))

    def test_we_read_metaimage(self) -> None:
        image = make_image([0, 2, 0, 3, 0, 1])
        image.SetSpacing(0.5, 2, 3)
        image.GetPointData().SetScalars(random_array("Short", "scalars", 2, 24))
        for name, is_compressed in [("a.mha", True), ("b.mhd", True), ("c.mhd", False)]:
            writer = vtk.vtkMetaImageWriter()
            writer.SetCompression(is_compressed)
            writer.SetFileName(str(self.folder / name))
            writer.SetInputData(image)
            writer.Write()
            self.assert_same(self.convert(self.folder / name, "out.vti"), image)

    def test_vtk_reads_surfaces(self) -> None:
        sphere = vtk.vtkSphereSource()
        sphere.Update()
        want = sphere.GetOutput()
        add_fields(want, [kind for kind in KINDS if "Long" not in kind and kind != "IdType"])

        def corners(data: Any) -> list[Any]:
            return [[data.GetPoint(point) for point in points] for _, points in cells_of(data)]

        for form in ["binary", "ascii"]:
            source = self.save_xml(want, "in.vtp")
            self.assertEqual(corners(self.convert(source, "out.stl", form)), corners(want))
            got = self.convert(source, "out.ply", form)
            self.assertEqual(corners(got), corners(want))
            self.assertEqual(*(values_of(data.GetPointData().GetNormals()) for data in [got, want]))


if __name__ == "__main__":
    unittest.main()
