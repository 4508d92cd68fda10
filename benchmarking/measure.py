"""Runs the benchmark programs and the compilers, and says on what."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))

# (problem, size, variant) to (milliseconds, items).
Results = dict[tuple[str, str, str], tuple[float, float]]


@dataclass
class Measurement:
    milliseconds: float
    items: float
    # Of the input and the output, if the job counts them.
    moved_bytes: float
    # Empty unless the job threw or gave a wrong result.
    error: str


# With the same keys as Results.
Measurements = dict[tuple[str, str, str], Measurement]


def read_cache(build: Path) -> dict[str, str]:
    lines = (build / "CMakeCache.txt").read_text().splitlines()
    return {line.partition(":")[0]: line.partition("=")[2] for line in lines}


def describe_machine(build: Path) -> str:
    """The hardware, and the versions of the compilers and the peer that the programs were built with."""
    parts = []
    if shutil.which("nvidia-smi"):
        query = ["nvidia-smi", "--id=0", "--query-gpu=name,driver_version", "--format=csv,noheader"]
        parts.append(subprocess.check_output(query, text=True).strip().replace(", ", ", driver "))
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    parts.append(f"{processor}, {CORES} cores")
    versions = (build / "benchmarking/versions.txt").read_text().splitlines()
    return "; ".join([*parts, *filter(None, versions)]) + "."


def list_problems(program: Path) -> list[str]:
    if not program.exists():
        return []
    names = subprocess.check_output([program, "--benchmark_list_tests"], text=True).split()
    return list(dict.fromkeys(name.partition("/")[0] for name in names))


def measure(program: Path, device_option: str, problems: list[str], sizes: str = "") -> Measurements:
    """The medians of a program's problems, at the sizes that match a pattern.

    It is empty if the program was not built, or lacks the device or the problems.
    """
    if not program.exists():
        return {}
    pattern = f"^({'|'.join(problems)})/{sizes}"
    # Some of the peer's filters print, so the results go to a file.
    with tempfile.NamedTemporaryFile("r") as results:
        options = [device_option, f"--benchmark_out={results.name}", f"--benchmark_filter={pattern}"]
        done = subprocess.run([program, *options], capture_output=True, text=True, check=False)
        report = results.read()
    if "Failed to match" in done.stderr:
        return {}
    if "is not available" in done.stderr:
        print(done.stderr, file=sys.stderr)
        return {}
    try:
        rows = json.loads(report)["benchmarks"]
    except json.JSONDecodeError:
        sys.exit(f"{program.name} failed:\n{done.stdout[-3000:]}{done.stderr}")
    jobs: Measurements = {}
    for row in rows:
        if row.get("aggregate_name", "median") == "median":
            problem, size, variant = row["name"].split("/")[:3]
            error = row.get("error_message", "")
            jobs[problem, size, variant] = Measurement(
                row["real_time"], row.get("items", 0), row.get("bytes", 0), error
            )
            if error:
                print(f"{problem}/{size}/{variant}: {error}", file=sys.stderr)
    if done.returncode != 0 and not any(job.error for job in jobs.values()):
        sys.exit(f"{program.name} failed:\n{done.stderr}")
    return jobs


def run(program: Path, device_option: str, problems: list[str]) -> Results:
    """The same, but it exits if a job fails. Only our own variant is needed at the awkward size."""
    jobs = measure(program, device_option, problems, "(round/|awkward/vtkmlike)")
    if any(job.error for job in jobs.values()):
        sys.exit(f"{program.name} gave a wrong result.")
    return {key: (job.milliseconds, job.items) for key, job in jobs.items()}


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
    cache = read_cache(build)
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
