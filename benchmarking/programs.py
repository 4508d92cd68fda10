"""Times whole programs: the command, the example that draws a simulation, and a job on several ranks."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from gyroid import make_gyroid
from measure import CORES, SOURCE
from tables import mark, number, to_markdown


def write_gyroid(path: Path, side: int) -> None:
    """A NRRD file of floats."""
    import numpy

    header = f"type: float\ndimension: 3\nsizes: {side} {side} {side}\nendian: little\nencoding: raw"
    path.write_bytes(f"NRRD0004\n{header}\n\n".encode() + make_gyroid(numpy, side, "F").tobytes("F"))


def time_command(command: list[str | Path]) -> tuple[float, float] | None:
    """The least seconds of three runs, and that run's wait for the report. None if the device is missing."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        done = subprocess.run([*command, "--json", "--timings"], capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if "is not available" in done.stderr:
            return None
        done.check_returncode()
        runs.append((seconds, json.loads(done.stdout)["timings"]["describe"]))
    return min(runs)


def time_commands(build: Path) -> str:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for side in 42, 512:
            volume, surface = Path(folder, "in.nrrd"), Path(folder, "out.vtp")
            write_gyroid(volume, side)
            command: list[str | Path] = [build / "cli/vtkmlike", "contour", volume, surface, "--value", "0.3"]
            runs = [time_command([*command, *more]) for more in ([], ["--device=tbb"], ["--device=cuda"])]
            assert runs[0]
            ratio, share = runs[0][0] / min(run[0] for run in runs if run), runs[0][1] / runs[0][0]
            rows.append(
                [
                    f"{side}^3 floats",
                    *(number(run[0]) if run else "-" for run in runs),
                    mark(f"{ratio:.2f} (1.1)", ratio <= 1.1),
                    mark(f"{share:.1%} (5%)", share <= 0.05),
                ]
            )
    header = ["input", "default, s", "`--device tbb`, s", "`--device cuda`, s", "default / best (target)"]
    return to_markdown([*header, "wait for the report (target)"], rows)


def time_frames(build: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        lines = subprocess.check_output([build / "examples/in_situ"], cwd=folder, text=True).splitlines()
    device = lines[0].split()[1].rstrip(",")
    frames = [[float(word) for word in line.split()[2:6]] for line in lines[2:]]
    *steps, total = (statistics.median(column) for column in zip(*frames[1:], strict=True))
    whole = mark(f"{number(total)} (15)", total <= 15) if device == "CUDA" else number(total)
    rows = [["the first", *map(number, frames[0])], ["the median of the others", *map(number, steps), whole]]
    return to_markdown([f"frame on {device}, ms", "step", "contour", "picture", "in all (target)"], rows)


def time_ranks(build: Path) -> str:
    program = build / "benchmarking/mpi/benchmark_mpi"
    if not program.exists():
        return ""

    def run(*command: str | Path) -> list[list[float]]:
        """Each job's milliseconds, and the MiB of its block and of its peak."""
        output = subprocess.check_output(command, text=True)
        found = re.findall(r"median +([\d.]+).*block ([\d.]+).*peak ([\d.]+)", output)
        return [list(map(float, figures)) for figures in found]

    threads = run(program, "--vtkmlike-device=TBB")
    launcher = SOURCE.parent / "testing/mpi/on-one-machine"
    ranks = run(launcher, "mpiexec", "-n", str(CORES), program, "--ranks", "--vtkmlike-device=Serial")
    rows = []
    jobs = ("20 steps of a 7-point stencil", "contour", "contour with normals")
    for job, (alone, _, _), (shared, block, peak) in zip(jobs, threads, ranks, strict=True):
        ratio = mark(f"{shared / alone:.2f} (1.25)", shared / alone <= 1.25)
        rows.append([job, number(alone), number(shared), ratio, number(block), number(peak)])
    header = ["job", f"{CORES} TBB threads, ms", f"{CORES} Serial ranks, ms", "ratio (target)"]
    return to_markdown([*header, "a rank's block, MiB", "its peak, MiB"], rows)
