"""Files, series and pictures."""

import os

import numpy as np
import pytest
import pyvista as pv
from numpy.testing import assert_allclose, assert_array_equal

import vtkmlike as vl

from .samples import assert_same_points, ball, sphere, swirl

SMALL = {"size": (96, 64), "samples": 1, "axes": False, "legend": False}


@pytest.mark.parametrize("options", [{}, {"binary": False}, {"compression": "lz4"}, {"compression": "lzma"}])
@pytest.mark.parametrize("extension", ["vti", "vtk"])
def test_an_image_comes_back_in_both_packages(tmp_path, extension, options):
    image = vl.wrap(ball(), spacing=(0.1, 2, 3), origin=(1, 2, 3), name="ρ <&>")
    path = tmp_path / f"image.{extension}"
    image.save(path, **options)
    for back in vl.read(path), pv.read(path):
        assert (back.dimensions, back.spacing, back.origin) == (image.dimensions, image.spacing, image.origin)
        assert_array_equal(back["ρ <&>"], image["ρ <&>"])
    if extension == "vti" and "compression" in options:
        assert options["compression"].upper().encode() in path.read_bytes()[:300]


@pytest.mark.filterwarnings("ignore::vtkmlike.DataWarning")
@pytest.mark.parametrize("extension", ["vtp", "vtu", "stl", "ply"])
def test_a_surface_comes_back_in_both_packages(tmp_path, extension):
    surface, path = sphere(), str(tmp_path / f"sphere.{extension}")
    surface.save(path)
    for back in vl.read(path), pv.read(path):
        assert_same_points(back.points, surface.points)
        assert back.area == pytest.approx(surface.area)


def test_names_need_not_be_utf8(tmp_path):
    path = os.fsencode(tmp_path) + b"/caf\xe9.vtk"
    vl.wrap(ball(), name="caf\udce9").save(path)
    assert vl.read(path).array_names == ["caf\udce9"]


def test_failures_are_os_errors_and_lose_nothing(tmp_path):
    with pytest.raises(FileNotFoundError):
        vl.read(tmp_path / "missing.vti")
    path = tmp_path / "old.vti"
    path.write_text("old")
    with pytest.raises(OSError, match="old.vti"):
        vl.read(path)
    with pytest.raises(OSError, match="old.vti"):
        sphere().save(path)
    with pytest.raises(ValueError, match="null"):
        vl.wrap(ball()).save(f"{path}\0.vti")
    assert path.read_text() == "old" and os.listdir(tmp_path) == ["old.vti"]


def test_blocks_are_read_apart_or_joined(tmp_path):
    small, large = pv.ImageData(dimensions=(2, 2, 2)), pv.ImageData(dimensions=(3, 3, 3))
    path = tmp_path / "parts.vtm"
    pv.MultiBlock({"small": small, "group": pv.MultiBlock({"large": large})}).save(path)
    blocks = vl.read_blocks(path)
    assert {name: block.n_cells for name, block in blocks.items()} == {"small": 1, "group/large": 8}
    assert (vl.read(path).n_cells, vl.read(path, blocks="group").n_cells) == (9, 8)


def test_a_series_is_written_appended_to_and_read_lazily(tmp_path):
    path = tmp_path / "flow.pvd"
    writer = vl.SeriesWriter(path)
    for time in 0, 1, 2:
        writer.write(swirl(time), time)
    restarted = vl.SeriesWriter(path)
    restarted.write(swirl(5), 1.5)
    assert restarted.times == (0, 1, 1.5) == tuple(pv.get_reader(path).time_values)

    series = vl.read_series(path)
    assert series.times == restarted.times
    assert [step["velocity"].max() for step in series] == [0, 2, 10]
    assert [series.at(time)["TimeValue"][0] for time in (-1, 0.5, 0.6, 9)] == [0, 0, 1, 1.5]
    assert_array_equal(vl.read(path, time=1.4)["velocity"], series[-1]["velocity"])
    with pytest.raises(ValueError, match="3 steps"):
        vl.read(path)
    os.remove(next(tmp_path.glob("flow_000000.*")))
    assert vl.read_series(path)[1].n_points == 729


def test_a_series_is_saved_whole_or_not_at_all(tmp_path):
    path = tmp_path / "cut.vtp.series"
    series = vl.Series([swirl(1), swirl(2)], [0, 0.5])
    series.map(lambda step: step.slice("z")).save(path)
    files = sorted(os.listdir(tmp_path))
    with pytest.raises(ZeroDivisionError):
        vl.Series(lambda index: swirl(1 / (1 - index)).slice("x"), [3, 4]).save(path)
    assert sorted(os.listdir(tmp_path)) == files
    assert [step.area for step in vl.read_series(path)] == [16, 16]


def test_a_picture_shows_the_data_and_itself(tmp_path):
    picture = sphere().render(color="#ff0000", shading=False, background=(0, 0, 1), **SMALL)
    pixels = np.asarray(picture)
    assert picture.size == (96, 64) and pixels.shape == (64, 96, 4) and pixels.dtype == np.uint8
    assert (pixels[32, 48].tolist(), pixels[0, 0].tolist()) == ([255, 0, 0, 255], [0, 0, 255, 255])
    picture.save(tmp_path / "ball.png")
    assert picture._repr_png_() == (tmp_path / "ball.png").read_bytes()
    stored = pv.read(tmp_path / "ball.png").active_scalars.reshape(64, 96, -1)[::-1]
    assert_array_equal(stored, pixels[..., :3])


def test_a_picture_does_not_depend_on_the_order_of_memory():
    look = {"style": "volume", "opacity": {0: 1, 4: 0}, "view": (1, 2, 3), **SMALL}
    first, second = (np.asarray(vl.wrap(ball(order=order)).render(**look), int) for order in "CF")
    assert first.std() > 10 and np.abs(first - second).max() <= 3


def test_layers_and_frames():
    image = vl.wrap(ball())
    picture = vl.render(image.slice("z").layer(range=(0, 5)), image.layer(style="outline"), **SMALL)
    assert picture.ranges == [(0, 5), None]
    series = vl.Series([swirl(1), swirl(2)], [0, 1]).map(lambda step: step.slice("z"))
    pictures = vl.render_frames(series, **SMALL)
    assert_allclose([each.ranges[0] for each in pictures], [(0, 4 * 2**0.5)] * 2)
    seen = {}
    assert vl.render_frames(series, seen.__setitem__, **SMALL) == []
    assert_array_equal(seen[1], pictures[1])
    with pytest.raises(ZeroDivisionError):
        vl.render_frames(series, lambda index, _: 1 / index, **SMALL)
    with pytest.raises(ValueError, match="colormap needs"):
        image.render(colormap="plaid")
    with pytest.warns(vl.DataWarning, match="nothing to draw"):
        vl.PolyData(np.zeros((0, 3))).render(**SMALL)
