"""Times worklets that are written in Python, beside the same jobs in C++, CuPy, JAX and NumPy."""

import argparse
import importlib.util
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import measure

import vtkmlike as vl

TRIAD = ("T a, T x, T y", "T z", "z = a * x + y")
BYTE_MAP = ("uint8 x, uint8 y", "uint8 z", "z = (3 * x + y) >> 2")
LAPLACE = (
    "v = u(0, 0, -1) + u(0, 0, 1) + u(0, -1, 0) + u(0, 1, 0) + u(-1, 0, 0) + u(1, 0, 0) - 6 * u(0, 0, 0)"
)
CALLS = 1000


def laplace(xp: Any, u: Any) -> Any:
    wide, inner = xp.pad(u, 1, "edge"), slice(1, -1)
    along_rows = wide[inner, inner, :-2] + wide[inner, inner, 2:]
    in_planes = along_rows + wide[inner, :-2, inner] + wide[inner, 2:, inner]
    return in_planes + wide[:-2, inner, inner] + wide[2:, inner, inner] - 6 * u


class Table:
    def __init__(self, on_gpu: bool, in_cpp: measure.Results) -> None:
        self.on_gpu = on_gpu
        self.xp = importlib.import_module("cupy" if on_gpu else "numpy")
        self.in_cpp = in_cpp
        print("| job | Python, ms | beside it, ms | x C++ |\n|---|---|---|---|")

    def time(self, job: Callable[[], Any]) -> float:
        """The median, in milliseconds, until the result is complete."""
        wait = self.xp.cuda.runtime.deviceSynchronize if self.on_gpu else int
        times = []
        for _ in range(51 if self.on_gpu else 7):
            start = time.perf_counter()
            job()
            wait()
            times.append(1000 * (time.perf_counter() - start))
        return statistics.median(times[1:])

    def add(
        self,
        title: str,
        problem: str,
        job: Callable[[], Any],
        wanted: Any,
        peers: dict[str, Callable[[], Any]],
    ) -> None:
        if not self.xp.array_equal(job(), wanted):
            sys.exit(f"{title}: the result is wrong.")
        own = self.time(job)
        beside = {name: self.time(peer) for name, peer in peers.items()}
        ratio = ""
        if found := self.in_cpp.get((problem, "round", "vtkmlike")):
            beside, ratio = {"C++": found[0], **beside}, f"{own / found[0]:.3f}"
        others = ", ".join(f"{name} {value:.3g}" for name, value in beside.items())
        print(f"| {title} | {own:.3g} | {others} | {ratio} |", flush=True)

    def list_peers(
        self, text: tuple[str, str, str], formula: Callable[..., Any], *arguments: Any
    ) -> dict[str, Callable[[], Any]]:
        """The last argument is the output."""
        if not self.on_gpu:
            return {"NumPy": lambda: formula(*arguments[:-1])}
        kernel = self.xp.ElementwiseKernel(*text)
        return {"CuPy": lambda: kernel(*arguments), **self.compile_with_jax(formula, *arguments[:-1])}

    def compile_with_jax(self, formula: Callable[..., Any], *arguments: Any) -> dict[str, Callable[[], Any]]:
        if importlib.util.find_spec("jax") is None:
            return {}
        import jax

        compiled = jax.jit(formula)
        own = [jax.numpy.from_dlpack(each) if hasattr(each, "shape") else each for each in arguments]
        return {"JAX": lambda: compiled(*own).block_until_ready()}

    def add_triad(self) -> None:
        random = self.xp.random.default_rng(0)
        x, y, z = (random.random(1 << 28, "f4") for _ in range(3))
        worklet = vl.Worklet(*TRIAD)
        peers = self.list_peers(TRIAD, lambda a, x, y: a * x + y, 2.5, x, y, z)
        self.add("triad, 2^28 float", "saxpy", lambda: worklet(2.5, x, y, z), 2.5 * x + y, peers)

    def add_byte_map(self) -> None:
        def blend(x: Any, y: Any) -> Any:
            return ((3 * x.astype("i2") + y) >> 2).astype("u1")

        random = self.xp.random.default_rng(0)
        x, y, z = (random.integers(0, 1 << 32, 1 << 28, "u4").view("u1") for _ in range(3))
        worklet = vl.Worklet(*BYTE_MAP)
        peers = self.list_peers(BYTE_MAP, blend, x, y, z)
        self.add("byte map, 2^30", "byte_map", lambda: worklet(x, y, z), blend(x, y), peers)

    def add_stencil(self) -> None:
        u = self.xp.random.default_rng(0).random((512, 512, 512), "f4")
        v = self.xp.empty_like(u)
        worklet = vl.Worklet("near T u", "T v", LAPLACE)
        images = importlib.import_module("cupyx.scipy.ndimage" if self.on_gpu else "scipy.ndimage")
        weights = self.xp.zeros((3, 3, 3), "f4")
        weights[1, 1, :] = weights[1, :, 1] = weights[:, 1, 1] = 1
        weights[1, 1, 1] = -6
        peers = {"correlate": lambda: images.correlate(u, weights, v, "nearest")}
        if self.on_gpu:
            peers |= self.compile_with_jax(lambda u: laplace(sys.modules["jax"].numpy, u), u)
        self.add("7-point stencil, 512^3", "stencil7", lambda: worklet(u, v), laplace(self.xp, u), peers)

    def add_calls(self) -> None:
        def repeat(function: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
            def job() -> Any:
                for _ in range(CALLS):
                    result = function(*arguments)
                return result

            return job

        x, y, z = (self.xp.ones(1, "f4") for _ in range(3))
        worklet = vl.Worklet(*TRIAD)
        for title, arguments in (("given", (2.5, x, y, z)), ("new", (2.5, x, y))):
            peers = {"CuPy": repeat(self.xp.ElementwiseKernel(*TRIAD), *arguments)} if self.on_gpu else {}
            self.add(
                f"{CALLS:,} calls on one item, {title} output",
                "launch",
                repeat(worklet, *arguments),
                3.5 * x,
                peers,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=("cpu", "cuda"))
    parser.add_argument(
        "build", type=Path, nargs="?", help="a build with the benchmarks, for the times of C++"
    )
    options = parser.parse_args()
    on_gpu = options.device == "cuda"
    in_cpp: measure.Results = {}
    if options.build:
        program = options.build / "benchmarking" / ("benchmark_cuda" if on_gpu else "benchmark_host")
        device = "cuda" if on_gpu else next(name for name in vl.devices() if name != "cuda")
        in_cpp = measure.run(
            program, f"--vtkmlike-device={device}", ["saxpy", "byte_map", "stencil7", "launch"]
        )
    table = Table(on_gpu, in_cpp)
    table.add_triad()
    table.add_byte_map()
    table.add_stencil()
    table.add_calls()


if __name__ == "__main__":
    main()
