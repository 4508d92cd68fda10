"""Arrays of every layout and type on their way in and out, and who keeps their memory."""

import array
import ctypes
import gc
import weakref

import numpy as np
import pytest

import vtkmlike as vl
from vtkmlike import _device, _view

from .samples import SHAPE, TYPES, assert_same_points, ball, noise, run_python, sphere


def unaligned(values):
    moved = np.ndarray(values.shape, values.dtype, bytearray(values.nbytes + 1), offset=1)
    moved[...] = values
    return moved


def in_records(values):
    records = np.zeros(values.shape, [("tag", "u1"), ("value", values.dtype)])
    records["value"] = values
    return records["value"]


def read_only(values):
    values.flags.writeable = False
    return values


SHARED = {
    "C": lambda a: a,
    "Fortran": np.asfortranarray,
    "reversed": lambda a: a[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
    "one reversed": lambda a: a[:, ::-1].copy()[:, ::-1],
    "gaps": lambda a: np.repeat(a, 2, axis=2)[:, :, ::2],
    "inner box": lambda a: np.pad(a, 2)[2:-2, 2:-2, 2:-2],
    "turned": lambda a: a.transpose(1, 0, 2).copy().transpose(1, 0, 2),
    "read-only": read_only,
}
CONVERTED = {
    "byte-swapped": lambda a: a.astype(a.dtype.newbyteorder()),
    "unaligned": unaligned,
    "packed records": in_records,
}


class ByDlpack:
    """An array that offers nothing but DLPack, and perhaps only its first form."""

    def __init__(self, values, has_versions=True):
        self.__dlpack_device__ = values.__dlpack_device__
        self.__dlpack__ = values.__dlpack__ if has_versions else lambda stream=None: values.__dlpack__()


def address(values):
    return values.__array_interface__["data"][0]


@pytest.mark.parametrize("layout", [*SHARED, *CONVERTED])
def test_every_layout_puts_each_entry_at_its_index(layout):
    plain = ball()
    given = (SHARED | CONVERTED)[layout](plain.copy())
    image = vl.wrap(given)
    assert image.dimensions == SHAPE
    np.testing.assert_array_equal(image["values"], plain[tuple(image.points.astype(int).T)])
    np.testing.assert_array_equal(image.point_data.grid("values"), plain)
    assert (address(image.point_data.grid("values")) == address(given)) == (layout in SHARED)

    surface, expected = image.contour(3.3), vl.wrap(np.asfortranarray(plain)).contour(3.3)
    assert_same_points(surface.points, expected.points)
    assert surface.points.dtype == np.float32
    assert surface.volume == pytest.approx(expected.volume, rel=0.01)
    np.testing.assert_array_equal(given, plain)


@pytest.mark.parametrize("order", "CF")
def test_a_contour_neither_copies_nor_caches_the_volume(order):
    values = np.zeros((48, 48, 48), "f8", order)
    values[20, 21, 22] = 1
    image = vl.wrap(values)
    np.testing.assert_allclose(image.contour(0.5).center, (20, 21, 22))
    values[20, 21, 22], values[5, 6, 7] = 0, 1
    np.testing.assert_allclose(image.contour(0.5).center, (5, 6, 7))

    peak = run_python(f"""
        import numpy as np, vtkmlike as vl
        values = np.zeros((48, 48, 48), "f8", "{order}")
        values[20, 21, 22] = 1
        vl.wrap(values).contour(0.5)
        print(vl.memory_usage().peak)
    """)
    assert int(peak) < values.nbytes / 4


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_is_kept(dtype):
    values = noise(SHAPE, dtype)
    back = vl.wrap(values).point_data.grid("values")
    assert back.dtype == values.dtype and address(back) == address(values)


def test_booleans_are_bytes_and_halves_become_floats():
    inside = ball() < 3.3
    image = vl.wrap(inside)
    assert image["values"].dtype == np.uint8 and np.shares_memory(image.point_data.grid("values"), inside)
    assert_same_points(image.contour(0.5).points, vl.wrap(inside.astype("f4")).contour(0.5).points)
    halves = ball("f2")
    for given in halves, ByDlpack(halves):
        np.testing.assert_array_equal(
            vl.wrap(given).point_data.grid("values"), halves.astype("f4"), strict=True
        )


@pytest.mark.parametrize("dtype", ["c8", "g", "U3", "O", "M8[s]", "f4,f4"])
def test_other_types_are_refused(dtype):
    with pytest.raises(TypeError, match="cannot be used"):
        vl.wrap(np.zeros(SHAPE, dtype))


def test_a_broadcast_array_is_shared_and_read_only():
    heights = np.arange(9.0)
    image = vl.wrap(np.broadcast_to(heights, SHAPE))
    back = image.point_data.grid("values")
    assert np.shares_memory(back, heights) and not back.flags.writeable
    plane = image.contour(2.5)
    assert plane.area == pytest.approx(12 * 10) and set(plane.points[:, 2]) == {2.5}


def test_writes_reach_shared_memory_and_are_refused_elsewhere():
    values = ball(order="F")
    vl.wrap(values)["values"][1] = -1
    assert values[1, 0, 0] == -1
    for fixed in vl.wrap(read_only(values))["values"], vl.wrap(ball())["values"], vl.wrap(values).points:
        with pytest.raises(ValueError, match="read-only"):
            fixed[0] = 0
    surface = sphere()
    area = surface.area
    surface.points *= 2
    assert surface.area == pytest.approx(4 * area)
    for cells in surface.regular_faces, surface.cell_connectivity, surface.offset, surface.faces:
        assert not cells.flags.writeable


@pytest.mark.parametrize("shape", [(0, 0, 0), (0, 4, 5), (4, 5, 0), (0, 5), (0, 3), (1, 1, 1)])
def test_empty_arrays_give_empty_results(shape):
    data = vl.wrap(np.zeros(shape))
    assert data.n_points == (shape == (1, 1, 1)) and data.n_cells == 0
    assert data.points.shape == (data.n_points, 3)
    data["more"] = np.zeros(data.n_points)
    with pytest.warns(vl.DataWarning, match="no cells"):
        surface = data.contour(0.5)
    assert surface.points.shape == surface.regular_faces.shape == (0, 3)
    assert surface.area == surface.volume == surface.length == len(surface.faces) == 0


def test_components_follow_the_grids_axes():
    tensors = noise((*SHAPE, 3, 3))
    image = vl.ImageData(SHAPE)
    for given in tensors, tensors.swapaxes(3, 4), tensors[..., ::-1, 0]:
        image["field"] = given
        np.testing.assert_array_equal(image.point_data.grid("field"), given.reshape(*SHAPE, -1))
        np.testing.assert_array_equal(
            image["field"], given.reshape(*SHAPE, -1)[tuple(image.points.astype(int).T)]
        )
    assert np.shares_memory(vl.wrap(tensors[..., 0]).point_data.grid("values"), tensors)


@pytest.mark.parametrize(
    "given",
    [
        [1, 2, 3],
        bytes([1, 2, 3]),
        bytearray([1, 2, 3]),
        array.array("d", [1, 2, 3]),
        (ctypes.c_int * 3)(1, 2, 3),
    ],
)
def test_buffers_and_lists_are_arrays(given):
    assert vl.scan(given).tolist() == [1, 3, 6]


def test_a_buffer_is_shared_and_cannot_move_while_it_is():
    memory = bytearray([1, 2, 3])
    line = vl.ImageData((3,))
    line["bytes"] = memory
    memory[0] = 7
    assert memoryview(line["bytes"]).tolist() == [7, 2, 3]
    with pytest.raises(BufferError):
        memory.extend(bytes(1000))


@pytest.mark.parametrize("layout", SHARED)
def test_dlpack_brings_arrays_in_without_a_copy(layout):
    given = SHARED[layout](ball())
    back = vl.wrap(ByDlpack(given)).point_data.grid("values")
    np.testing.assert_array_equal(back, given)
    assert address(back) == address(given) and back.flags.writeable == given.flags.writeable


def test_dlpack_without_a_version_is_never_written():
    given = ball()
    back = vl.wrap(ByDlpack(given, has_versions=False)).point_data.grid("values")
    assert address(back) == address(given) and not back.flags.writeable


def test_dlpack_of_other_devices_and_used_capsules_is_refused():
    given = ByDlpack(ball())
    capsule = given.__dlpack__()
    given.__dlpack__ = lambda **_: capsule
    vl.wrap(given)
    with pytest.raises(BufferError, match="unused"):
        vl.wrap(given)
    given.__dlpack_device__ = lambda: (8, 0)
    with pytest.raises(BufferError, match="not the host or CUDA"):
        vl.wrap(given)


def host_array(values):
    """Users get an Array only on the GPU, but all of it except the streams also works on the host."""
    return vl.Array(_view.view(values).borrow(1), _device.HOST, values.shape[:1])


def test_dlpack_hands_arrays_out_by_its_rules():
    values = noise((10, 6))[::-2, ::2]
    ours = host_array(values)
    assert (ours.shape, ours.dtype, ours.size, len(ours)) == (values.shape, values.dtype, 15, 5)
    shared, copied = np.from_dlpack(ours), np.from_dlpack(ours, copy=True)
    assert (address(shared), shared.strides, shared.flags.writeable) == (
        address(values),
        values.strides,
        True,
    )
    assert copied.tolist() == ours.tolist() == values.tolist() and not np.shares_memory(copied, values)
    assert "dltensor_versioned" in repr(ours.__dlpack__(max_version=(1, 2)))
    assert '"dltensor"' in repr(ours.__dlpack__())
    with pytest.raises(ValueError, match="no stream"):
        ours.__dlpack__(stream=1)
    with pytest.raises(BufferError, match="cannot be exported"):
        ours.__dlpack__(dl_device=(2, 0))
    assert not hasattr(ours, "__cuda_array_interface__")


def test_dlpack_never_hands_out_read_only_memory_as_writable():
    values = read_only(noise(5))
    ours = host_array(values)
    marked = np.from_dlpack(ours)
    assert address(marked) == address(values) and not marked.flags.writeable
    unmarked = np.from_dlpack(ByDlpack(ours, has_versions=False))
    assert unmarked.tolist() == values.tolist() and not np.shares_memory(unmarked, values)
    with pytest.raises(BufferError, match="read-only"):
        ours.__dlpack__(copy=False)


@pytest.mark.parametrize(
    "hold",
    [
        vl.wrap,
        lambda a: vl.wrap(ByDlpack(a)),
        lambda a: vl.wrap(a).point_data.grid("values"),
        lambda a: vl.wrap(a).gradient(),
        lambda a: np.from_dlpack(host_array(a)),
        lambda a: host_array(a).__dlpack__(),
        lambda a: host_array(a).__dlpack__(max_version=(1, 0)),
    ],
)
def test_the_owner_lives_exactly_as_long_as_its_last_user(hold):
    values = ball()
    owner = weakref.ref(values)
    user = hold(values)
    del values
    gc.collect()
    assert owner() is not None
    del user
    assert owner() is None


def test_a_result_outlives_its_data_set_and_is_then_freed():
    gc.collect()
    before = vl.memory_usage().held
    surface = sphere()
    points, expected = surface.points[::2], surface.points[::2].copy()
    del surface
    vl.wrap(noise(SHAPE)).contour(0)
    np.testing.assert_array_equal(points, expected)
    assert vl.memory_usage().held > before
    del points
    assert vl.memory_usage().held == before


@pytest.mark.parametrize("order", "CF")
def test_masked_entries_are_hidden(order):
    values = ball(order=order)
    values[7:] = -1e9
    image = vl.wrap(np.ma.masked_less(values, 0, copy=False))
    assert np.shares_memory(image.point_data.grid("values"), values)
    assert_same_points(image.contour(3.3).points, vl.wrap(values[:7]).contour(3.3).points)
    assert image.get_data_range() == (values[:7].min(), values[:7].max())
    assert image.statistics()["count"] == values[:7].size
    assert "vtkGhostType" not in vl.wrap(np.ma.masked_less(ball(), 0))


def test_masks_add_up_and_hide_cells_too():
    image = vl.ImageData((4, 3, 2))
    first = np.ma.masked_equal(np.arange(6.0), 1)
    second = np.ma.masked_equal(np.arange(12.0).reshape(3, 2, 1, 2), 11)
    image.cell_data.update(first=first, second=second)
    assert image.cell_data["vtkGhostType"].tolist() == [0, 32, 0, 0, 0, 32]
    assert image.volume == pytest.approx(4)
    with pytest.raises(ValueError, match="masked"):
        vl.PolyData(np.ma.masked_equal(np.eye(3), 1))
