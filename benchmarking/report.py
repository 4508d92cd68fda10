"""Runs the benchmarks of a build, and prints each result beside its target, as Markdown."""

import argparse
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import page
from measure import CORES, SOURCE, Results, describe_machine, run, time_compilers
from tables import make_table
from targets import COMPILE_TARGETS, CUDA_TARGETS, HOST_TARGETS, Target

PARTS = ["cuda", "host", "compile"]


def pick(targets: list[Target], pattern: str) -> list[str]:
    return [target.problem for target in targets if re.search(pattern, target.problem)]


def run_cuda(programs: Path, problems: list[str]) -> Results:
    results = run(programs / "benchmark_cuda", "--vtkmlike-device=CUDA", ["copy", *problems])
    return results and results | run(programs / "benchmark_viskores_cuda", "--viskores-device=Cuda", problems)


def run_host(programs: Path, problems: list[str], vtk_python: str | None) -> dict[str, Results]:
    """The peers and the devices take turns at each problem, because a shared host's speed drifts."""
    peers: Results = {}
    ours: dict[str, Results] = {"OpenMP": {}, "TBB": {}}
    for problem in problems:
        peers |= run(programs / "benchmark_viskores_host", "--viskores-device=OpenMP", [problem])
        for device, results in ours.items():
            results |= run(programs / "benchmark_host", f"--vtkmlike-device={device}", [problem])
        if problem == "contour" and vtk_python:
            timed = subprocess.check_output([vtk_python, SOURCE / "peer/flying_edges.py"])
            peers[problem, "round", "vtk"] = (float(timed), 512**3)
    return {device: results | peers for device, results in ours.items() if results}


def make_tables(options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """Each section's title and table."""
    programs = options.build / "benchmarking"
    if "cuda" in options.only:
        results = run_cuda(programs, pick(CUDA_TARGETS, options.filter))
        yield "CUDA", make_table(CUDA_TARGETS, {"CUDA": results})
    if "host" in options.only:
        runs = run_host(programs, pick(HOST_TARGETS, options.filter), options.vtk_python)
        yield f"{CORES} cores", make_table(HOST_TARGETS, runs)
    if "compile" in options.only:
        yield "Compiling", make_table(COMPILE_TARGETS, {"vtkmlike": time_compilers(options.build)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve(), help="the build folder")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--vtk-python", help="a Python that has the vtk package, to compare the contour with")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--filter", default=".", help="a regular expression for the problems in targets.py")
    extent.add_argument("--write", action="store_true", help="update docs/performance.md and its chart")
    options = parser.parse_args()

    for title, table in make_tables(options):
        if table:
            body = f"{describe_machine(options.build, title == 'CUDA')}\n\n{table}"
            print(f"### {title}\n\n{body}\n", flush=True)
            if options.write:
                page.write_section(title, body)
                page.draw_chart()


if __name__ == "__main__":
    main()
