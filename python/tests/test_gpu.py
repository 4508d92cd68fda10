"""Exchanges with CuPy, PyTorch and JAX on the GPU. A test is skipped without a GPU or its package."""

import gc
import os
import re
import weakref

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import vtkmlike as vl

from .samples import ROOT, TYPES, assert_same_points, ball, noise, sphere, swirl

# A GPU that is there but does not work is a failure. testing/with-gpu knows the reason's words.
PROBLEM = vl._native.find_problem("cuda")
pytestmark = pytest.mark.skipif(
    "no GPU" in PROBLEM or "built" in PROBLEM, reason=f"The CUDA device is not available: {PROBLEM}"
)

# About a tenth of a second.
SLOW_CYCLES = 200_000_000


@pytest.fixture
def cp():
    return pytest.importorskip("cupy")


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def jnp():
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    return pytest.importorskip("jax.numpy")


class ByInterface:
    """An array that offers nothing but the CUDA array interface, as it was when this was made."""

    def __init__(self, array):
        self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__


def address(array):
    return array.__cuda_array_interface__["data"][0]


def stall(cp):
    """Keeps CuPy's current stream busy."""
    code = 'extern "C" __global__ void stall(long long n) { n += clock64(); while (clock64() < n) {} }'
    cp.RawKernel(code, "stall")((1,), (1,), (np.int64(SLOW_CYCLES),))


def assert_is_sphere(surface):
    assert surface.device == "cuda"
    assert_array_equal(np.asarray(surface.points), sphere().points)
    assert_array_equal(np.asarray(surface.regular_faces), sphere().regular_faces)


def test_the_device_is_chosen_by_argument_block_or_data():
    image = vl.wrap(ball())
    assert_is_sphere(image.contour(3.3, device="cuda"))
    assert_is_sphere(image.to("cuda").contour(3.3))
    with vl.device("cuda"):
        assert_is_sphere(image.contour(3.3))
        assert image.contour(3.3, device="cpu").device == "cpu"
    assert image.device == "cpu" and isinstance(image.to("cuda").points, vl.Array)
    assert_array_equal(image.to("cuda").contour(3.3, device="cpu").points, sphere().points)


def test_no_copy_goes_stale(cp, tmp_path):
    values = ball()
    image = vl.wrap(values)
    assert image.statistics(device="cuda")["max"] == values.max()
    values += 1
    assert image.statistics(device="cuda")["max"] == values.max()

    surface = vl.wrap(cp.asarray(ball())).contour(3.3)
    area, points = surface.area, cp.asarray(surface.points)
    points *= 2
    assert surface.area == pytest.approx(4 * area)
    there = cp.asarray(values)
    image = vl.wrap(there)
    for _ in range(2):
        there += 1
        image.save(tmp_path / "image.vti")
        assert_array_equal(vl.read(tmp_path / "image.vti").point_data.grid("values"), there.get())


@pytest.mark.parametrize("offer", [lambda array: array, ByInterface])
@pytest.mark.parametrize("layout", ["C", "F", "reversed", "gaps"])
def test_cupy_shares_memory_both_ways(cp, layout, offer):
    given = {
        "C": lambda a: a,
        "F": cp.asfortranarray,
        "reversed": lambda a: a[::-1].copy()[::-1],
        "gaps": lambda a: cp.repeat(a, 2, axis=2)[:, :, ::2],
    }[layout](cp.asarray(ball()))
    image = vl.wrap(offer(given))
    back = image.point_data.grid("values")
    assert address(back) == given.data.ptr
    assert_array_equal(np.asarray(back), ball())
    points = image.contour(3.3).points
    assert cp.asarray(points).data.ptr == cp.from_dlpack(points).data.ptr == address(points)
    assert_same_points(cp.asarray(points).get(), sphere().points)


def test_a_chain_from_pytorch_back_to_pytorch_downloads_nothing(torch):
    def chain(array):
        return vl.wrap(array).gradient().contour(3.3).clip(normal="x").triangulate().compute_normals()

    tensor = torch.as_tensor(ball(), device="cuda")
    assert address(vl.wrap(tensor).point_data.grid("values")) == tensor.data_ptr()
    before = vl.memory_usage("cuda").downloaded
    surface = chain(tensor)
    points, faces = torch.from_dlpack(surface.points), torch.from_dlpack(surface.regular_faces)
    assert torch.as_tensor(surface.points, device="cuda").data_ptr() == points.data_ptr()
    assert (points.data_ptr(), faces.data_ptr()) == (address(surface.points), address(surface.regular_faces))
    assert vl.memory_usage("cuda").downloaded == before
    assert_array_equal(points.cpu().numpy(), chain(ball()).points)


def test_pytorch_on_the_host_and_its_other_types(torch):
    for tensor in torch.as_tensor(ball()), torch.as_tensor(ball()).pin_memory():
        assert vl.wrap(tensor).point_data.grid("values").ctypes.data == tensor.data_ptr()
    tensor = torch.as_tensor(ball(), device="cuda")
    assert vl.reduce(tensor < 3.3) == (ball() < 3.3).sum()
    assert torch.from_dlpack(vl.sort(tensor[:0].flatten())).shape == (0,)
    for dtype in torch.float16, torch.bfloat16, torch.complex64:
        with pytest.raises(TypeError, match="cannot be used"):
            vl.wrap(tensor.to(dtype))
    with pytest.raises((BufferError, RuntimeError), match="detach"):
        vl.wrap(tensor.requires_grad_())


def test_jax_shares_memory_both_ways(jnp):
    given = jnp.asarray(ball()) + 0
    image = vl.wrap(given)
    assert image.point_data.grid("values").__cuda_array_interface__["data"] == (
        given.unsafe_buffer_pointer(),
        True,
    )
    surface = image.contour(3.3)
    assert_is_sphere(surface)
    assert jnp.from_dlpack(surface.points).unsafe_buffer_pointer() == address(surface.points)
    assert_array_equal(jnp.from_dlpack(surface.regular_faces), sphere().regular_faces)


@pytest.mark.parametrize("is_default", [False, True])
def test_work_follows_a_slow_producer_in_pytorch(torch, is_default):
    source = torch.as_tensor(ball(), device="cuda")
    tensor = torch.zeros_like(source)
    vl.wrap(source).contour(3.3)
    torch.cuda.synchronize()
    with torch.cuda.stream(None if is_default else torch.cuda.Stream()):
        torch.cuda._sleep(SLOW_CYCLES)
        tensor.copy_(source)
        image = vl.wrap(tensor)
        assert_is_sphere(image.contour(3.3))
        torch.cuda._sleep(SLOW_CYCLES)
        tensor.neg_()
        assert image.statistics()["min"] == -ball().max()


@pytest.mark.parametrize("offer", [lambda array: array, ByInterface])
def test_work_on_another_stream_follows_a_slow_producer_in_cupy(cp, offer):
    source = cp.asarray(ball())
    given = cp.zeros_like(source)
    vl.wrap(source).contour(3.3)
    cp.cuda.Device().synchronize()
    producer, ours = cp.cuda.Stream(non_blocking=True), cp.cuda.Stream(non_blocking=True)
    with producer, vl.device("cuda", stream=ours):
        stall(cp)
        given[...] = source
        assert_is_sphere(vl.wrap(offer(given)).contour(3.3))


@pytest.mark.parametrize("take", ["from_dlpack", "asarray"])
def test_a_consumer_on_another_stream_waits_for_the_result(cp, take):
    image = vl.wrap(cp.asarray(ball()))
    # This loads the kernels, which would otherwise wait for the stalled stream.
    cp.asarray(vl.wrap(cp.zeros(ball().shape, "f4")).gradient()["gradient"]).copy()
    producer, consumer = cp.cuda.Stream(non_blocking=True), cp.cuda.Stream(non_blocking=True)
    cp.cuda.Device().synchronize()
    with producer:
        stall(cp)
        result = image.gradient()["gradient"]
    with consumer:
        copy = getattr(cp, take)(result).copy().get()
    assert_array_equal(copy, vl.wrap(ball()).gradient()["gradient"])


def test_memory_is_not_reused_under_a_slow_consumer(cp):
    values, zeros = cp.asarray(noise(1 << 20, "i8")), cp.zeros(1 << 20, "i8")
    values.copy()
    cp.cuda.Device().synchronize()
    consumer = cp.cuda.Stream(non_blocking=True)
    with consumer:
        borrowed = cp.from_dlpack(vl.scan(values))
        stall(cp)
        copy = borrowed.copy()
    del borrowed
    others = [vl.scan(zeros) for _ in range(4)]
    consumer.synchronize()
    assert_array_equal(copy.get(), np.cumsum(values.get()))
    assert not np.asarray(others[0]).any()


def test_owners_may_go_first(cp):
    given = cp.asarray(ball())
    offered = ByInterface(given)
    owner = weakref.ref(offered)
    images = [vl.wrap(given), vl.wrap(offered)]
    del given, offered
    gc.collect()
    cp.zeros(ball().shape, "f4")
    results = [cp.from_dlpack(image.contour(3.3).points) for image in images]
    assert owner() is not None
    del images
    assert owner() is None
    vl.wrap(cp.asarray(noise(ball().shape, "f4"))).contour(0)
    for points in results:
        assert_array_equal(points.get(), sphere().points)


def test_meshes_and_pictures_stay_on_the_gpu(cp):
    expected = sphere()
    points, faces = cp.asarray(expected.points), cp.asarray(expected.regular_faces)
    mesh = vl.PolyData.from_regular_faces(points, faces)
    assert (address(mesh.points), address(mesh.regular_faces)) == (points.data.ptr, faces.data.ptr)
    assert mesh.area == expected.area
    grid = swirl()
    grid["heat"] = cp.ones(grid.n_points)
    assert grid.device == "cuda" and isinstance(grid["velocity"], vl.Array)

    options = {"size": (96, 64), "style": "volume"}
    before = vl.memory_usage("cuda").downloaded
    picture = vl.wrap(cp.asarray(np.tile(ball(), (4, 4, 4)))).render(**options)
    assert vl.memory_usage("cuda").downloaded - before < 64 * ball().nbytes
    assert isinstance(picture.pixels, vl.Array)
    assert_array_equal(picture, vl.wrap(np.tile(ball(), (4, 4, 4))).render(**options))


@pytest.mark.parametrize("dtype", TYPES)
def test_the_algorithms_agree_with_the_hosts(cp, dtype):
    values = noise(100_003, dtype)
    there = cp.asarray(values)
    for find in vl.reduce, vl.argmin, vl.argmax, lambda a: vl.reduce(a, "max"):
        assert find(there) == find(values)
    for make in vl.sort, vl.argsort, vl.unique, lambda a: vl.select(a, a > 1):
        assert_array_equal(cp.asarray(make(there)).get(), make(values), strict=True)
    for exclusive in False, True:
        ours, theirs = np.asarray(vl.scan(there, exclusive=exclusive)), vl.scan(values, exclusive=exclusive)
        assert np.allclose(ours, theirs, atol=0.05) if dtype[0] == "f" else (ours == theirs).all()


def test_the_manuals_examples_run(torch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    names = {"vl": vl}
    exec("\n".join(block for block in blocks if "torch" in block), names)
    assert names["vertices"].is_cuda and len(names["vertices"]) > 0
