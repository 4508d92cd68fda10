"""The filters' methods against PyVista, SciPy and NumPy. The library's own tests go deeper."""

import inspect
import pickle
import re
import typing

import numpy as np
import pytest
import pyvista as pv
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, stats
from scipy.spatial.transform import Rotation

import vtkmlike as vl
from vtkmlike import _filters, _native

from .samples import CENTER, ROOT, SHAPE, assert_same_points, ball, noise, sphere, swirl

# Classes that are only another name or a preset for one that has a method.
PRESETS = {"ContourFlyingEdges", "ContourMarchingCells", "MeshQualityArea", "MeshQualityVolume"}


def test_each_public_filter_is_a_method():
    bases = {}
    for header in ROOT.glob("*/include/vtkmlike/filter/**/*.h"):
        bases |= re.findall(r"class VTKMLIKE_EXPORT (\w+)(?: final)?\s+: public (\w+)", header.read_text())
    filters = {"Filter"}
    while more := {name for name, base in bases.items() if base in filters} - filters:
        filters |= more
    abstract = {name for name in bases.values() if re.search("Filter|Abstract|Base|Reduction", name)}
    described = "".join(source.read_text() for source in ROOT.glob("operations/src/**/*.cpp"))
    used = set(re.findall(r"::(\w+)", described))
    assert len(filters) > 60
    assert filters - abstract - PRESETS - used == set()

    manual = (ROOT / "docs/python.md").read_text()
    for name, text, takes_series, _, options in _native.describe_operations():
        method = getattr(vl.Series if takes_series else vl.DataSet, name.replace("-", "_"))
        assert method.__module__ == _filters.__name__
        assert " ".join(method.__doc__.split()).startswith(text.partition("\n")[0])
        assert not re.search("--[a-z]", method.__doc__) and f"`{method.__name__}`" in manual
        keywords = {"self", "device", *(option[1] for option in options)}
        assert set(inspect.signature(method).parameters) == keywords
        assert set(typing.get_type_hints(method, localns=vars(vl))) == keywords - {"self"} | {"return"}


def test_everything_public_has_a_docstring():
    """The reference is generated from them."""
    public = {name: getattr(vl, name) for name in vl.__all__ if name != "Device"}
    for owner in filter(inspect.isclass, list(public.values())):
        for base in (each for each in owner.__mro__ if each.__module__.startswith("vtkmlike")):
            for name, member in vars(base).items():
                is_code = inspect.isfunction(member) or isinstance(member, property | classmethod)
                if is_code and (name == "__call__" or not name.startswith("_")):
                    public[f"{base.__name__}.{name}"] = member
    assert len(public) > 150
    # A named tuple without one is given its signature as a docstring.
    assert [
        name for name, each in public.items() if (each.__doc__ or f"{name}(").startswith(f"{name}(")
    ] == []
    assert "keeps the part where the field is at least ``value``" in " ".join(vl.DataSet.clip.__doc__.split())


@pytest.fixture(params="CF")
def pair(request):
    values = ball(order=request.param)
    return vl.wrap(values), pv.wrap(values)


def test_contour(pair):
    ours, theirs = pair[0].contour([2.1, 3.3]), pair[1].contour([2.1, 3.3])
    assert isinstance(ours, vl.PolyData) and ours.n_cells == theirs.n_cells
    assert_same_points(ours.points, theirs.points)
    assert ours.area == pytest.approx(theirs.area, rel=0.01)
    assert ours.notes["values"] == [2.1, 3.3] and set(ours["values"]) == {2.1, 3.3}

    # As in VTK, the normals and the winding face the lower values.
    inwards = (CENTER - ours.points) / np.linalg.norm(CENTER - ours.points, axis=1, keepdims=True)
    assert (ours["normals"] * inwards).sum(axis=1).min() > 0.99
    a, b, c = ours.points[ours.regular_faces].transpose(1, 0, 2)
    assert (np.cross(b - a, c - a) * (CENTER - a)).sum(axis=1).min() > 0
    assert "normals" not in pair[0].contour(3, normals=False)
    assert pair[0].contour("auto").notes["values"] == [pair[0].otsu()["value"]]


def test_cuts_and_selections(pair):
    ours, theirs = pair
    plane = {"normal": (1, 2, 3), "origin": (5.1, 5, 4)}
    assert ours.slice(**plane).area == pytest.approx(theirs.slice(**plane).area)
    assert ours.slice_orthogonal().area == pytest.approx(12 * 10 + 10 * 8 + 8 * 12)
    assert ours.clip(**plane).volume == pytest.approx(theirs.clip(**plane, invert=False).volume)
    assert ours.clip(3.3, invert=True).volume == pytest.approx(theirs.clip_scalar(value=3.3).volume, rel=0.03)
    assert ours.clip(box=(1.5, 3, 2, 4, 0, 1)).volume == pytest.approx(3)
    kept = ours.threshold(max=3.3)
    assert_same_points(kept.points, theirs.threshold(3.3, method="lower").points)
    assert kept.volume == kept.n_cells and kept.extract_surface().volume == pytest.approx(kept.n_cells)
    assert ours.extract_surface().area == pytest.approx(2 * (12 * 10 + 10 * 8 + 8 * 12))
    assert_array_equal(ours.threshold_points(max=2).points, theirs.points[theirs["values"] <= 2])
    assert_array_equal(ours.points_within(sphere=(*CENTER, 2)).points, theirs.points[theirs["values"] <= 2])
    counts = [
        ours.cells_within(normal="x", origin=(9.5, 0, 0), crossed=way).n_cells
        for way in ("drop", "keep", "only")
    ]
    assert counts == [160, 240, 80]
    assert_array_equal(ours.mask_points(7)["values"], theirs["values"][::7])
    assert ours.mask_cells(7).n_cells == len(range(0, ours.n_cells, 7))
    assert ours.point_cloud().n_cells == ours.n_points
    part = ours.extract_subset((1, 9, 2, 4, 0, 8), rate=(2, 1, 4))
    assert isinstance(part, vl.ImageData) and (part.origin, part.spacing) == ((1, 2, 0), (2, 1, 4))
    assert_array_equal(part.point_data.grid("values"), ball()[1:10:2, 2:5, ::4])
    assert ours.mark_ghost_cells().remove_ghost_cells().dimensions == (11, 9, 7)


def test_gradient_and_averages(pair):
    ours, theirs = pair
    assert_allclose(ours.gradient().point_data.grid("gradient"), np.stack(np.gradient(ball()), -1), atol=1e-5)
    assert_allclose(swirl().gradient("velocity", vorticity=True)["vorticity"] - [0, 0, 2], 0, atol=1e-12)
    in_cells = ours.point_data_to_cell_data()
    assert (list(in_cells.point_data), in_cells.active_scalars_name) == ([], "values")
    assert_allclose(in_cells["values"], theirs.point_data_to_cell_data()["values"], rtol=1e-6)
    expected = theirs.point_data_to_cell_data().cell_data_to_point_data()["values"]
    assert_allclose(in_cells.cell_data_to_point_data("values")["values"], expected, rtol=1e-5)


def test_images_against_scipy():
    values = noise(SHAPE, "f4")
    median = vl.wrap(values).median(2).point_data.grid("median")
    assert_array_equal(median, ndimage.median_filter(values, (5, 5, 1), mode="nearest"))
    inside = values > 1.2
    labels, count = ndimage.label(inside, np.ones((3, 3, 3)))
    regions = vl.wrap(inside).image_connectivity().point_data.grid("region")
    assert (
        len(set(regions[inside])) == len(set(zip(regions[inside], labels[inside], strict=True))) == count > 3
    )

    image = vl.ImageData((4, 4))
    image.point_data.update(a=np.zeros((16, 4), "f4"), b=np.eye(16, 4, dtype="f4"))
    compared = image.image_difference(["a", "b"])
    assert compared["distance"].tolist() == [1] * 4 + [0] * 12 and compared.notes["verdict"] == "different"


def test_distributions(pair):
    ours, values = pair[0], ball().ravel().astype(float)
    counts, edges = np.histogram(values, 7, (0, 10))
    histogram = ours.histogram(7, range=(0, 10))
    assert histogram["counts"] == counts.tolist() and histogram["edges"] == pytest.approx(edges)
    found = ours.statistics(sample=True)
    expected = [values.size, values.min(), values.mean(), values.std(ddof=1), stats.skew(values)]
    assert [found[key] for key in ("count", "min", "mean", "std", "skewness")] == pytest.approx(expected)
    assert ours.entropy(7)["entropy"] == pytest.approx(stats.entropy(np.histogram(values, 7)[0], base=2))

    points = noise((300, 3))
    cloud = vl.wrap(points)
    cloud.point_data.update(x=points[:, 0], y=points[:, 1])
    joint, dense = cloud.joint_histogram(["x", "y"], bins=4), np.histogram2d(*points.T[:2], 4)[0]
    assert (
        dense[joint["bins"]["x"], joint["bins"]["y"]].tolist() == joint["counts"]
        and sum(joint["counts"]) == 300
    )
    density = cloud.particle_density((2, 3, 4), box=(-1, 1) * 3, per_volume=False)
    assert_array_equal(density.cell_data.grid("density"), np.histogramdd(points, (2, 3, 4), [(-1, 1)] * 3)[0])
    assert cloud.particle_density(3, at_points=True, per_volume=False)["density"].sum() == pytest.approx(300)


def test_derived_fields():
    points = noise((20, 3))
    cloud = vl.wrap(points)
    u, v = noise((2, 20, 3), seed=1)
    cloud.point_data.update(u=u, v=v, a=np.abs(u[:, 0]), b=v[:, 1])
    assert_allclose(cloud.magnitude("u")["magnitude"], np.linalg.norm(u, axis=1))
    assert_array_equal(cloud.extract_component(2, field="v", name="z")["z"], v[:, 2])
    assert_array_equal(cloud.compose(["b", "a"])["vectors"], np.stack([cloud["b"], cloud["a"]], 1))
    assert_allclose(cloud.dot(["u", "v"])["dot"], (u * v).sum(axis=1))
    assert_allclose(cloud.cross(["u", "v"])["cross"], np.cross(u, v))
    for base, log in ("e", np.log), ("2", np.log2), ("10", np.log10):
        assert_allclose(cloud.log("a", base=base)["log"], log(cloud["a"]))
    assert_allclose(cloud.elevation()["elevation"], points[:, 2], atol=1e-12)
    assert_allclose(cloud.elevation((0, 0, 0), high=(2, 0, 0))["elevation"], points[:, 0].clip(0, 2))
    assert cloud.generate_ids()["cell_ids"].tolist() == list(range(20))
    grays = cloud.map_colors(field="a", colormap="gray")["colors"][np.argsort(cloud["a"]), 0]
    assert (grays[0], grays[-1]) == (0, 255) and (np.diff(grays.astype(int)) >= 0).all()


def test_shapes_of_cells():
    cube, surface = vl.ImageData((3, 3, 3)), sphere()
    solids = cube.tetrahedralize()
    assert set(solids.celltypes) == {vl.CellType.TETRA} and solids.volume == pytest.approx(8)
    assert cube.surface().triangulate().regular_faces.shape == (48, 3)
    assert cube.shrink(0.5).volume == pytest.approx(1)
    assert cube.shrink(0.5).clean().n_points == 64
    assert 0 < surface.cluster_vertices(3).n_points <= 27
    tube = vl.PolyData([[0, 0, 0], [0, 0, 2]], lines=[2, 0, 1]).tube(1, sides=4)
    assert tube.volume == pytest.approx(4)
    theirs = surface.to_pyvista()
    assert_allclose(surface.compute_cell_sizes()["size"], theirs.compute_cell_sizes()["Area"], atol=1e-6)
    assert_allclose(
        surface.cell_quality("min_angle")["min_angle"],
        theirs.cell_quality("min_angle")["min_angle"],
        atol=1e-3,
    )
    assert_allclose(cube.cell_quality("volume")["volume"], 1)

    two = surface.merge(surface.translate((20, 0, 0)))
    assert two.connectivity()["region"].tolist() == [0] * surface.n_cells + [1] * surface.n_cells
    assert two.bounds.x_max == pytest.approx(surface.bounds.x_max + 20)

    outwards = surface.compute_normals(outward=True)
    assert ((outwards.point_data["normals"] * (outwards.points - CENTER)).sum(axis=1) > 3).all()
    sharp = cube.surface().compute_normals(30, flip=True)
    assert sharp.n_points == 6 * 9
    assert_allclose((sharp.point_data["normals"] * (sharp.points - 1)).sum(axis=1), -1)


def test_points_move_with_their_vectors_and_normals():
    surface = sphere()
    surface["wind"] = noise((surface.n_points, 3))
    surface.set_active_vectors("wind")
    turn = Rotation.from_rotvec([0, 40, 0], degrees=True).as_matrix()
    turned = surface.rotate("y", 40)
    assert turned.array_names == surface.array_names
    assert_allclose(turned.points, surface.points @ turn.T, atol=1e-5)
    for name in "normals", "wind":
        assert_allclose(turned[name], surface[name] @ turn.T, atol=1e-6)
    matrix = np.vstack([noise((3, 4)), [0, 0, 0, 1]])
    mapped = surface.transform(matrix)
    assert_allclose(mapped.points, surface.points @ matrix[:3, :3].T + matrix[:3, 3], atol=1e-5)
    assert_allclose(mapped["wind"], surface["wind"] @ matrix[:3, :3].T)
    assert "normals" not in mapped
    assert surface.scale((1, 2, 3)).volume == pytest.approx(6 * surface.volume)
    assert_allclose(surface.to_spherical().points[:, 0], np.linalg.norm(surface.points, axis=1), rtol=1e-6)
    assert_allclose(surface.to_cylindrical().to_cylindrical(inverse=True).points, surface.points, atol=1e-5)
    assert isinstance(vl.ImageData((2, 2, 2)).translate((1, 0, 0)), vl.StructuredGrid)


def test_flow():
    flow, seeds = swirl(), np.array([[1, 0, 0], [0, 0.5, 1]])
    lines = flow.streamlines(seed=seeds[:1], max_length=2, direction="forward")
    assert_allclose(np.linalg.norm(lines.points, axis=1), 1, atol=1e-3)
    assert lines.notes["endings"] == {"length": 1}
    assert_allclose(flow.advect(seeds, np.pi / 2).points, [[0, 1, 0], [-0.5, 0, 1]], atol=1e-6)
    assert flow.advect(seeds, 1, steps=10, paths=True).n_points == 22
    for paths in False, True:
        faster = flow.advect(seeds[0], np.pi / 4, later=swirl(3), paths=paths)
        assert_allclose(faster.points[-1], [0, 1, 0], atol=1e-6)
    assert flow.stream_surface([[1, 0, 0], [1, 0, 1]], 2, seeds=3).area == pytest.approx(2, rel=1e-3)
    flow["velocity"] = flow.points * [0.5, -0.5, 0]
    assert flow.ftle(1, steps=10).point_data.grid("ftle")[4, 4, 4] == pytest.approx(0.5, rel=1e-4)


def test_a_scan_becomes_a_printable_surface(pair, tmp_path):
    values = 3.3 - pair[0].point_data.grid("values")
    values[0, 0, 0] = 1
    vl.wrap(values).save(tmp_path / "scan.vti")
    for scan in vl.wrap(values), vl.read(tmp_path / "scan.vti"):
        both = scan.contour([0], cap=True)
        assert both.is_closed and both.components().notes["found"] == 2
        bone = both.components(largest=1).smooth().decimate(100)
        assert bone.is_closed and bone.n_cells <= 100
        assert bone.volume == pytest.approx(sphere().volume, rel=0.1)
    assert scan.contour(0, normals=False, fields=False).array_names == []


def test_labels_and_blur_against_scipy(pair):
    values = pair[0].point_data.grid("values")
    inside = values < 3.3
    assert vl.wrap(inside).labels(iterations=0).volume == pytest.approx(inside.sum())
    blurred = pair[0].smooth(sigma=0.5).point_data.grid("values")
    assert_allclose(
        blurred[2:-2, 2:-2, 2:-2], ndimage.gaussian_filter(values, 0.5)[2:-2, 2:-2, 2:-2], atol=1e-3
    )
    assert "labels" in pair[0].mark(role="labels").point_data.get_roles("values")


def test_calculating_sampling_and_integrating(pair):
    ours, theirs = pair
    result = ours.calc(["twice = 2 * values", "sum = twice + x"])
    assert_allclose(result["sum"], 2 * theirs["values"] + theirs.points[:, 0], rtol=1e-6)
    assert_allclose(ours.warp(2).points[:, 2], theirs.points[:, 2] + 2 * theirs["values"], rtol=1e-6)
    places = np.random.default_rng(0).uniform(0, 8, (20, 3))
    expected = ndimage.map_coordinates(ball(), places.T, order=1)
    assert_allclose(ours.probe(point=places)["values"], expected, rtol=1e-5)
    assert_allclose(ours.probe(mesh=vl.wrap(places))["values"], expected, rtol=1e-5)
    found = ours.integrate()
    assert found["volume"] == pytest.approx(960)
    assert found["integrals"]["values"] == pytest.approx(theirs.point_data_to_cell_data()["values"].sum())


def test_pathlines_follow_a_series():
    series = vl.Series([swirl(1), swirl(2), swirl(3)], [0, np.pi / 8, np.pi / 4])
    assert_allclose(series.pathlines(seed=(1, 0, 0), step_size=0.02).points[-1], [0, 1, 0], atol=1e-5)
    with pytest.raises(ZeroDivisionError):
        vl.Series(lambda index: swirl(1 / (1 - index)), [0, 1]).pathlines(seed=(1, 0, 0))


def test_integers_keep_all_their_digits():
    values = np.full((2, 2, 2), 2**62 + 1)
    assert vl.wrap(values).threshold(2**62 + 1).n_cells == 1
    with pytest.warns(vl.DataWarning, match="empty") as caught:
        assert vl.wrap(values).threshold(np.int64(2**62 + 2)).n_cells == 0
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, '"values"', lambda d: d.contour(1, field="missing")),
        (ValueError, "value needs", lambda d: d.contour([])),
        (ValueError, "value needs", lambda d: d.contour(np.nan)),
        (OverflowError, "too large", lambda d: d.contour(10**400)),
        (TypeError, "value cannot be", lambda d: d.contour([1, "auto"])),
        (TypeError, "value cannot be", lambda d: d.contour(object())),
        (TypeError, "True or False", lambda d: d.contour(1, flip="no")),
        (TypeError, "colour", lambda d: d.contour(1, colour=2)),
        (ValueError, "min is above max", lambda d: d.threshold(2, max=1)),
        (ValueError, "min is above max", lambda d: d.threshold_points(2, max=1)),
        (ValueError, "with `surface`", lambda d: d.decimate()),
        (ValueError, "with `surface`", lambda d: d.cluster_vertices()),
        (ValueError, "with `surface`", lambda d: d.clip(3).compute_normals()),
        (ValueError, "sphere excludes normal", lambda d: d.slice("x", sphere=(0, 0, 0, 1))),
        (ValueError, "step_size needs", lambda d: d.streamlines(step_size=-1)),
        (ValueError, "three numbers", lambda d: d.advect(np.ones((3, 2)), 1)),
        (ValueError, "two names", lambda d: d.dot("values")),
        (TypeError, "must be a DataSet", lambda d: d.merge([d])),
        (ValueError, "no device 'gpu'", lambda d: d.contour(1, device="gpu")),
    ],
)
def test_mistakes_are_named_in_pythons_words(error, words, call):
    with pytest.raises(error, match=words):
        call(vl.wrap(ball()))


NEEDED = {
    "value": 0.5,
    "expression": "2 * x",
    "stride": 2,
    "radius": 0.1,
    "by": (1, 2, 3),
    "axis": "x",
    "angle": 10,
    "factor": 2,
    "matrix": np.eye(4),
    "index": 0,
    "fields": ["v", "v"],
    "metric": "volume",
    "seed": (0.5, 0.5, 0),
    "seed_line": (0, 0, 0, 1, 1, 0),
    "time": 0.1,
}
ODD_DATA = {
    "empty grid": lambda: vl.ImageData((0, 0, 0)),
    "empty mesh": lambda: vl.PolyData(np.zeros((0, 3))),
    "one point": lambda: vl.ImageData((1, 1, 1)),
    "no cells": lambda: vl.PolyData(noise((4, 3)), verts=[]),
    "flat grid": lambda: vl.RectilinearGrid([0, 1, 3], [0, 2]),
    "C order": lambda: vl.StructuredGrid(np.stack(np.indices((3, 2, 4), float), -1)),
    "NaN": lambda: vl.PolyData.from_regular_faces(np.full((3, 3), np.nan), [[0, 1, 2]]),
}


@pytest.mark.filterwarnings("ignore::vtkmlike.DataWarning")
@pytest.mark.parametrize("kind", ODD_DATA)
def test_every_method_gives_usable_data_or_a_value_error(kind):
    data = ODD_DATA[kind]()
    data.point_data.update(s=noise(data.n_points), v=noise((data.n_points, 3)))
    given = NEEDED | {"other": data}
    results = 0
    for name, _, takes_series, _, options in _native.describe_operations():
        if takes_series:
            continue
        required = {option[1]: given[option[1]] for option in options if option[7]}
        small = {"particle-density": {"cells": 2}, "streamlines": {"seeds": 2, "steps": 5}}.get(name, {})
        try:
            result = getattr(data, name.replace("-", "_"))(**required, **small)
        except ValueError:
            continue
        results += 1
        if isinstance(result, vl.DataSet):
            copy = pickle.loads(pickle.dumps(result))
            assert (copy.points.shape, copy.n_cells) == ((result.n_points, 3), result.n_cells), name
            assert all(len(values) == copy.n_points for values in copy.point_data.values()), name
    assert results > 25
