"""Each kind of data set, beside PyVista's."""

import copy
import pickle

import numpy as np
import pytest
import pyvista as pv
from numpy.testing import assert_allclose, assert_array_equal

import vtkmlike as vl

from .samples import ball, noise, sphere

POINTS = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0.5, 0.5, 1], [0.5, 0.5, -2], [0, 2, 0.0]])
TURN = [[0, -1, 0], [1, 0, 0], [0, 0, 1]]


def bent():
    i, j, k = np.indices((4, 3, 2), float)
    return i + 0.1 * j**2, j + 0.2 * k, k * (1 + i)


def make_image(package):
    return package.ImageData(
        dimensions=(4, 3, 2), spacing=(0.1, 2, 3), origin=(1e9, 0, -1), direction_matrix=TURN
    )


KINDS = {
    "image": lambda p: p.ImageData(dimensions=(4, 3, 2), spacing=(0.5, 2, 3), origin=(1, 0, -1)),
    "flat image": lambda p: p.ImageData(dimensions=(4, 1, 3)),
    "turned image": make_image,
    "rectilinear": lambda p: p.RectilinearGrid([0, 1, 3.0], [-1, 0.5], [0, 2, 3, 7.0]),
    "structured": lambda p: p.StructuredGrid(*bent()),
    "flat structured": lambda p: p.StructuredGrid(*(part[:, :1] for part in bent())),
    "cloud": lambda p: p.PolyData(POINTS),
    "triangles": lambda p: p.PolyData.from_regular_faces(POINTS, np.array([[0, 1, 4], [1, 2, 4]])),
    "mixed poly": lambda p: p.PolyData(
        POINTS, faces=[3, 0, 1, 4, 5, 0, 1, 2, 6, 3], lines=[2, 4, 5, 3, 0, 4, 2], verts=[1, 6]
    ),
    "tetrahedra": lambda p: p.UnstructuredGrid({10: np.array([[0, 1, 2, 4], [0, 2, 3, 4]])}, POINTS),
    "two types": lambda p: p.UnstructuredGrid(
        {14: np.array([[0, 1, 2, 3, 4]]), 10: np.array([[0, 2, 1, 5]])}, POINTS
    ),
    "listed": lambda p: p.UnstructuredGrid([5, 0, 1, 2, 3, 4, 3, 2, 6, 3], np.array([14, 5], "u1"), POINTS),
}


def with_fields(data):
    data.point_data["heat"] = noise(data.n_points, "f4")
    data.point_data["wind"] = noise((data.n_points, 3))
    data.cell_data["part"] = noise(data.n_cells, "i2")
    data.field_data["about"] = np.array([1.5, 2.5])
    data.set_active_scalars("part", "cell")
    data.set_active_vectors("wind")
    return data


def assert_alike(ours, theirs):
    assert type(ours).__name__ == type(theirs).__name__
    assert (ours.n_points, ours.n_cells) == (theirs.n_points, theirs.n_cells)
    for name in "points", "bounds", "center", "length":
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-12, atol=1e-6)
    structure = {
        "ImageData": ("dimensions", "origin", "spacing", "direction_matrix"),
        "RectilinearGrid": ("dimensions", "x", "y", "z"),
        "StructuredGrid": ("dimensions",),
        "PolyData": ("verts", "lines", "faces"),
        "UnstructuredGrid": ("cells", "celltypes", "cell_connectivity"),
    }
    for name in structure[type(ours).__name__]:
        assert_array_equal(getattr(ours, name), getattr(theirs, name))
    for name in "heat", "wind", "part", "about":
        assert_array_equal(ours[name], np.asarray(theirs[name]), strict=True)
    assert (ours.active_scalars_name, ours.active_vectors_name) == ("part", "wind")
    assert theirs.active_scalars_name == "part"


@pytest.mark.parametrize("kind", KINDS)
def test_constructors_and_conversions_agree_with_pyvista(kind):
    ours, theirs = with_fields(KINDS[kind](vl)), with_fields(KINDS[kind](pv))
    assert_alike(ours, theirs)
    assert_alike(ours, ours.to_pyvista())
    assert np.shares_memory(ours.to_pyvista()["wind"], ours["wind"])
    theirs.point_data.active_scalars_name = None
    assert_alike(vl.wrap(theirs), ours)
    assert np.shares_memory(vl.from_pyvista(theirs)["wind"], theirs["wind"])
    sizes = theirs.compute_cell_sizes()
    assert ours.area == pytest.approx(sizes["Area"].sum())
    if not isinstance(ours, vl.PolyData):
        assert ours.volume == pytest.approx(sizes["Volume"].sum(), rel=0.02 if kind == "structured" else 1e-5)


@pytest.mark.parametrize("kind", KINDS)
def test_copies_and_pickles_are_alike(kind):
    data = with_fields(KINDS[kind](vl))
    for other, shares in (
        (copy.copy(data), True),
        (data.copy(), False),
        (pickle.loads(pickle.dumps(data)), False),
    ):
        assert_alike(other, data)
        assert np.shares_memory(other["wind"], data["wind"]) == shares
        del other.point_data["heat"]
        assert "heat" in data and "heat" not in other


@pytest.mark.parametrize("shape", [(5, 4, 3), (6, 3)])
def test_wrap_means_what_it_does_in_pyvista(shape):
    values = noise(shape)
    ours, theirs = vl.wrap(values), pv.wrap(values)
    assert (type(ours).__name__, ours.n_cells, ours.array_names) == (
        type(theirs).__name__,
        theirs.n_cells,
        theirs.array_names,
    )
    assert_array_equal(ours.points, theirs.points)
    assert_array_equal(ours.active_scalars, theirs.active_scalars)


def test_wrap_places_flat_images():
    image = vl.wrap(noise((6, 3)), spacing=(2, 3), origin=(1, 1), name="height")
    assert (image.dimensions, tuple(image.bounds), image.array_names) == (
        (6, 3, 1),
        (1, 11, 1, 7, 0, 0),
        ["height"],
    )


@pytest.mark.parametrize("dtype", ["i4", "i8"])
def test_a_mesh_shares_its_points_and_ids(dtype):
    faces = np.array([[0, 1, 4], [1, 2, 4]], dtype)
    mesh = vl.PolyData.from_regular_faces(POINTS, faces)
    assert np.shares_memory(mesh.points, POINTS) and np.shares_memory(mesh.regular_faces, faces)
    assert not np.shares_memory(mesh.copy().regular_faces, faces)
    assert mesh.offset.tolist() == [0, 3, 6]
    mixed = vl.UnstructuredGrid.from_arrays(POINTS, [3, 10], [0, 2, 6], faces.ravel())
    assert np.shares_memory(mixed.cell_connectivity, faces)
    assert {key: rows.tolist() for key, rows in mixed.cells_dict.items()} == {3: [[0, 1]], 10: [[4, 1, 2, 4]]}
    points = np.stack(bent(), axis=-1)
    assert_array_equal(vl.StructuredGrid(points).points, vl.StructuredGrid(*bent()).points)


def test_cells_out_of_vtks_order_keep_their_fields():
    mesh = vl.PolyData.from_arrays(POINTS, [5, 1, 3], [0, 3, 4, 6], [0, 1, 2, 5, 3, 4])
    mesh.cell_data["corners"] = [3, 1, 2]
    theirs = mesh.to_pyvista()
    assert theirs["corners"].tolist() == [theirs.get_cell(cell).n_points for cell in range(3)]


def test_pyvistas_other_cells_are_cut():
    voxels = pv.ImageData(dimensions=(3, 3, 3)).cast_to_unstructured_grid()
    assert vl.wrap(voxels).volume == pytest.approx(8)
    assert vl.wrap(pv.PolyData(POINTS, strips=[4, 0, 1, 3, 2])).area == pytest.approx(1)
    assert vl.wrap(pv.MultiBlock([voxels, voxels.translate((5, 0, 0))])).volume == pytest.approx(16)
    image = pv.ImageData(dimensions=(2, 2, 2))
    image.field_data["note"] = ["text"]
    with pytest.warns(vl.DataWarning, match="'note' is left out"):
        vl.wrap(image)


def test_a_surface_has_a_volume_only_if_it_is_closed():
    surface = sphere()
    assert surface.is_closed and surface.volume == pytest.approx(surface.to_pyvista().volume)
    half = surface.clip(normal="x")
    assert not half.is_closed
    with pytest.raises(ValueError, match="holes"):
        _ = half.volume


def test_fields_are_dictionaries():
    image = vl.wrap(ball())
    image["cells"] = np.ones((12, 10, 8))
    image["coordinates"] = image.points[:, 0] * 2
    assert (list(image.point_data), list(image.cell_data)) == (["values", "coordinates"], ["cells"])
    assert image.contour(3, field="coordinates").bounds[:2] == (1.5, 1.5)
    assert image.active_scalars_name == "values"
    image.cell_data.set_role("cells", "labels")
    assert image.cell_data.get_roles("cells") == {"labels"}
    assert "cell_data['cells']: float64" in repr(image)
    with pytest.raises(KeyError, match="values"):
        image["missing"]


@pytest.mark.parametrize(
    ("error", "words", "make"),
    [
        (ValueError, "Cell 0", lambda: vl.PolyData.from_regular_faces(POINTS, [[0, 1, 7]])),
        (ValueError, "Cell 0", lambda: vl.PolyData.from_regular_faces(POINTS, [[0, 1, -1]])),
        (
            ValueError,
            "Cell 0",
            lambda: vl.PolyData.from_regular_faces(POINTS, np.array([[0, 1, 2**32]], "u8")),
        ),
        (TypeError, "integers", lambda: vl.PolyData.from_regular_faces(POINTS, [[0, 1, 2.5]])),
        (ValueError, "numbers follow", lambda: vl.PolyData(POINTS, [3, 0, 1])),
        (ValueError, "numbers follow", lambda: vl.PolyData(POINTS, [-1, 0])),
        (ValueError, "shape", lambda: vl.PolyData(POINTS[:, :2])),
        (ValueError, "Cell 0", lambda: vl.UnstructuredGrid({10: [[0, 1, 2]]}, POINTS)),
        (ValueError, "cell type 266", lambda: vl.UnstructuredGrid({266: [[0, 1, 2, 4]]}, POINTS)),
        (ValueError, "2 cell types", lambda: vl.UnstructuredGrid([1, 0], [1, 1], POINTS)),
        (ValueError, "Cell", lambda: vl.UnstructuredGrid.from_arrays(POINTS, [4], [0, 99], [0, 1])),
        (ValueError, "counts of points", lambda: vl.ImageData((-1, 2, 2))),
        (ValueError, "counts of points", lambda: vl.ImageData((2**40,) * 3)),
        (ValueError, "finite", lambda: vl.ImageData((2, 2, 2), (1, np.nan, 1))),
        (ValueError, "invertible", lambda: vl.ImageData((2, 2, 2), direction_matrix=np.ones((3, 3)))),
        (ValueError, "ascend", lambda: vl.RectilinearGrid([0, 2, 1])),
        (ValueError, "needs 8 points", lambda: vl.StructuredGrid(POINTS, dimensions=(2, 2, 2))),
        (ValueError, "two to four axes", lambda: vl.wrap(np.ones(5))),
        (ValueError, "in a grid of", lambda: vl.ImageData((2, 3, 4)).point_data.update(a=np.ones((4, 3, 2)))),
        (ValueError, "24 points", lambda: vl.ImageData((2, 3, 4)).__setitem__("a", [])),
        (ValueError, "shape", lambda: setattr(sphere(), "points", POINTS)),
        (AttributeError, "follow from", lambda: setattr(vl.ImageData((7,)), "points", POINTS)),
        (MemoryError, "", lambda: vl.ImageData((10**5,) * 3).points),
    ],
)
def test_mistakes_are_named(error, words, make):
    with pytest.raises(error, match=words or None):
        make()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("is_image", [True, False])
def test_a_pickled_grid_gives_the_same_bits(order, is_image):
    values = ball(order=order)
    points = np.asarray(np.moveaxis(np.indices(values.shape, float), 0, -1), order=order)
    grid = vl.ImageData(values.shape) if is_image else vl.StructuredGrid(points)
    grid["values"] = values
    grid["vectors"] = noise((*values.shape, 3))
    grid["cells"] = noise(tuple(extent - 1 for extent in values.shape))
    twin = pickle.loads(pickle.dumps(grid))
    for ours, theirs in (grid, twin), (grid.contour(3.3), twin.contour(3.3)):
        assert_array_equal(ours.points, theirs.points)
        for name in ours.array_names:
            assert_array_equal(ours[name], theirs[name])


def test_copies_keep_the_notes():
    surface = sphere()
    for twin in surface.copy(), surface.to("cpu"), pickle.loads(pickle.dumps(surface)):
        assert twin.notes["values"] == [3.3]


def test_an_assignment_replaces_the_array_that_was_read():
    cloud = vl.PolyData(np.eye(3))
    cloud.cell_data["c"] = cloud.field_data["f"] = [1, 2, 3]
    cloud.field_data["time"] = 1
    for name in "c", "f", "time":
        cloud[name] = cloud[name] * 2
    assert not cloud.point_data
    assert cloud.cell_data["c"].tolist() == cloud.field_data["f"].tolist() == [2, 4, 6]
    assert cloud["time"].tolist() == [2]


def test_the_default_range_is_that_of_the_active_scalars():
    image = vl.ImageData((3, 3, 3))
    image.cell_data["a"] = np.arange(8)
    image.point_data["a"] = np.arange(27)
    assert image.get_data_range() == (0, 7)
    image.set_active_scalars("a", "point")
    assert image.get_data_range() == (0, 26)


@pytest.mark.parametrize("name", ["of_points", "of_cells"])
@pytest.mark.parametrize("has_strips", [False, True])
def test_the_active_arrays_are_those_of_pyvista(name, has_strips):
    mesh = pv.Sphere().strip() if has_strips else pv.Sphere()
    for fields, prefix, count in (
        (mesh.point_data, "of_points", mesh.n_points),
        (mesh.cell_data, "of_cells", mesh.n_cells),
    ):
        fields.set_scalars(noise(count), prefix)
        fields.set_vectors(noise((count, 3)), f"{prefix}_3")
    mesh.set_active_scalars(name)
    mesh.set_active_vectors(f"{name}_3")
    ours = vl.wrap(mesh)
    assert (ours.active_scalars_name, ours.active_vectors_name) == (name, f"{name}_3")
    assert ours.statistics()["field"] == name


def test_masked_arrays_in_lists_keep_their_masks():
    volume = np.ma.masked_greater(ball(), 4)
    for stack in list(volume), [list(plane) for plane in volume]:
        assert vl.wrap(stack).get_data_range() == (volume.min(), volume.max())
    assert vl.reduce([np.ma.masked_equal([1, 99], 99), [2, 3]]) == 6


def test_likely_mistakes_are_explained():
    image = vl.wrap(ball())
    image.field_data["time"] = 1.0
    for error, words, mistake in (
        (ValueError, "from_regular_faces", lambda: vl.PolyData(POINTS, [[4, 0, 1], [2, 3, 3], [0, 1, 4]])),
        (TypeError, "vtkmlike.read", lambda: vl.wrap("scan.nii")),
        (TypeError, "each axis", lambda: vl.wrap(ball(), spacing=2)),
        (TypeError, "not iterable", lambda: list(image)),
        (ValueError, "field data", lambda: image.set_active_scalars("time")),
        (ValueError, "one component", lambda: image.set_active_vectors("values")),
        (ValueError, "preference", lambda: image.get_data_range("values", "points")),
        (ValueError, "no steps", lambda: vl.Series([], []).at(0)),
    ):
        with pytest.raises(error, match=words):
            mistake()
    assert image.active_scalars_name == "values"
    assert vl.PolyData(POINTS, [[3, 0, 1, 2], [3, 0, 2, 3]]).regular_faces.tolist() == [[0, 1, 2], [0, 2, 3]]


def test_a_grid_of_one_point_has_no_cell_to_hand_out():
    image = vl.ImageData((1, 1, 1))
    image.cell_data["none"] = np.arange(2.0)[:0]
    assert image.cell_data.grid("none").shape == (0, 0, 0)
