"""Worklets against NumPy and SciPy. Each variant costs a compilation, so the tests share them."""

import os
import pickle
import re
import signal
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from vtkmlike._worklets.nvrtc import find_nvrtc

import vtkmlike as vl

from .samples import ROOT

TRIAD = vl.Worklet("T a, T x, T y", "T z", "z = a * x + y", "triad")
TOTALS = vl.Worklet(
    "T x", "T y, sum T total, min T least, max T most", "y += x; total = x * x; least = x; most = x", "totals"
)
LOOKUP = vl.Worklet(
    "int64 k, raw T table, uint8 shift, bool negate",
    "T y",
    """
    if (k == 1000) return RaiseError("a thousand");
    y = sign(negate) * table[k] + shift + i * size + table.size();
    """,
    "lookup",
    preamble="int sign(bool negative) { return negative ? -1 : 1; }",
)
SLOPE = vl.Worklet(
    "near T u",
    "T v, int64 place",
    "v = u(-2, 0) + 2 * u(0, 1) + 4 * u(1, -1); place = 1000 * (10 * index[0] + shape[1]) + i",
    "slope",
)
DIFFUSE = vl.Worklet(
    "near T u, T rate",
    "T v",
    "v = u(0, 0, 0) + rate * (u(-1, 0, 0) + 2 * u(0, 1, 0) + 3 * u(0, 0, -1) - 6 * u(0, 0, 0))",
    "diffuse",
)
WAVE = vl.Worklet(
    "near T now, T before, T c",
    "T next",
    "next = 2 * now(0, 0) - before + c * (now(-1, 0) + now(1, 0) + now(0, -1) + now(0, 1) - 4 * now(0, 0))",
    "wave",
)
FUNCTIONS = ("sqrt", "exp", "log", "sin", "tan", "atan", "tanh", "exp2", "floor", "trunc")
MATHS = vl.Worklet(
    "T x",
    ", ".join(f"T {name}_x" for name in (*FUNCTIONS, "pow", "min")),
    "".join(f"{name}_x = {name}(x);" for name in FUNCTIONS)
    + "pow_x = pow(x, 2.5f); min_x = fmin(min(x, M_PI), double{INFINITY})",
    "maths",
)


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VTKMLIKE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


def need_gpu(library):
    if "cuda" not in vl.devices():
        pytest.skip("there is no GPU")
    return pytest.importorskip(library)


@pytest.fixture(params=["numpy", "cupy"])
def xp(request):
    return np if request.param == "numpy" else need_gpu("cupy")


def get(array):
    return array.get() if hasattr(array, "get") else np.asarray(array)


def same(found, wanted):
    np.testing.assert_array_equal(get(found), wanted, strict=True)


def noise(*shape, seed=0, dtype="f4"):
    return np.random.default_rng(seed).uniform(-1, 1, shape).astype(dtype)


def add_in_pairs(values):
    while len(values) > 1:
        even = len(values) // 2 * 2
        values = np.append(values[:even:2] + values[1:even:2], values[even:])
    return values[0]


def slope(u, pad):
    wide, (rows, columns) = pad(u), u.shape
    return (
        wide[:rows, 2:][:, :columns]
        + 2 * wide[2:][:rows, 3:][:, :columns]
        + 4 * wide[3:][:rows, 1:][:, :columns]
    )


def diffuse(u, rate, steps):
    for _ in range(steps):
        u = u + np.float32(rate) * (np.roll(u, 1, 0) + 2 * np.roll(u, -1, 1) + 3 * np.roll(u, 1, 2) - 6 * u)
    return u


@pytest.mark.parametrize("count", [0, 1, 5, 1_200_003])
def test_a_map_has_the_bits_of_unfused_arithmetic(xp, count):
    x, y = noise(count), noise(count, seed=1)
    # The later calls take the shortcut that the first leaves.
    for a in (0.3, -7.1, 2):
        z = TRIAD(a, xp.asarray(x), xp.asarray(y))
        assert isinstance(z, xp.ndarray)
        same(z, np.float32(a) * x + y)


LAYOUTS = {
    "Fortran order": lambda a: (a.T, a.T),
    "axes in any order": lambda a: (a.transpose(2, 0, 3, 1), a.transpose(2, 0, 3, 1)),
    "reversed and stepped": lambda a: (a.ravel()[::-2], a.ravel()[::2]),
    "boxes": lambda a: (a[0, 1:, 1:, 1:], a[1, :-1, :-1, :-1]),
    "broadcast": lambda a: (a[0, 0, :, :1], a[0, 0, 0]),
    "four axes with gaps": lambda a: (a[1:, 1:, 1:, 1:], a[::-1][1:, 1:, 1:, 1:]),
    "one value": lambda a: (a, a[1, 1, 1, 1:2].reshape(())),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_arrays_may_have_any_strides(xp, layout):
    values = noise(4, 5, 6, 22)
    x, y = LAYOUTS[layout](values)
    for _ in range(2):
        same(TRIAD(3, *LAYOUTS[layout](xp.asarray(values))), 3 * x + y)


def test_a_new_output_has_the_order_of_the_inputs(xp):
    x = xp.asfortranarray(xp.asarray(noise(4, 5, 6)))
    assert TRIAD(1, x, x).flags.f_contiguous


def test_an_output_may_be_an_input_or_lie_between_its_values(xp):
    values = noise(100)
    x = xp.asarray(values.copy())
    for _ in range(2):
        assert TRIAD(1, x, x, x) is x
    same(x, 4 * values)
    table = xp.asarray(values.reshape(50, 2).copy())
    TRIAD(2, table[:, 0], table[:, 0], table[:, 1])
    same(table, np.stack([values[::2], 3 * values[::2]], axis=1))


def test_an_output_that_overlaps_is_refused_even_after_a_like_call(xp):
    values = xp.zeros(30, "f4")
    TRIAD(1, values[:10], values[:10], values[10:20])
    with pytest.raises(ValueError, match="triad: z is written, but shares memory with x"):
        TRIAD(1, values[:10], values[20:], values[5:15])


@pytest.mark.parametrize("count", [1, 777, 300_001])
def test_reductions_follow_the_pairwise_tree(xp, count):
    x = noise(count)
    for _ in range(2):
        y, total, least, most = TOTALS(xp.asarray(x))
        same(y, x)
        assert (total, least, most) == (add_in_pairs(x * x), x.min(), x.max())
    assert isinstance(total, np.float32 if xp is np else xp.ndarray)


def test_reductions_of_nothing_are_identities(xp):
    assert [float(each) for each in TOTALS(xp.zeros(0, "f4"))[1:]] == [0, np.inf, -np.inf]


def test_given_outputs_keep_their_values_and_reductions_are_replaced(xp):
    x, y, total = xp.full(9, 2, "f4"), xp.ones(9, "f4"), xp.full(1, 100, "f4")
    for _ in range(2):
        TOTALS(x, y, total, None)
    assert (float(y[8]), float(total[0])) == (5, 36)


def test_raw_arrays_are_indexed_in_c_order_and_checked(xp):
    table = np.arange(12.0).reshape(4, 3)
    k = np.array([[11, 0, 5], [1, 2, 7]])
    wanted = 200 - table.T.ravel()[k] + 6 * np.arange(6).reshape(2, 3) + 12
    table = xp.asarray(table).T
    same(LOOKUP(xp.asarray(k), table, 200, True), wanted)
    same(LOOKUP(xp.asarray(k), table, np.int16(200), np.True_), wanted)
    with pytest.raises(RuntimeError, match="lookup.*The index -1 is outside a raw array of 12 values"):
        LOOKUP(xp.asarray(k - 1), table, 0, False)
    with pytest.raises(RuntimeError, match="lookup.*a thousand"):
        LOOKUP(xp.full((2, 3), 1000), table, 0, False)
    with pytest.raises(OverflowError, match="shift is uint8, which cannot hold 256"):
        LOOKUP(xp.asarray(k), table, 256, True)


def test_raw_outputs_take_atomic_updates(xp):
    count = vl.Worklet("", "raw int32 bins", "AtomicAdd(&bins[i % 3], 1)")
    same(count(xp.zeros(3, "i4"), size=100_000), np.int32([33_334, 33_333, 33_333]))
    with pytest.raises(TypeError, match="needs size="):
        count(xp.zeros(3, "i4"))


def test_the_functions_of_c_are_accurate_and_the_same_on_every_device(xp):
    x = np.abs(noise(5000)) * 9 + np.float32(0.01)
    exact = x.astype("f8")
    wanted = [getattr(np, name.replace("atan", "arctan"))(exact) for name in FUNCTIONS]
    wanted += [exact**2.5, np.minimum(exact, np.pi)]
    for found, on_host, value in zip(MATHS(xp.asarray(x)), MATHS(x, device="serial"), wanted, strict=True):
        np.testing.assert_allclose(on_host, value, rtol=1.2e-7)
        same(found, on_host)


def pad_mixed(u):
    wide = np.pad(np.pad(u, ((2, 0), (0, 0)), "reflect"), ((0, 2), (0, 0)), constant_values=5)
    return np.pad(wide, ((0, 0), (2, 2)), "wrap")


HALOS = [
    ("clamp", lambda u: np.pad(u, 2, "edge")),
    (0.5, lambda u: np.pad(u, 2, constant_values=0.5)),
    (-3, lambda u: np.pad(u, 2, constant_values=-3)),
    ({"u": [("mirror", 5), "periodic"]}, pad_mixed),
]


@pytest.mark.parametrize("halo, pad", HALOS)
@pytest.mark.parametrize("shape", [(7, 13), (700, 801)])
def test_a_neighbourhood_sees_its_halo(xp, halo, pad, shape):
    u = noise(*shape)
    for _ in range(2):
        same(SLOPE(xp.asarray(u), halo=halo)[0], slope(u, pad))


@pytest.mark.parametrize("arrange", [lambda u: u, lambda u: u.T, lambda u: u[::-1, ::2]])
def test_offsets_and_indices_follow_the_axes_of_the_array(xp, arrange):
    u = arrange(noise(9, 14))
    v, place = SLOPE(arrange(xp.asarray(noise(9, 14))), halo=[("mirror", 5), "periodic"])
    same(v, slope(u, pad_mixed))
    same(place, 1000 * (10 * np.indices(u.shape)[0] + u.shape[1]) + np.arange(u.size).reshape(u.shape))


def test_a_stencil_gives_a_dot_product_in_the_same_pass(xp):
    apply = vl.Worklet("near T p", "T q, sum T pq", "q = 2 * p(0) - p(-1) - p(1); pq = p(0) * q")
    p = np.round(noise(50_000, dtype="f8") * 100)
    q, pq = apply(xp.asarray(p), halo="mirror")
    same(q, ndimage.correlate(p, [-1, 2, -1], mode="mirror"))
    assert pq == p @ get(q)


@pytest.mark.parametrize("steps_per_pass", [None, 1, 4])
@pytest.mark.parametrize("shape", [(3, 4, 5), (70, 60, 150)])
def test_passes_of_several_steps_have_the_bits_of_single_steps(xp, shape, steps_per_pass):
    u = noise(*shape)
    given = xp.asarray(u.copy())
    same(
        DIFFUSE.iterate(given, 0.1, steps=11, halo="periodic", steps_per_pass=steps_per_pass),
        diffuse(u, 0.1, 11),
    )
    same(given, u)


@pytest.mark.parametrize("box", [np.s_[1:-1, 1:-1, 1:-1], np.s_[:, :, ::2]])
def test_iterating_in_place_changes_only_the_view(xp, box):
    u = noise(8, 9, 20)
    given = xp.asarray(u.copy())
    inner = given[box]
    assert DIFFUSE.iterate(inner, 0.1, steps=5, halo="periodic", inplace=True) is inner
    u[box] = diffuse(u[box], 0.1, 5)
    same(given, u)


def test_older_time_levels_follow_the_newest(xp):
    now, before, c = noise(300, 200), noise(300, 200, seed=1), np.abs(noise(300, 200, seed=2)) / 4
    found = WAVE.iterate(*map(xp.asarray, (now, before, c)), steps=19, levels=2, halo=0, steps_per_pass=8)
    for _ in range(19):
        u = np.pad(now, 1)
        now, before = (
            2 * now - before + c * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * now),
            now,
        )
    same(found[0], now)
    same(found[1], before)


def test_a_stencil_that_reaches_past_its_radius_fails(xp):
    shift = vl.Worklet("near T u", "T v", "v = u(2)")
    u = xp.arange(50, dtype="f4")
    with pytest.raises(RuntimeError, match="2 points away"):
        shift.iterate(u, steps=3)
    same(shift.iterate(u, steps=3, radius=2), np.minimum(np.arange(50, dtype="f4") + 6, 49))


X = np.ones(4, "f4")
GRID = np.ones((3, 3, 3), "f4")


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda: TRIAD(1, X), TypeError, "takes 3 inputs and up to 1 outputs, but got 2"),
        (
            lambda: TRIAD(1, X, X.astype("f8")),
            TypeError,
            "y is an array of float64, but an earlier array makes T",
        ),
        (lambda: TRIAD(1, X, X[:3]), ValueError, r"y has the shape \(3,\), but the items have \(4,\)"),
        (lambda: TRIAD(1, X, X, np.ones(1, "f4")), ValueError, r"z has the shape \(1,\)"),
        (lambda: TRIAD(1, X, None), TypeError, "y must be an array"),
        (lambda: TRIAD(1, X, X, 0.0), TypeError, "z must be an array"),
        (lambda: TRIAD(1, X, X, np.broadcast_to(X[0], 4)), ValueError, "read-only"),
        (lambda: TRIAD(1, X, X, X.astype(">f4")), TypeError, "byte order"),
        (lambda: TRIAD(1, X, X, X.astype("f2")), TypeError, "float16"),
        (lambda: TRIAD(1, X, np.ma.array(X, mask=True)), ValueError, "masked"),
        (lambda: TRIAD(1, X, X.astype("c8")), TypeError, "complex64"),
        (lambda: TRIAD(0.5, X.astype("i4"), 1), TypeError, "a is int32, so it cannot be 0.5"),
        (lambda: TRIAD(1, X, X, halo=0), ValueError, "takes no halo"),
        (lambda: TRIAD(1, X, X, size=5), ValueError, "triad"),
        (lambda: TRIAD(1, X, X, device="gpu"), ValueError, "no device 'gpu'"),
        (lambda: TRIAD.iterate(X, X, X, steps=1), TypeError, "cannot be iterated"),
        (lambda: DIFFUSE(GRID, 1, GRID), ValueError, "v is written, but shares memory with u"),
        (lambda: DIFFUSE(GRID[None], 1), ValueError, "from one to three axes"),
        (lambda: DIFFUSE(GRID, 1, halo="wrap"), ValueError, "not 'wrap'"),
        (lambda: DIFFUSE(GRID, 1, halo=[0, 0]), ValueError, "3 axes, but its halo has 2"),
        (lambda: DIFFUSE(GRID, 1, halo=[0, 0, ("periodic", 0)]), ValueError, "both or neither"),
        (lambda: DIFFUSE(GRID, 1, halo={"rate": 0}), ValueError, "only u can have a halo"),
        (lambda: DIFFUSE.iterate(GRID, 1, steps=-1), ValueError, "steps cannot be -1"),
        (lambda: DIFFUSE.iterate(GRID, GRID, steps=1, inplace=True), ValueError, "shares memory"),
    ],
)
def test_a_wrong_call_is_refused_by_name(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_inputs_that_worklets_cannot_read_are_converted():
    x = noise(10)
    unaligned = np.frombuffer(b"\0" + x.tobytes(), "f4", offset=1)
    for given in (x, unaligned, x.astype(">f4"), x.astype("f2"), x.astype("f2"), memoryview(x)):
        same(TRIAD(2, given, x), 2 * np.asarray(given).astype("f4") + x)


def test_threads_share_a_worklet_and_it_survives_pickling():
    triad, x, results = pickle.loads(pickle.dumps(TRIAD)), noise(100_000), {}

    def work(a):
        for count in range(99_700, 100_000):
            results[a] = triad(a, x[: count + 1], x[: count + 1])

    threads = [threading.Thread(target=work, args=(a,)) for a in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for a in range(3):
        same(results[a], a * x + x)


def test_a_long_call_lets_other_threads_run_and_stops_at_ctrl_c():
    add = vl.Worklet("", "sum float64 total", "total = sqrt(i)")
    assert add(size=2) == 1
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        add(size=10**11)
    assert add(size=2) == 1


def test_a_call_keeps_no_hold_on_its_arguments():
    x = noise(10)
    before = sys.getrefcount(x)
    for _ in range(3):
        TRIAD(1, x, x, x)
    assert sys.getrefcount(x) == before


def test_the_examples_of_the_manual_run():
    manual = (ROOT / "docs/python-worklets.md").read_text()
    scope = {}
    exec("".join(re.findall(r"```python\n(.*?)```", manual, re.S)), scope)
    same(scope["z"], 2 * scope["x"] + (2 * scope["x"] + scope["x"]))


def test_the_kernels_of_every_kind_compile_for_a_gpu():
    """It needs no GPU, and takes the variants that the calls below compile for the host."""
    x, u = noise(4), noise(4, 4)
    calls = {
        TOTALS: lambda: TOTALS(x),
        MATHS: lambda: MATHS(x),
        TRIAD: lambda: TRIAD(1, *LAYOUTS["four axes with gaps"](noise(3, 3, 3, 3))),
        LOOKUP: lambda: LOOKUP(np.arange(3), np.ones((4, 3)).T, 0, False),
        SLOPE: lambda: SLOPE(u, halo=[("mirror", 5), "periodic"]),
        WAVE: lambda: WAVE.iterate(u, u, u, steps=1, levels=2, halo=0),
    }
    if "define VTKMLIKE_BUILT_CUDA 0" in (Path(vl.__file__).parent / "include/vtkmlike/Config.h").read_text():
        pytest.skip("CUDA is not built")
    try:
        nvrtc = find_nvrtc(13)
    except vl.CompileError as error:
        pytest.skip(str(error))
    symbols = []
    for worklet, call in calls.items():
        call()
        names, code = list(worklet._modules.values())[-1].compile_kernels(nvrtc, 90)
        assert all(name.encode() in code for name in names)
        symbols += names
    for kernel in ("MapKernel", "SharingKernel", "GridKernel", "ColumnKernel", "MarchKernel"):
        assert any(kernel in symbol for symbol in symbols)

    host_only = vl.Worklet("T x", "T y", "y = x;\nif (x > 9) throw 1;", "thrower")
    host_only(x)
    with pytest.raises(vl.CompileError, match=r"thrower, line 2 of the body: .*\n    if \(x > 9\) throw 1;"):
        next(iter(host_only._modules.values())).compile_kernels(nvrtc, 90)


def test_arrays_visit_the_device_that_is_chosen():
    cupy = need_gpu("cupy")
    x, y, u = noise(1000), noise(1000, seed=1), noise(20, 30, 40)
    z = np.zeros_like(x)
    with vl.device("cuda"):
        assert isinstance(made := TRIAD(2, x[::-1], y[::-1]), vl.Array)
        TRIAD(2, x, y, z)
        same(DIFFUSE.iterate(u, 0.1, steps=6, halo="periodic"), diffuse(u, 0.1, 6))
        assert TOTALS(x)[1].tolist() == add_in_pairs(x * x)
    same(made, (2 * x + y)[::-1])
    same(z, 2 * x + y)
    same(TRIAD(2, cupy.asarray(x), y), z)
    same(TRIAD(2, cupy.asarray(x), cupy.asarray(y), cupy.zeros(1000, "f4"), device="cpu"), z)


@pytest.mark.parametrize("is_side_stream", [False, True])
def test_calls_follow_the_stream_of_their_arrays(is_side_stream):
    torch = need_gpu("torch")
    x = torch.zeros(1 << 20, device="cuda")
    TRIAD(1, x, x)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream() if is_side_stream else None):
        for value in range(1, 4):
            torch.cuda._sleep(50_000_000)
            x.fill_(value)
            z = TRIAD(2, x, x)
            assert isinstance(z, torch.Tensor)
            assert (z == 3 * value).all()


def test_arrays_of_jax_are_read_and_never_written():
    jax = pytest.importorskip("jax")
    u = noise(6, 7, 8)
    given = jax.numpy.asarray(u)
    same(TRIAD(2, given, given), 2 * u + u)
    same(DIFFUSE.iterate(given, 0.1, steps=3, halo="periodic"), diffuse(u, 0.1, 3))
    with pytest.raises(ValueError, match="read-only"):
        TRIAD(2, given, given, given)
