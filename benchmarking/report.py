"""Runs the benchmark programs in a folder and prints each result beside its target, as Markdown."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from targets import COMPILE_TARGETS, CUDA_TARGETS, HOST_TARGETS, Target

SOURCE = Path(__file__).resolve().parent
COPIED_BYTES = 2 * 2**30

# (problem, size, variant) to (milliseconds, items).
Results = dict[tuple[str, str, str], tuple[float, float]]


def run(program: Path, device_option: str, pattern: str) -> Results:
    """The medians of one program's benchmarks. Empty if it was not built or its device is missing."""
    if not program.exists():
        return {}
    command = [str(program), device_option, "--benchmark_format=json", f"--benchmark_filter={pattern}"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "is not available" in done.stderr or "Failed to match" in done.stderr:
        print(done.stderr, file=sys.stderr)
        return {}
    if done.returncode != 0:
        sys.exit(f"{program.name} failed or gave a wrong result:\n{done.stdout[-3000:]}{done.stderr}")
    results: Results = {}
    for row in json.loads(done.stdout)["benchmarks"]:
        if row.get("aggregate_name", "median") == "median":
            problem, size, variant = row["name"].split("/")[:3]
            results[problem, size, variant] = (row["real_time"], row["items"])
    return results


def describe(target: Target, results: Results) -> str | None:
    """One row of a table, or None if the problem was not run."""
    if (target.problem, "round", "vtkmlike") not in results:
        return None
    ours, items = results[target.problem, "round", "vtkmlike"]
    others = {key[2]: value[0] for key, value in results.items() if key[:2] == (target.problem, "round")}
    del others["vtkmlike"]
    if target.moved_bytes and ("copy", "round", "hand") in results:
        others["copy"] = results["copy", "round", "hand"][0] * target.moved_bytes * items / COPIED_BYTES
    verdicts = [limit.judge(ours, others) for limit in target.limits]
    awkward = "-"
    if (target.problem, "awkward", "vtkmlike") in results:
        odd_time, odd_items = results[target.problem, "awkward", "vtkmlike"]
        extra = odd_time / odd_items / (ours / items) - 1
        awkward = f"{extra:+.0%}" + (" **missed**" if extra > 0.15 else "")
    beside = ", ".join(f"{name} {value:.3g}" for name, value in sorted(others.items()))
    return f"| {target.title} | {ours:.3g} | {beside} | {'; '.join(verdicts)} | {awkward} |"


def print_table(title: str, targets: list[Target], results: Results) -> None:
    rows = [row for target in targets if (row := describe(target, results))]
    if rows:
        print(f"\n### {title}\n\n| job | ms | beside it, ms | ratio (target) | awkward size |\n{'|---' * 5}|")
        print("\n".join(rows), flush=True)


def time_compiler(compiler: str, text: str, includes: list[Path]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "program.cpp").write_text(text)
        command = [
            *compiler.split(),
            "-std=c++20",
            "-w",
            "-c",
            "program.cpp",
            *(f"-I{path}" for path in includes),
        ]
        times = []
        for _ in range(3):
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), 1


def time_compilers(build: Path) -> Results:
    """Compiles each timed program against this project, and its renamed text against the configured peer."""
    lines = (build / "CMakeCache.txt").read_text().splitlines()
    cache = {line.partition(":")[0]: line.partition("=")[2] for line in lines}
    compilers = {"OneWorklet": ("HOST", f"{cache['CMAKE_CXX_COMPILER']} -O2")}
    if cache["VTKMLIKE_ENABLE_CUDA"] == "ON":
        flags = "-O3 -x cu -arch=sm_90 --expt-relaxed-constexpr -DVTKMLIKE_DEFAULT_DEVICE=Cuda"
        compilers["ThreeWorklets"] = ("CUDA", f"{cache['CMAKE_CUDA_COMPILER']} {flags}")
    results: Results = {}
    for name, (kind, compiler) in compilers.items():
        text = (SOURCE / "compile" / f"{name}.cpp").read_text()
        includes = [*SOURCE.parent.glob("*/include"), build / "vtkmlike/include"]
        results[name, "round", "vtkmlike"] = time_compiler(compiler, text, includes)
        if prefix := cache[f"VTKMLIKE_VISKORES_{kind}"]:
            headers = next(Path(prefix).glob("include/viskores-*"))
            includes = [
                headers,
                *headers.glob("viskores/thirdparty/*/*"),
                *headers.glob("viskores/thirdparty/*/*/include"),
            ]
            renamed = text.replace("vtkmlike", "viskores").replace("VTKMLIKE", "VISKORES")
            results[name, "round", "viskores"] = time_compiler(compiler, renamed, includes)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument(
        "--only", nargs="+", choices=["cuda", "host", "compile"], default=["cuda", "host", "compile"]
    )
    parser.add_argument("--filter", default=".", help="a regular expression for problem/size/variant")
    parser.add_argument("--vtk-python", help="a Python that has the vtk package, to compare the contour with")
    options = parser.parse_args()
    build = options.build.resolve()
    programs = build / "benchmarking"

    if "cuda" in options.only:
        results = run(programs / "benchmark_cuda", "--vtkmlike-device=CUDA", f"^copy/|{options.filter}")
        if results:
            results |= run(programs / "benchmark_viskores_cuda", "--viskores-device=Cuda", options.filter)
        print_table("CUDA", CUDA_TARGETS, results)
    if "host" in options.only:
        peer = run(programs / "benchmark_viskores_host", "--viskores-device=OpenMP", options.filter)
        if options.vtk_python:
            timed = subprocess.check_output([options.vtk_python, SOURCE / "peer/flying_edges.py"])
            peer["contour", "round", "vtk"] = (float(timed), 512**3)
        for device in ("OpenMP", "TBB"):
            results = run(programs / "benchmark_host", f"--vtkmlike-device={device}", options.filter)
            print_table(device, HOST_TARGETS, results | peer)
    if "compile" in options.only:
        print_table("Compiling", COMPILE_TARGETS, time_compilers(build))


if __name__ == "__main__":
    main()
