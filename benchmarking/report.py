"""Runs the benchmarks of a build, and prints each result beside its target, as Markdown."""

import argparse
import subprocess
from collections.abc import Iterator
from pathlib import Path

import page
from measure import CORES, SOURCE, describe_machine, run, time_compilers
from tables import make_table
from targets import COMPILE_TARGETS, CUDA_TARGETS, HOST_TARGETS

PARTS = ["cuda", "host", "compile"]


def make_tables(options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """Each section's title and table."""
    programs = options.build / "benchmarking"
    if "cuda" in options.only:
        results = run(programs / "benchmark_cuda", "--vtkmlike-device=CUDA", f"^copy/|{options.filter}")
        if results:
            results |= run(programs / "benchmark_viskores_cuda", "--viskores-device=Cuda", options.filter)
        yield "CUDA", make_table(CUDA_TARGETS, {"CUDA": results})
    if "host" in options.only:
        peer = run(programs / "benchmark_viskores_host", "--viskores-device=OpenMP", options.filter)
        if options.vtk_python:
            timed = subprocess.check_output([options.vtk_python, SOURCE / "peer/flying_edges.py"])
            peer["contour", "round", "vtk"] = (float(timed), 512**3)
        runs = {
            device: results | peer
            for device in ("OpenMP", "TBB")
            if (results := run(programs / "benchmark_host", f"--vtkmlike-device={device}", options.filter))
        }
        yield f"{CORES} cores", make_table(HOST_TARGETS, runs)
    if "compile" in options.only:
        yield "Compiling", make_table(COMPILE_TARGETS, {"vtkmlike": time_compilers(options.build)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve(), help="the build folder")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--vtk-python", help="a Python that has the vtk package, to compare the contour with")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--filter", default=".", help="a regular expression for problem/size/variant")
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
