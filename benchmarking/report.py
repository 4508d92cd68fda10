"""Runs the benchmarks of a build, and prints each result beside its target, as Markdown.

A peer is left out if it was not built, or for VTK, CuPy and the like, if this Python does not have it.
"""

import argparse
import importlib.util
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import page
import programs
import targets
from filter_table import find_needed, make_filter_table
from measure import (
    SOURCE,
    Measurement,
    Results,
    describe_machine,
    list_problems,
    measure,
    run,
    time_compilers,
)
from tables import FAILED, make_table
from targets import Target

HAS_VTK = importlib.util.find_spec("vtkmodules") is not None


class Report:
    """Each method gives a table, which is empty if this build or machine cannot run its jobs."""

    def __init__(self, build: Path, pattern: str) -> None:
        self.build = build
        self.pattern = pattern

    def find(self, name: str) -> Path:
        return self.build / "benchmarking" / f"benchmark_{name}"

    def pick(self, rows: list[Target]) -> list[str]:
        return [row.problem for row in rows if re.search(self.pattern, row.problem)]

    def run_script(self, name: str, *arguments: str | Path) -> str:
        paths = [str(self.build / "python/package"), os.environ.get("PYTHONPATH", "")]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
        return subprocess.check_output(
            [sys.executable, SOURCE / name, *arguments], env=environment, text=True
        )

    def time_vtk(self, problem: str) -> float:
        return float(self.run_script("vtk_jobs.py", problem))

    def on_cuda(self, rows: list[Target], ours: str = "cuda", peer: str = "") -> str:
        problems = self.pick(rows)
        results = run(self.find(ours), "--vtkmlike-device=CUDA", ["copy", *problems])
        if results and peer:
            results |= run(self.find(peer), "--viskores-device=Cuda", problems)
        return make_table(rows, {"CUDA": results})

    def on_host(self, rows: list[Target], ours: str = "host", peer: str = "") -> str:
        """The peers and the devices take turns at each problem, because a shared host's speed drifts."""
        peers: Results = {}
        devices: dict[str, Results] = {"OpenMP": {}, "TBB": {}}
        for problem in self.pick(rows):
            if peer:
                peers |= run(self.find(peer), "--viskores-device=OpenMP", [problem])
            for device, results in devices.items():
                results |= run(self.find(ours), f"--vtkmlike-device={device}", [problem])
            if problem == "contour" and HAS_VTK:
                peers[problem, "round", "vtk"] = (self.time_vtk(problem), 512**3)
        return make_table(rows, {device: results | peers for device, results in devices.items() if results})

    def all_filters(self, is_cuda: bool) -> str:
        """Each program runs once, so that it builds each mesh once."""
        program = self.find("cuda" if is_cuda else "host")
        names = [name for name in list_problems(program) if name.startswith("table_")]
        problems = sorted(
            {one for name in names if re.search(self.pattern, name) for one in find_needed(name)}
        )
        jobs = measure(program, f"--vtkmlike-device={'CUDA' if is_cuda else 'OpenMP'}", ["copy", *problems])
        if jobs and problems and not is_cuda:
            jobs |= measure(self.find("viskores_host"), "--viskores-device=OpenMP", problems)
            for problem in self.run_script("vtk_jobs.py").split() if HAS_VTK else []:
                if problem in problems:
                    jobs[problem, "any", "vtk"] = Measurement(self.time_vtk(problem), 0, 0, "")
        return make_filter_table(jobs, is_cuda)

    def python(self) -> str:
        if not (self.build / "python/package").exists():
            return ""
        device = "cuda" if importlib.util.find_spec("cupy") else "cpu"
        worklets = self.run_script("python_worklets.py", device, self.build)
        return f"{worklets}\n{self.run_script('python_table.py')}"

    def reading(self) -> str:
        return (
            self.run_script("io/reads.py", self.build / "benchmarking/io/benchmark_read") if HAS_VTK else ""
        )


# These parts can be narrowed to some of their problems.
FILTERED: dict[str, Callable[[Report], str]] = {
    "cuda": lambda report: report.on_cuda(targets.CUDA_TARGETS, peer="viskores_cuda"),
    "host": lambda report: report.on_host(targets.HOST_TARGETS, peer="viskores_host"),
    "solvers-cuda": lambda report: report.on_cuda(targets.CUDA_SOLVER_TARGETS),
    "solvers-host": lambda report: report.on_host(targets.HOST_SOLVER_TARGETS),
    "filters-cuda": lambda report: report.all_filters(is_cuda=True),
    "filters-host": lambda report: report.all_filters(is_cuda=False),
    "pictures-cuda": lambda report: report.on_cuda(targets.CUDA_PICTURE_TARGETS, "pictures"),
    "pictures-host": lambda report: report.on_host(
        targets.HOST_PICTURE_TARGETS, "pictures", "viskores_pictures"
    ),
}
PARTS = FILTERED | {
    "frames": lambda report: programs.time_frames(report.build),
    "commands": lambda report: programs.time_commands(report.build),
    "ranks": lambda report: programs.time_ranks(report.build),
    "python": Report.python,
    "reading": Report.reading,
    "compile": lambda report: make_table(targets.COMPILE_TARGETS, {"vtkmlike": time_compilers(report.build)}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve(), help="a build with the benchmarks")
    parser.add_argument("--only", nargs="+", choices=PARTS, help="the parts to run; by default all")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--filter", help="a regular expression for the problems' names")
    extent.add_argument("--write", action="store_true", help="put the figures into the docs and the README")
    options = parser.parse_args()
    if not (options.build / "benchmarking/versions.txt").exists():
        sys.exit(f"{options.build} is not a build with the benchmarks.")

    report = Report(options.build, options.filter or "")
    has_failed = False
    for part in options.only or (FILTERED if options.filter else PARTS):
        start = time.perf_counter()
        try:
            table = PARTS[part](report).strip()
        except (OSError, subprocess.SubprocessError, SystemExit) as error:
            print(f"The part {part} failed: {error}", file=sys.stderr, flush=True)
            has_failed = True
            continue
        if table:
            has_failed |= FAILED in table
            text = f"{describe_machine(options.build)}\n\n{table}"
            print(f"### {part}, in {time.perf_counter() - start:.0f} s\n\n{text}\n", flush=True)
            if options.write:
                page.write_table(part, text)
    if has_failed:
        sys.exit("Some jobs failed or gave a wrong result.")


if __name__ == "__main__":
    main()
