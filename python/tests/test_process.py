"""The package as a guest in a process: devices, threads, signals, forks and the way out."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import vtkmlike as vl

from .samples import ROOT, ball, run_python, sphere, swirl


def test_import_starts_nothing():
    printed = run_python("""
        import os, sys, vtkmlike
        loaded = open("/proc/self/maps").read()
        print(len(os.listdir("/proc/self/task")), "libcuda.so" in loaded, "numpy" in sys.modules)
    """)
    assert printed == "1 False False"


def test_every_host_device_gives_the_same_bits():
    expected = vl.wrap(ball()).contour(3.3, device="serial")
    for device in {*vl.devices(), "cpu"} - {"cuda"}:
        with vl.device(device):
            assert_array_equal(sphere().points, expected.points)
    vl.set_num_threads(3)
    try:
        assert vl.get_num_threads() == (3 if set(vl.devices()) - {"cuda", "serial"} else 1)
        assert_array_equal(sphere().regular_faces, expected.regular_faces)
    finally:
        vl.set_num_threads(0)


@pytest.mark.skipif("cuda" in vl.devices(), reason="this machine has a GPU")
def test_a_missing_gpu_is_named():
    class OnGpu:
        __cuda_array_interface__ = {"shape": (2, 2, 2), "typestr": "<f4", "data": (4096, False), "version": 3}

    for call in (
        vl.device("cuda").__enter__,
        lambda: sphere().to("cuda"),
        lambda: vl.reduce([1], device="cuda"),
        lambda: vl.ImageData((2, 2, 2)).surface(device="cuda"),
        lambda: vl.wrap(OnGpu()),
    ):
        with pytest.raises(vl.DeviceError, match="(?i)cuda"):
            call()
    assert sphere().n_cells > 0


def test_threads_share_a_data_set():
    image = vl.wrap(ball())

    def work(index):
        image[f"field {index}"] = ball() + index
        return image.contour(3.3 + index, field=f"field {index}").n_cells, vl.reduce(
            image[f"field {index}"], "min"
        )

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(work, range(12)))
    assert results == [(sphere().n_cells, (ball() + index).min()) for index in range(12)]
    assert len(image.point_data) == 13


def test_a_call_lets_other_threads_run():
    flow, steps, spans = swirl(), 200, []

    def work():
        start = time.perf_counter()
        flow.advect(np.full((50, 3), 0.5), 1, steps=steps, device="serial")
        spans.append((start, time.perf_counter()))

    while not spans or spans[-1][1] - spans[-1][0] < 0.2:
        steps *= 2
        thread, ticks = threading.Thread(target=work), []
        thread.start()
        while thread.is_alive():
            ticks.append(time.perf_counter())
            time.sleep(0.002)
    start, end = spans[-1]
    assert any(start + (end - start) / 4 < tick < end - (end - start) / 4 for tick in ticks)


@pytest.mark.parametrize("device", ["serial", "cpu"])
def test_ctrl_c_stops_a_long_call(device):
    """The whole job takes a core about a minute."""
    printed = run_python(f"""
        import os, signal, threading, time, numpy as np, vtkmlike as vl
        vl.set_num_threads(2)
        grid = vl.ImageData((9, 9, 9), origin=(-4, -4, -4))
        grid["velocity"] = np.cross([0, 0, 1], grid.points)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            grid.ftle(0.1, steps=2000, grid=64, device={device!r})
        except KeyboardInterrupt:
            print(time.process_time() < 20, grid.surface().area)
    """)
    assert printed == "True 384.0"


def test_python_ends_well_while_a_daemon_thread_works():
    run_python("""
        import threading, time, numpy as np, vtkmlike as vl
        def busy():
            while True:
                vl.wrap(np.zeros((4, 4, 4))).surface(device="serial")
        threading.Thread(target=busy, daemon=True).start()
        time.sleep(0.2)
    """)


def test_multiprocessing_forks_after_threads_have_run():
    printed = run_python("""
        import multiprocessing, warnings, numpy as np, vtkmlike as vl
        warnings.simplefilter("ignore", DeprecationWarning)
        def cut(image):
            vl.sort(np.arange(300_000))
            return image.slice("z")
        image = vl.wrap(np.zeros((5, 4, 3)))
        cut(image)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print([part.area for part in pool.map(cut, [image, image])])
    """)
    assert printed == "[12.0, 12.0]"


def test_the_manuals_examples_run(tmp_path):
    """Those for the GPU are in test_gpu.py."""
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    on_host = [block for block in blocks if "torch" not in block]
    assert len(on_host) > 3
    run_python("\n".join(on_host), cwd=tmp_path)
