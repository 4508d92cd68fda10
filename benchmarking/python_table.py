"""Times the Python package beside what its users have: CuPy, JAX, scikit-image, NumPy and PyVista.

Usage: python_table.py [--size N] [--filter REGEX]
Prints a table in Markdown, with the median of each time. A peer that is not installed, and the GPU's rows
without a GPU, show as missing. "In C++" is the share of a filter's time that is spent in the library.
"""

import argparse
import functools
import importlib
import math
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gyroid import make_gyroid

Job = Callable[[], Any]

vl: Any = importlib.import_module("vtkmlike")
np: Any = importlib.import_module("numpy")


class Row(NamedTuple):
    name: str
    ours: Job
    # None stands for a peer that is not installed.
    peers: dict[str, Job | None]
    # Says whether our result is right.
    check: Callable[[Any], bool]
    # Waits for queued work.
    wait: Job = lambda: None


def find(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def measure(job: Job, wait: Job) -> float:
    """Seconds. A job that takes long runs once after its warm-up, and a short one for about half a second."""
    times: list[float] = []
    while len(times) < 2 or sum(times[1:]) < 0.5:
        start = time.perf_counter()
        result = job()
        wait()
        times.append(time.perf_counter() - start)
        del result
    return statistics.median(times[1:])


def measure_share(job: Job) -> str:
    run, spent = vl._native.run, []

    def timed(*arguments: Any) -> Any:
        start = time.perf_counter()
        result = run(*arguments)
        spent.append(time.perf_counter() - start)
        return result

    vl._native.run = timed
    try:
        start = time.perf_counter()
        result = job()
        whole = time.perf_counter() - start
        del result
    finally:
        vl._native.run = run
    return f"{sum(spent) / whole:.1%}" if spent else "-"


def count_crossed_edges(volume: Any) -> int:
    above = volume >= 0.3
    return sum(int((side[1:] != side[:-1]).sum()) for side in (above.swapaxes(0, axis) for axis in range(3)))


def list_contours(where: str, xp: Any, volume: Any, peers: dict[str, Job | None], wait: Job) -> Iterator[Row]:
    """The peers are timed beside the first."""
    points = count_crossed_edges(volume)
    for order in "C", "Fortran":
        image = vl.wrap(xp.asarray(volume, order=order[0]))
        for what, options in (
            ("alone", {"normals": False, "fields": False}),
            ("with normals and the field", {}),
        ):
            job = functools.partial(image.contour, 0.3, **options)
            yield Row(
                f"{where}: contour {what}, {order} order", job, peers, lambda s: s.n_points == points, wait
            )
            peers = {}


def list_gpu_rows(size: int) -> Iterator[Row]:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    cp, jnp = find("cupy"), find("jax.numpy")
    if cp is None or "cuda" not in vl.devices():
        print("| GPU: all | missing | - | - |")
        return
    wait = cp.cuda.Device().synchronize
    yield from list_contours("GPU", cp, make_gyroid(cp, size, "C"), {}, wait)
    for count in 1, size**3:
        values = cp.random.default_rng(0).integers(0, 1000, count, "i4")
        in_jax = jnp and jnp.from_dlpack(values)
        for name, ours, theirs in (
            ("sum", vl.reduce, "sum"),
            ("scan", vl.scan, "cumsum"),
            ("sort", vl.sort, "sort"),
        ):
            expected = getattr(cp, theirs)(values)
            peers: dict[str, Job | None] = {
                "CuPy": functools.partial(getattr(cp, theirs), values),
                "JAX": jnp and functools.partial(finish_in_jax, getattr(jnp, theirs), in_jax),
            }
            check = functools.partial(is_equal, cp, expected)
            yield Row(f"GPU: {name} of {count:,}", functools.partial(ours, values), peers, check, wait)


def finish_in_jax(function: Callable[[Any], Any], values: Any) -> Any:
    return function(values).block_until_ready()


def is_equal(xp: Any, expected: Any, result: Any) -> bool:
    return bool((xp.asarray(result) == expected).all())


def list_host_rows(size: int) -> Iterator[Row]:
    pv, skimage = find("pyvista"), find("skimage.measure")
    volume = make_gyroid(np, size, "C")
    theirs = pv and pv.wrap(volume)
    peers = {
        "scikit-image": skimage and functools.partial(skimage.marching_cubes, volume, 0.3),
        "PyVista": pv and functools.partial(theirs.contour, [0.3], method="flying_edges"),
    }
    yield from list_contours("host", np, volume, peers, lambda: None)

    small = make_gyroid(np, size // 2, "C")
    theirs, side = pv and pv.wrap(small), size // 2 - 1
    plane = {"normal": (0, 0, 1), "origin": (0, 0, side / 3 + 0.25)}
    above = np.lib.stride_tricks.sliding_window_view(small >= 1, (2, 2, 2)).any(axis=(3, 4, 5)).sum()
    slope = np.gradient(small[:3, :3, :3])[0][1, 1, 1]
    jobs: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any], Callable[[Any], bool]]] = {
        "slice": (
            lambda d: d.slice(**plane),
            lambda d: d.slice(**plane),
            lambda r: math.isclose(r.area, side**2),
        ),
        "threshold": (lambda d: d.threshold(1), lambda d: d.threshold(1), lambda r: r.n_cells == above),
        "clip": (
            lambda d: d.clip(1),
            lambda d: d.clip_scalar(value=1, invert=False),
            lambda r: r.get_data_range()[0] > 0.999,
        ),
        "gradient": (
            lambda d: d.gradient(),
            lambda d: d.compute_derivative(),
            lambda r: math.isclose(r.point_data.grid("gradient")[1, 1, 1, 0], slope, rel_tol=1e-4),
        ),
        "cell average": (
            lambda d: d.point_data_to_cell_data(),
            lambda d: d.point_data_to_cell_data(),
            lambda r: math.isclose(r["values"][0], small[:2, :2, :2].mean(), rel_tol=1e-4),
        ),
    }
    for name, (ours, peer, check) in jobs.items():
        for order in "C", "Fortran":
            image = vl.wrap(np.asarray(small, order=order[0]))
            peers = {"PyVista": pv and functools.partial(peer, theirs)} if order == "C" else {}
            yield Row(
                f"host: {name} of {size // 2}^3, {order} order", functools.partial(ours, image), peers, check
            )


def show(seconds: float) -> str:
    return f"{1000 * seconds:.4g}"


def time_import() -> float:
    code = "import time; start = time.perf_counter(); import vtkmlike; print(time.perf_counter() - start)"
    return statistics.median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=512, help="the volume's points along each axis")
    parser.add_argument("--filter", default="", help="picks rows by their names")
    options = parser.parse_args()
    print("| job | ms | in C++ | peers, ms |\n|---|---|---|---|")
    print(f"| import vtkmlike | {show(time_import())} | - | - |")
    for list_rows in list_gpu_rows, list_host_rows:
        for row in list_rows(options.size):
            if not re.search(options.filter, row.name):
                continue
            if not row.check(row.ours()):
                sys.exit(f"{row.name}: the result is wrong.")
            ours = show(measure(row.ours, row.wait))
            peers = [
                f"{name} {show(measure(job, row.wait)) if job else 'missing'}"
                for name, job in row.peers.items()
            ]
            print(
                f"| {row.name} | {ours} | {measure_share(row.ours)} | {', '.join(peers) or '-'} |", flush=True
            )


if __name__ == "__main__":
    main()
