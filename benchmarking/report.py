"""Runs the benchmarks of a build, and prints each result beside its target, as Markdown."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import page
from filter_table import FAILED, find_needed, make_filter_table
from measure import (
    CORES,
    SOURCE,
    Measurement,
    Measurements,
    Results,
    describe_machine,
    find_programs,
    list_problems,
    measure,
    run,
    time_compilers,
)
from tables import make_table
from targets import (
    COMPILE_TARGETS,
    CUDA_SOLVER_TARGETS,
    CUDA_TARGETS,
    HOST_SOLVER_TARGETS,
    HOST_TARGETS,
    Target,
)

PARTS = ["cuda", "host", "solvers-cuda", "solvers-host", "filters-cuda", "filters-host", "compile"]


def pick(targets: list[Target], pattern: str) -> list[str]:
    return [target.problem for target in targets if re.search(pattern, target.problem)]


def run_vtk(python: str, *job: str) -> str:
    """The job's milliseconds, or without one, the names of all."""
    return subprocess.check_output([python, SOURCE / "peer/vtk_jobs.py", *job], text=True)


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
            peers[problem, "round", "vtk"] = (float(run_vtk(vtk_python, problem)), 512**3)
    return {device: results | peers for device, results in ours.items() if results}


def run_filters(programs: Path, pattern: str, is_cuda: bool, vtk_python: str | None) -> Measurements:
    """Each program runs once, so that it builds each mesh once."""
    program = programs / ("benchmark_cuda" if is_cuda else "benchmark_host")
    picked = [
        name for name in list_problems(program) if name.startswith("table_") and re.search(pattern, name)
    ]
    problems = sorted({needed for name in picked for needed in find_needed(name)})
    if not problems:
        return {}
    if is_cuda:
        return measure(program, "--vtkmlike-device=CUDA", ["copy", *problems])
    ours = measure(program, "--vtkmlike-device=OpenMP", ["copy", *problems])
    if ours and vtk_python:
        for problem in sorted(set(problems) & set(run_vtk(vtk_python).split())):
            ours[problem, "any", "vtk"] = Measurement(float(run_vtk(vtk_python, problem)), 0, 0, "")
    return ours and ours | measure(programs / "benchmark_viskores_host", "--viskores-device=OpenMP", problems)


def make_tables(options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """Each section's title and table."""
    programs = find_programs(options.build)
    for part, title, targets in (
        ("cuda", "", CUDA_TARGETS),
        ("solvers-cuda", "Solver loops, ", CUDA_SOLVER_TARGETS),
    ):
        if part in options.only:
            results = run_cuda(programs, pick(targets, options.filter))
            yield f"{title}CUDA", make_table(targets, {"CUDA": results})
    for part, title, targets in (
        ("host", "", HOST_TARGETS),
        ("solvers-host", "Solver loops, ", HOST_SOLVER_TARGETS),
    ):
        if part in options.only:
            runs = run_host(programs, pick(targets, options.filter), options.vtk_python)
            yield f"{title}{CORES} cores", make_table(targets, runs)
    for part, machine in (("filters-cuda", "CUDA"), ("filters-host", f"{CORES} cores")):
        if part in options.only:
            jobs = run_filters(programs, options.filter, machine == "CUDA", options.vtk_python)
            yield f"All filters, {machine}", make_filter_table(jobs, machine == "CUDA")
    if "compile" in options.only and (options.build / "CMakeCache.txt").exists():
        yield "Compiling", make_table(COMPILE_TARGETS, {"vtkmlike": time_compilers(options.build)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "build", type=lambda text: Path(text).resolve(), help="the build folder, or a copy of its programs"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--vtk-python", help="a Python that has the vtk package, to compare with")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--filter", default=".", help="a regular expression for the problems' names")
    extent.add_argument("--write", action="store_true", help="update docs/performance.md and its chart")
    options = parser.parse_args()

    has_failed = False
    for title, table in make_tables(options):
        has_failed |= FAILED in table
        if table:
            body = f"{describe_machine(options.build, 'CUDA' in title)}\n\n{table}"
            print(f"### {title}\n\n{body}\n", flush=True)
            if options.write:
                page.write_section(title, body)
                page.draw_chart()
    if has_failed:
        sys.exit("Some jobs failed or gave a wrong result.")


if __name__ == "__main__":
    main()
